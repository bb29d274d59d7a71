use std::collections::HashSet;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tabiya::{
    Bitboard, CastlingSide, CastlingStyle, Color, Game, Position, Role, Square,
    variant::{MoveSets, Rules, VariantMove, VariantPosition, VariantSan, VariantUci},
};

use crate::random::{game, placement, positions, seeds};

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

#[test]
fn standard_rules_agree_with_position() {
    let mut compared = 0;
    for general in positions(Rules::Standard) {
        let Some(fast) = general.to_standard() else { continue };
        assert_eq!(VariantPosition::from(fast), general);
        assert_eq!((general.to_string(), general.x_fen()), (fast.to_string(), fast.x_fen()));
        assert_eq!(general.outcome(1), fast.outcome(1), "{fast}");
        assert_eq!(general.checkers(), fast.checkers());
        let ours = general.legal_moves().into_iter().map(|mv| {
            let (short, long) = (general.san(mv), general.long_algebraic(mv));
            format!("{} {short} {long} {}", general.uci(mv), general.after(mv))
        });
        let theirs = fast.legal_moves().into_iter().map(|mv| {
            let (short, long) = (fast.san(mv), fast.long_algebraic(mv));
            format!("{} {short} {long} {}", fast.uci(mv, general.castling_style), fast.after(mv))
        });
        assert_eq!(sorted(ours), sorted(theirs), "{fast}");
        if let Some(passed) = fast.after_null_move() {
            assert_eq!(general.after(VariantMove::Null), passed.into());
        }
        compared += 1;
    }
    assert!(compared > 700, "only {compared} positions were legal");
}

#[test]
fn standard_rules_refuse_moves_in_the_words_of_position() {
    for general in positions(Rules::Standard).step_by(7) {
        let Some(fast) = general.to_standard() else { continue };
        for role in ["", "N", "B", "R", "Q", "K", "b"] {
            for text in Square::ALL.map(|to| format!("{role}{to}")) {
                let (ours, theirs) =
                    (general.parse_move(&text).err(), fast.parse_move(&text).err());
                // `Position` does not know whether a double step came last, and may blame a pin.
                assert!(ours == theirs || role == "b" && ours.is_some(), "{text} in {fast}");
            }
        }
        for side in CastlingSide::ALL {
            assert_eq!(general.find_castling(side).is_ok(), fast.find_castling(side).is_ok());
        }
    }
}

#[test]
fn a_standard_game_ends_as_game_does() {
    for general in seeds(10).map(|seed| game(Rules::Standard, seed)) {
        let mut fast = Game::new(general.positions()[0].to_standard().unwrap());
        for (before, &mv) in general.positions().iter().zip(general.moves()) {
            fast.play(fast.position().parse_move(&before.san(mv).to_string()).unwrap()).unwrap();
        }
        assert_eq!(general.outcome(), fast.outcome());
        assert_eq!(general.claimable_draw(), fast.claimable_draw());
    }
    assert_eq!(VariantPosition::default(), Position::default().into());
}

#[test]
fn the_masks_agree_with_trying_each_move() {
    for position in Rules::all().flat_map(positions) {
        let (legal, pseudo_legal) = (position.legal_moves(), position.pseudo_legal_moves());
        assert_eq!(legal.len(), position.count_legal_moves(), "{position:?}");
        assert_eq!(position.has_legal_moves(), !legal.is_empty(), "{position:?}");
        assert!(pseudo_legal.iter().all(|&mv| position.is_pseudo_legal(mv)), "{position:?}");
        let tried = pseudo_legal.into_iter().filter(|&mv| position.is_legal(mv));
        assert_eq!(sorted(legal), sorted(tried), "{position:?}");
    }
}

fn listed(position: &VariantPosition, sets: &MoveSets) -> Vec<VariantMove> {
    let mut moves = Vec::new();
    for from in Square::ALL {
        let targets = sets.targets[from.index()];
        assert_eq!(sets.origins.contains(from), targets.any(), "{position:?}");
        for to in targets {
            let role = position.board().role_at(from).unwrap();
            let with = |promotion| VariantMove::Normal { role, from, to, promotion };
            if role == Role::Pawn && to.rank() == (!position.turn()).back_rank() {
                moves.extend(position.rules.promotions().iter().map(|&it| with(Some(it))));
            } else {
                moves.push(with(None));
            }
        }
    }
    for rook in sets.castling_rooks {
        moves.push(VariantMove::Castle { king: sets.castling_king.unwrap(), rook });
    }
    for from in sets.en_passant_origins {
        moves.push(VariantMove::EnPassant { from, to: position.setup.en_passant.unwrap() });
    }
    for (role, squares) in Role::ALL.into_iter().zip(sets.drops) {
        moves.extend(squares.into_iter().map(|to| VariantMove::Drop { role, to }));
    }
    sorted(moves)
}

