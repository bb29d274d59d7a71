//! A position in the bytes of python-chess 2, which extend the binary FEN of Lichess.
//!
//! The library's [`tabiya::Position::pack`] is another format: it has 32 bytes, other codes, and
//! only legal positions. Here zeros at the end are left out, and these parts follow each other:
//!
//! | Part | Form |
//! |---|---|
//! | The occupied squares | Eight bytes, the highest first |
//! | The men from `a1` to `h8` | Four bits each, the low half of a byte first |
//! | The halfmove clock, the ply | Seven bits a byte, the lowest first; the top bit means more |
//! | The variant | A byte |
//! | What only the variant has | See `pack_extras` |

use std::fmt::Display;

use pyo3::{exceptions::PyValueError, prelude::*};
use tabiya::{
    Bitboard, ByColor, CastlingStyle, Color, Piece, Rank, Role, Square,
    variant::{Rules, VariantPosition},
};

use super::{fen, play, pocket};

// Any other man is twice its role's index, and one more for Black.
const PASSED_PAWN: u8 = 12;
const WHITE_CASTLING_ROOK: u8 = 13;
const BLACK_CASTLING_ROOK: u8 = 14;
const BLACK_KING_TO_MOVE: u8 = 15;

const MOST_BYTES: usize = 69;
const POCKETED: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// What a board's class says of its variant.
pub struct Variant {
    pub rules: Rules,
    /// The first is written, and all are read.
    pub numbers: Vec<u8>,
    pub name: String,
}

fn refuse<T>(words: impl Display) -> PyResult<T> {
    Err(PyValueError::new_err(words.to_string()))
}

/// The en passant square of a pawn that has made a double step, and the other way round.
fn across(square: Square) -> Square {
    Square::ALL[square.index() ^ 8]
}

fn passed_pawn(square: Square) -> Piece {
    Piece::new(if square.rank() <= Rank::Fourth { Color::White } else { Color::Black }, Role::Pawn)
}

fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub fn pack(
    position: &VariantPosition,
    variant: &Variant,
    passed: Option<Square>,
) -> PyResult<Vec<u8>> {
    let (board, rooks) = (position.board(), position.castling_rooks());
    if position.setup.fullmove_number == 0 {
        return refuse("fullmove number out of range for packed setup: 0");
    }
    if let Some(square) =
        passed.filter(|&it| board.piece_at(across(it)) != Some(passed_pawn(across(it))))
    {
        return refuse(format_args!("en passant square without corresponding pawn: {square}"));
    }
    let to_move = board.pieces(position.turn(), Role::King) & board.by_color(Color::Black);
    let code = |(square, piece): (Square, Piece)| match piece.color {
        _ if passed == Some(across(square)) => PASSED_PAWN,
        _ if to_move.contains(square) => BLACK_KING_TO_MOVE,
        Color::White if rooks.contains(square) => WHITE_CASTLING_ROOK,
        Color::Black if rooks.contains(square) => BLACK_CASTLING_ROOK,
        color => (2 * piece.role.index() + color.index()) as u8,
    };
    let mut bytes = Vec::with_capacity(MOST_BYTES);
    bytes.extend(board.occupied().0.to_be_bytes());
    let mut codes = board.iter().map(code);
    while let Some(low) = codes.next() {
        bytes.push(low | codes.next().unwrap_or(0) << 4);
    }
    let Some(&number) = variant.numbers.first() else { return refuse("packed_variants is empty") };
    let is_ply_implied = play::ply(position) == 1 && to_move.any() && number == 0;
    write_number(&mut bytes, position.setup.halfmove_clock.into());
    write_number(&mut bytes, if is_ply_implied { 0 } else { play::ply(position) });
    bytes.push(number);
    pack_extras(position, variant.rules, &mut bytes)?;
    bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    Ok(bytes)
}

/// In antichess it matters that a king was a pawn only because such a king cannot castle.
fn promoted_kings(position: &VariantPosition) -> Bitboard {
    let kings = position.promoted & position.board().by_role(Role::King);
    if position.castling_rooks().any() { kings } else { Bitboard::EMPTY }
}

/// Three-check has a byte of the checks received, White's in the low half. Crazyhouse has such a
/// byte for each role of the pockets, the promoted pieces, and the high halves of the pockets'
/// counts. Suicide and Giveaway have the promoted kings.
fn pack_extras(position: &VariantPosition, rules: Rules, bytes: &mut Vec<u8>) -> PyResult<()> {
    match rules {
        Rules::ThreeCheck => {
            let [white, black] = Color::ALL.map(|color| position.checks_left[color]);
            if white.max(black) > 3 {
                return refuse(format_args!(
                    "remaining checks out of range for packed setup: [{black}, {white}]"
                ));
            }
            bytes.push((3 - white) << 4 | (3 - black));
        }
        Rules::Crazyhouse => {
            let [white, black] = Color::ALL.map(|color| pocket::counts(&position.pockets, color));
            if white[Role::King.index()].max(black[Role::King.index()]) > 0 {
                return refuse("kings in pockets cannot be represented in packed setup");
            }
            let counts = POCKETED.map(|role| (white[role.index()], black[role.index()]));
            bytes.extend(counts.map(|(white, black)| white & 15 | black << 4));
            bytes.extend((position.promoted & position.board().occupied()).0.to_be_bytes());
            bytes.extend(counts.map(|(white, black)| white >> 4 | black & 0xf0));
        }
        Rules::Suicide | Rules::Giveaway => bytes.extend(promoted_kings(position).0.to_be_bytes()),
        Rules::Antichess if promoted_kings(position).any() => {
            return refuse(
                "promoted kings with castling rights cannot be represented in packed antichess setup",
            );
        }
        _ => {}
    }
    Ok(())
}

