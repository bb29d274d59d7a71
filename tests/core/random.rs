//! Seeded random input for properties.

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use tabiya::{Color, File, Piece, Position, Rank, Role, Setup, Square};

pub fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(60, 7)).tests(cases).quickcheck(property);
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
        loop {
            if let Ok(start) = Position::try_from(scatter(source)) {
                return Composed(play_out(source, start, 4));
            }
        }
    }
}

fn scatter(source: &mut Gen) -> Setup {
    let mut setup = Setup { turn: pick(source, &Color::ALL), ..Setup::empty() };
    for _ in 0..below(source, 20) {
        let piece = Piece::new(pick(source, &Color::ALL), pick(source, &Role::ALL[..5]));
        setup.board.set(pick(source, &Square::ALL), Some(piece));
    }
    let file = pick(source, &File::ALL);
    for (file, color) in [(file, !setup.turn), (pick(source, &File::ALL), setup.turn)] {
        let square = Square::new(file, Rank::Fifth.relative_to(setup.turn));
        setup.board.set(square, Some(Piece::new(color, Role::Pawn)));
    }
    setup.en_passant = Some(Square::new(file, Rank::Sixth.relative_to(setup.turn)));
    for color in Color::ALL {
        let [king, rook] =
            [(); 2].map(|()| Square::new(pick(source, &File::ALL), color.back_rank()));
        let anywhere = pick(source, &Square::ALL);
        let king_at = pick(source, &[king, anywhere]);
        setup.board.set(rook, Some(Piece::new(color, Role::Rook)));
        setup.board.set(king_at, Some(Piece::new(color, Role::King)));
        if king_at == king {
            setup.castling_rooks |= rook;
        }
    }
    setup
}

/// A valid text with a few characters put in, taken out or replaced.
#[derive(Clone, Debug)]
pub struct Mangled(pub String);

impl Arbitrary for Mangled {
    fn arbitrary(source: &mut Gen) -> Mangled {
        let epd = r#"r3k2r/8/8/3pP3/8/8/8/R3K2R w KQha d6 bm exd6; id "a\"b"; hmvc 3;"#;
        let valid = pick(source, &[crate::START, epd, "Nb1xc3+", "e7e8q", "O-O-O", "bxc8=Q#"]);
        let mut text: Vec<char> = valid.chars().collect();
        let likely: Vec<char> = "KQRBNPkqrbnpah0189/ -–_;\"“\\x=♞\0".chars().collect();
        for _ in 0..=below(source, 3) {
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
