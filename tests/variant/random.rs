//! Seeded games and placements.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tabiya::{
    Bitboard, ByColor, CastlingStyle, Color, Piece, Position, Rank, Role, Setup, Square,
    variant::{Rules, VariantGame, VariantPosition},
};

/// `TABIYA_TEST_SCALE` multiplies every count of random cases.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("TABIYA_TEST_SCALE").map_or(1, |it| it.parse().unwrap())
}

/// Every third game starts from a Chess960 array, where the variant has the standard one.
pub fn game(rules: Rules, seed: u64) -> VariantGame {
    let (mut start, mut rng) = (rules.start(), StdRng::seed_from_u64(seed));
    if seed % 3 == 2 && start.setup == Position::default().into() {
        start.setup = Position::chess960(rng.random_range(0..960)).unwrap().into();
        start.castling_style = CastlingStyle::Chess960;
    }
    let mut game = VariantGame::new(start);
    while game.moves().len() < 300 && game.outcome().is_none() {
        let mut moves = game.position().legal_moves();
        moves.sort();
        // Chance alone would seldom keep the right to castle until the way is clear.
        let castling = moves.iter().find(|mv| mv.castling_side().is_some());
        let mv = castling.filter(|_| rng.random_bool(0.3)).or(moves.choose(&mut rng));
        game.play(*mv.unwrap()).unwrap();
    }
    game
}

/// Men anywhere, with any rights. Most have one king a side, and pawns off the back ranks.
pub fn placement(rules: Rules, seed: u64) -> VariantPosition {
    let rng = &mut StdRng::seed_from_u64(seed);
    let square = |rng: &mut StdRng| *Square::ALL.choose(rng).unwrap();
    let mut setup = Setup { turn: *Color::ALL.choose(rng).unwrap(), ..Setup::empty() };
    let (is_wild, has_pawns) =
        (seed.is_multiple_of(4), rules != Rules::RacingKings || seed % 3 == 1);
    let roles = &Role::ALL[usize::from(!has_pawns)..5 + usize::from(is_wild)];
    for _ in 0..*[1, 2, 3, 4, 8, 14, 24].choose(rng).unwrap() {
        let piece = Piece::new(*Color::ALL.choose(rng).unwrap(), *roles.choose(rng).unwrap());
        let at = square(rng);
        if is_wild || piece.role != Role::Pawn || !matches!(at.rank(), Rank::First | Rank::Eighth) {
            setup.board.set(at, Some(piece));
        }
    }
    if has_pawns && rng.random_bool(0.3) {
        let (us, file) = (setup.turn, square(rng).file());
        let on = |rank: Rank| Square::new(file, rank.relative_to(us));
        setup.board.set(on(Rank::Fifth), Some(Piece::new(!us, Role::Pawn)));
        setup.board.set(on(Rank::Sixth), None);
        setup.board.set(on(Rank::Seventh), None);
        if let Some(beside) = on(Rank::Fifth).offset(*[-1, 1].choose(rng).unwrap(), 0) {
            setup.board.set(beside, Some(Piece::new(us, Role::Pawn)));
        }
        setup.en_passant = Some(on(Rank::Sixth));
    }
    for color in Color::ALL {
        if is_wild && rng.random_bool(0.5) || (rules, color) == (Rules::Horde, Color::White) {
            continue;
        }
        let at_home = |rng: &mut StdRng| Square::new(square(rng).file(), color.back_rank());
        let mut king = square(rng);
        if rng.random_bool(0.4) {
            let rook = at_home(rng);
            setup.board.set(rook, Some(Piece::new(color, Role::Rook)));
            setup.castling_rooks |= rook;
            king = at_home(rng);
        }
        setup.board.set(king, Some(Piece::new(color, Role::King)));
    }
    let mut position = VariantPosition::new(rules, setup);
    position.castling_style = CastlingStyle::Chess960;
    position.checks_left = ByColor::from_fn(|_| rng.random_range(1..=3));
    if rules == Rules::Crazyhouse {
        let pieces = setup.board.occupied() & !setup.board.by_role(Role::Pawn);
        position.promoted = Bitboard(rng.random::<u64>() & rng.random::<u64>()) & pieces;
        position.promoted &= !(setup.board.by_role(Role::King) | setup.castling_rooks);
    }
    for _ in 0..rng.random_range(0..3) {
        let (color, role) = (Color::ALL.choose(rng).unwrap(), Role::ALL[..5].choose(rng).unwrap());
        position.pockets[Piece::new(*color, *role)] += 1;
    }
    position
}

/// The positions of some games, and as many placements.
pub fn positions(rules: Rules) -> impl Iterator<Item = VariantPosition> {
    let of_games = seeds(3).flat_map(move |seed| game(rules, seed).positions().to_vec());
    of_games.chain(seeds(500).map(move |seed| placement(rules, seed)))
}