/// Bytes, and then zeros without end.
struct Reader<'a>(std::slice::Iter<'a, u8>);

impl Reader<'_> {
    fn of(bytes: &[u8]) -> PyResult<Reader<'_>> {
        if bytes.len() > MOST_BYTES {
            return refuse(format_args!("packed setup too long: {} bytes", bytes.len()));
        }
        Ok(Reader(bytes.iter()))
    }

    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    fn halves(&mut self) -> [u8; 2] {
        let byte = self.byte();
        [byte & 15, byte >> 4]
    }

    fn squares(&mut self) -> Bitboard {
        Bitboard(u64::from_be_bytes(std::array::from_fn(|_| self.byte())))
    }

    /// It ends after five bytes at the latest.
    fn number(&mut self) -> u64 {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte();
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        number
    }
}

fn counter(name: &str, number: u64) -> PyResult<u32> {
    number
        .try_into()
        .or_else(|_| refuse(format_args!("{name} out of range in packed setup: {number}")))
}

/// The number of a packed position's variant.
#[pyfunction]
pub fn packed_variant(packed: Vec<u8>) -> PyResult<u8> {
    let mut reader = Reader::of(&packed)?;
    for _ in 0..reader.squares().count().div_ceil(2) {
        reader.halves();
    }
    let (_clock, _ply) = (reader.number(), reader.number());
    Ok(reader.byte())
}

pub fn unpack(bytes: &[u8], variant: &Variant, style: CastlingStyle) -> PyResult<VariantPosition> {
    let (mut reader, mut position) = (Reader::of(bytes)?, fen::empty(variant.rules, style));
    let (setup, mut codes) = (&mut position.setup, [0; 2]);
    for (index, square) in reader.squares().into_iter().enumerate() {
        if index % 2 == 0 {
            codes = reader.halves();
        }
        let piece = match codes[index % 2] {
            PASSED_PAWN => {
                setup.en_passant = Some(across(square));
                passed_pawn(square)
            }
            code @ (WHITE_CASTLING_ROOK | BLACK_CASTLING_ROOK) => {
                setup.castling_rooks |= square;
                Piece::new(Color::ALL[usize::from(code - WHITE_CASTLING_ROOK)], Role::Rook)
            }
            BLACK_KING_TO_MOVE => {
                setup.turn = Color::Black;
                Piece::new(Color::Black, Role::King)
            }
            code => Piece::new(Color::ALL[usize::from(code % 2)], Role::ALL[usize::from(code / 2)]),
        };
        setup.board.set(square, Some(piece));
    }
    let (clock, ply, number) = (reader.number(), reader.number(), reader.byte());
    if !variant.numbers.contains(&number) {
        return refuse(format_args!(
            "unexpected variant in packed setup for {}: {number}",
            variant.name
        ));
    }
    setup.halfmove_clock = counter("half-move clock", clock)?;
    setup.fullmove_number = counter("fullmove number", ply / 2 + 1)?;
    if ply % 2 == 1 {
        setup.turn = Color::Black;
    }
    unpack_extras(&mut position, variant.rules, &mut reader).map(|()| position)
}

fn unpack_extras(
    position: &mut VariantPosition,
    rules: Rules,
    reader: &mut Reader<'_>,
) -> PyResult<()> {
    match rules {
        Rules::ThreeCheck => {
            let [white, black] = reader.halves();
            if white.max(black) > 3 {
                return refuse(format_args!(
                    "checks received out of range in packed setup: {white}, {black}"
                ));
            }
            position.checks_left = ByColor::new(3 - black, 3 - white);
        }
        Rules::Crazyhouse => {
            let lows = POCKETED.map(|_| reader.halves());
            position.promoted = reader.squares();
            if (position.promoted & !position.board().occupied()).any() {
                return refuse("promoted pieces on empty squares in packed setup");
            }
            for (role, low) in POCKETED.into_iter().zip(lows) {
                let high = reader.halves();
                for color in Color::ALL {
                    let count = high[color.index()] << 4 | low[color.index()];
                    position.pockets[Piece::new(color, role)] = count;
                }
            }
        }
        Rules::Suicide | Rules::Giveaway => {
            position.promoted = reader.squares();
            if (position.promoted & !position.board().by_role(Role::King)).any() {
                return refuse("promoted pieces other than kings in packed setup");
            }
            position.setup.castling_rooks = position.castling_rooks();
            position.promoted = promoted_kings(position);
        }
        _ => {}
    }
    Ok(())
}
