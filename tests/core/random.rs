//! Seeded random input for properties.

use std::sync::LazyLock;

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use tabiya::{Bitboard, Color, File, Piece, Position, Rank, Role, Setup, Square, attacks};

pub fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(60, 7)).tests(cases).quickcheck(property);
}

/// Some thousands of positions, from random games and from compositions.
pub fn positions() -> &'static [Position] {
    static ALL: LazyLock<Vec<Position>> = LazyLock::new(|| {
        let played = samples(15).flat_map(|Played(all)| all);
        played.chain(samples(1500).flat_map(|Composed(all)| all)).collect()
    });
    &ALL
}

pub fn samples<T: Arbitrary>(count: usize) -> impl Iterator<Item = T> {
    let mut source = Gen::from_size_and_seed(60, 7);
    (0..count).map(move |_| T::arbitrary(&mut source))
}

fn pick<T: Copy>(source: &mut Gen, choices: &[T]) -> T {
    *source.choose(choices).unwrap()
}

/// `Arbitrary` for numbers favours extremes, which would make most games alike.
fn below(source: &mut Gen, bound: u16) -> u16 {
    pick(source, &(0..bound).collect::<Vec<_>>())
}

fn play_out(source: &mut Gen, start: Position, plies: usize) -> Vec<Position> {
    let next = |last: &Position| source.choose(&last.legal_moves()).map(|&mv| last.after(mv));
    std::iter::successors(Some(start), next).take(plies).collect()
}

/// The positions of a random game of standard chess or Chess960.
#[derive(Clone, Debug)]
pub struct Played(pub Vec<Position>);

impl Arbitrary for Played {
    fn arbitrary(source: &mut Gen) -> Played {
        let chess960 = Position::chess960(below(source, 960)).unwrap();
        let start = pick(source, &[Position::default(), chess960]);
        Played(play_out(source, start, 250))
    }
}

/// A few plies from scattered men: rich in castling, en passant and impossible checks.
#[derive(Clone, Debug)]
pub struct Composed(pub Vec<Position>);

impl Arbitrary for Composed {
    fn arbitrary(source: &mut Gen) -> Composed {
        let Scattered(_, start) = Scattered::arbitrary(source);
        Composed(play_out(source, start, 4))
    }
}

/// The start of a composition, as it was described and as it was accepted.
#[derive(Clone, Debug)]
pub struct Scattered(pub Setup, pub Position);

impl Arbitrary for Scattered {
    fn arbitrary(source: &mut Gen) -> Scattered {
        loop {
            let setup = scatter(source);
            if let Ok(position) = Position::try_from(setup) {
                return Scattered(setup, position);
            }
        }
    }
}

fn pick_square(source: &mut Gen, squares: Bitboard) -> Square {
    pick(source, &squares.into_iter().collect::<Vec<_>>())
}

fn scatter(source: &mut Gen) -> Setup {
    let mut setup = Setup { turn: pick(source, &Color::ALL), ..Setup::empty() };
    for _ in 0..below(source, 20) {
        let piece = Piece::new(pick(source, &Color::ALL), pick(source, &Role::ALL[..5]));
        setup.board.set(pick(source, &Square::ALL), Some(piece));
    }
    let (us, file) = (setup.turn, pick(source, &File::ALL));
    let [victim, passed] =
        [Rank::Fifth, Rank::Sixth].map(|it| Square::new(file, it.relative_to(us)));
    let capturer = pick_square(source, attacks::pawn(!us, passed));
    setup.board.set(victim, Some(Piece::new(!us, Role::Pawn)));
    setup.board.set(capturer, Some(Piece::new(us, Role::Pawn)));
    setup.en_passant = Some(passed);
    for color in Color::ALL {
        // At home a king may castle, and in line with the capturer it may forbid en passant.
        let (home, in_line) = (color.back_rank().into(), attacks::queen(capturer, Bitboard::EMPTY));
        let region = pick(source, &[home, home, in_line, Bitboard::FULL]);
        let king = pick_square(source, region);
        for _ in 0..below(source, 3) {
            let rook = pick_square(source, home & !Bitboard::from(king));
            setup.board.set(rook, Some(Piece::new(color, Role::Rook)));
            if home.contains(king) {
                setup.castling_rooks |= rook;
            }
        }
        setup.board.set(king, Some(Piece::new(color, Role::King)));
    }
    setup
}

/// A valid text with a few characters put in, taken out or replaced.
#[derive(Clone, Debug)]
pub struct Mangled(pub String);

impl Arbitrary for Mangled {
    fn arbitrary(source: &mut Gen) -> Mangled {
        let epd = r#"r3k2r/8/8/3pP3/8/8/8/R3K2R w KQha d6 bm exd6; id "a\"b"; hmvc 3;"#;
        let chess960 = "1r2k1r1/8/8/8/3pP3/8/8/2R1K2R b Cg e3 12 34";
        let moves = ["Nb1xc3+", "e7e8q", "g1f3", "Ng1-f3", "O-O-O", "bxc8=Q#"];
        let mv = pick(source, &moves);
        let valid = pick(source, &[crate::START, chess960, epd, mv, mv, mv]);
        let mut text: Vec<char> = valid.chars().collect();
        let likely: Vec<char> = "KQRBNPkqrbnpah0189/ -–_;\"“\\x=♞\0".chars().collect();
        for _ in 0..pick(source, &[1, 1, 2, 3]) {
            let at = usize::from(below(source, text.len() as u16));
            match below(source, 3) {
                0 => text.insert(at, pick(source, &likely)),
                1 => text[at] = pick(source, &likely),
                _ => drop(text.remove(at)),
            }
        }
        Mangled(text.into_iter().collect())
    }
}