#[test]
fn the_sets_hold_the_moves_of_the_lists() {
    for position in Rules::all().flat_map(positions) {
        let [legal, pseudo_legal] = [position.legal_move_sets(), position.pseudo_legal_move_sets()];
        assert_eq!(listed(&position, &legal), sorted(position.legal_moves()), "{position:?}");
        assert_eq!(
            listed(&position, &pseudo_legal),
            sorted(position.pseudo_legal_moves()),
            "{position:?}"
        );
    }
}

#[test]
fn moves_survive_every_notation() {
    for position in Rules::all().flat_map(positions).step_by(3) {
        for mv in position.legal_moves() {
            for text in [position.san(mv), position.long_algebraic(mv)].map(|it| it.to_string()) {
                let read = text.parse::<VariantSan>().unwrap().to_move(&position);
                assert_eq!(read, Ok(mv), "{text} in {position:?}");
                assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position:?}");
            }
            let text = position.uci(mv).to_string();
            assert_eq!(text.parse::<VariantUci>().unwrap().to_move(&position), Ok(mv));
            assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position:?}");
        }
    }
}

#[test]
fn positions_survive_fen() {
    for position in Rules::all().flat_map(positions) {
        for (fen, style) in [
            (position.to_string(), None),
            (position.shredder_fen(), None),
            (position.x_fen(), Some(position.castling_style)),
        ] {
            let read = VariantPosition::from_fen(&fen, position.rules, style).unwrap();
            assert!(HashSet::from([position]).contains(&read), "{fen} for {position:?}");
        }
    }
}

fn any_move(rng: &mut StdRng) -> VariantMove {
    let [from, to] = [(); 2].map(|()| *Square::ALL.choose(rng).unwrap());
    let [role, promotion] = [(); 2].map(|()| *Role::ALL.choose(rng).unwrap());
    match rng.random_range(0..12) {
        0 => VariantMove::Null,
        1 => VariantMove::EnPassant { from, to },
        2 => VariantMove::Castle { king: from, rook: to },
        3 => VariantMove::Drop { role, to },
        4 => VariantMove::Normal { role, from, to, promotion: Some(promotion) },
        _ => VariantMove::Normal { role, from, to, promotion: None },
    }
}

#[test]
fn only_listed_moves_are_accepted() {
    let rng = &mut StdRng::seed_from_u64(1);
    for position in Rules::all().flat_map(positions).step_by(5) {
        let (legal, pseudo_legal) = (position.legal_moves(), position.pseudo_legal_moves());
        for mv in (0..300).map(|_| any_move(rng)) {
            assert_eq!(position.is_legal(mv), legal.contains(&mv), "{mv:?} in {position:?}");
            assert_eq!(position.is_pseudo_legal(mv), pseudo_legal.contains(&mv), "{position:?}");
        }
    }
}

#[test]
fn any_fields_and_any_unchecked_moves_never_panic() {
    let rng = &mut StdRng::seed_from_u64(2);
    for (rules, seed) in Rules::all().flat_map(|rules| seeds(30).map(move |seed| (rules, seed))) {
        let mut position = placement(rules, seed);
        (position.setup.halfmove_clock, position.setup.fullmove_number) = (u32::MAX, u32::MAX);
        for _ in 0..20 {
            position.promoted = Bitboard(rng.random::<u64>() & rng.random::<u64>());
            position.setup.castling_rooks = Bitboard(rng.random());
            position.setup.en_passant = Square::ALL.choose(rng).copied();
            position.castling_style =
                *[CastlingStyle::Standard, CastlingStyle::Chess960].choose(rng).unwrap();
            let mv = any_move(rng);
            let _ = (position.san(mv).to_string(), position.uci(mv), position.is_legal(mv));
            let _ = (position.faults(), position.outcome(1), position.to_string());
            let _ = Color::ALL.map(|color| position.has_winning_material(color));
            assert_eq!(position.legal_moves().len(), position.count_legal_moves());
            position.play_unchecked(mv);
        }
    }
}
