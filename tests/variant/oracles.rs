//! Random games and placements, described here and by two other libraries.

use std::{
    env,
    io::{Seek, Write},
    process::Command,
};

use shakmaty::{
    CastlingMode, EnPassantMode, Position as _, PositionError,
    fen::Fen,
    san::SanPlus,
    uci::UciMove,
    variant::{Variant, VariantPosition as Peer},
};
use tabiya::{
    CastlingStyle, Color, Role,
    variant::{PlacementFault, Rules, VariantGame, VariantMove, VariantPosition},
};

use crate::random::{game, placement, seeds};

fn joined(words: impl Iterator<Item = String>) -> String {
    let mut words: Vec<String> = words.collect();
    words.sort();
    words.join(" ")
}

fn moves(position: &VariantPosition) -> String {
    let name = |mv| format!("{}:{}", position.uci(mv), position.san(mv));
    joined(position.legal_moves().into_iter().map(name))
}

fn result(outcome: Option<tabiya::Outcome>) -> &'static str {
    match outcome.map(|it| it.winner()) {
        Some(Some(Color::White)) => "1-0",
        Some(Some(Color::Black)) => "0-1",
        Some(None) => "1/2-1/2",
        None => "*",
    }
}

/// Whole games, and placements with one move each.
fn games(rules: Rules, whole: u64, placements: u64) -> impl Iterator<Item = VariantGame> {
    // The side that has just moved cannot be without men, and each library ends that its own way.
    let has_men = |(_, it): &(u64, VariantPosition)| it.board().by_color(!it.turn()).any();
    let starts = seeds(placements).map(move |seed| (seed, placement(rules, seed).normalized()));
    let short = starts.filter(has_men).map(|(seed, start)| {
        let mut game = VariantGame::new(start);
        let moves = game.position().legal_moves();
        if !moves.is_empty() {
            game.play(moves[seed as usize % moves.len()]).unwrap();
        }
        game
    });
    seeds(whole).map(move |seed| game(rules, seed)).chain(short)
}

fn peer(position: &VariantPosition) -> Option<Peer> {
    let variant = Variant::from_uci(position.rules.keyword()).ok()?;
    let setup = position.shredder_fen().parse::<Fen>().unwrap().into_setup();
    Peer::from_setup(variant, setup, CastlingMode::Chess960)
        .or_else(PositionError::ignore_too_much_material)
        .ok()
}

fn assert_agrees(ours: &VariantPosition, theirs: &Peer, mode: CastlingMode) {
    let name = |mv: shakmaty::Move| {
        format!("{}:{}", mv.to_uci(mode), SanPlus::from_move(theirs.clone(), mv))
    };
    assert_eq!(moves(ours), joined(theirs.legal_moves().into_iter().map(name)), "{ours:?}");
    let fen = Fen::from_position(theirs, EnPassantMode::Legal);
    // It orders a pocket's pieces differently, so it has to write ours again.
    assert_eq!(ours.x_fen().parse::<Fen>().unwrap().to_string(), fen.to_string());
    let style = Some(ours.castling_style);
    assert_eq!(VariantPosition::from_fen(&fen.to_string(), ours.rules, style), Ok(*ours));
    // It has no 75-move rule.
    let mut fresh = *ours;
    fresh.setup.halfmove_clock = 0;
    assert_eq!(result(fresh.outcome(1)), theirs.outcome().to_string(), "{ours:?}");
}

#[test]
fn shakmaty_agrees() {
    for rules in Rules::all().filter(|it| !matches!(it, Rules::Giveaway | Rules::Suicide)) {
        let mut compared = 0;
        for game in games(rules, 12, 1000) {
            let start = game.positions()[0];
            let Some(mut theirs) = peer(&start) else { continue };
            let mode = CastlingMode::from_chess960(start.castling_style == CastlingStyle::Chess960);
            assert_agrees(&start, &theirs, mode);
            for (pair, &mv) in game.positions().windows(2).zip(game.moves()) {
                let uci: UciMove = pair[0].uci(mv).to_string().parse().unwrap();
                theirs.play_unchecked(uci.to_move(&theirs).unwrap());
                assert_agrees(&pair[1], &theirs, mode);
                compared += 1;
            }
        }
        assert!(compared > 500, "only {compared} moves of {rules}");
    }
}

#[test]
fn shakmaty_agrees_on_who_can_win() {
    // Up to three men a side, each of six kinds, since a bishop's shade counts.
    let kinds = || ["", "p", "n", "b1", "1b", "r", "q"].into_iter().enumerate();
    let pairs = kinds().flat_map(|(at, one)| kinds().skip(at).map(move |two| (one, two)));
    let armies: Vec<String> = pairs
        .flat_map(|(one, (at, two))| kinds().skip(at).map(move |(_, three)| [one, two, three]))
        .map(|men| men.map(|man| format!("{man:1<2}")).concat() + "2")
        .collect();
    for rules in Rules::all().filter(|it| !matches!(it, Rules::Giveaway | Rules::Suicide)) {
        let (black_king, white_king) = match rules {
            Rules::Antichess => ("8", "8"),
            Rules::Horde => ("7k", "8"),
            _ => ("7k", "6K1"),
        };
        let mut compared = 0;
        for (white, black) in armies.iter().flat_map(|one| armies.iter().map(move |two| (one, two)))
        {
            let white = white.to_uppercase();
            let fen = format!("8/{black_king}/8/{black}/8/{white}/8/{white_king} w");
            let ours = crate::position(rules, &fen);
            // A test in `endings` shows the mate that it overlooks.
            let is_overlooked = rules == Rules::Horde && ["N1B1B12", "N11B1B2"].contains(&&*white);
            let Some(theirs) = peer(&ours).filter(|_| !is_overlooked) else { continue };
            let colors = [shakmaty::Color::White, shakmaty::Color::Black];
            assert_eq!(
                Color::ALL.map(|color| ours.has_winning_material(color)),
                colors.map(|color| !theirs.has_insufficient_material(color)),
                "{ours:?}"
            );
            compared += 1;
        }
        assert!(compared > 1000, "only {compared} positions of {rules}");
    }
}

/// A line as `python_chess.py` prints it.
fn description(game: &VariantGame) -> String {
    let position = game.position();
    // It lists no drops among these, and no castling once the game is over.
    let is_listed = |mv: &VariantMove| mv.from().is_some() && position.variant_outcome().is_none();
    let pseudo_legal = position.pseudo_legal_moves().into_iter().filter(is_listed);
    let pseudo_legal = joined(pseudo_legal.map(|mv| position.uci(mv).to_string()));
    let can_win = Color::ALL.map(|color| u8::from(position.has_winning_material(color)));
    let verdict = match position.faults()[..] {
        [] => format!("{} {can_win:?}", result(game.outcome())),
        _ => "invalid".into(),
    };
    format!("{}|{}|{pseudo_legal}|{verdict}", position.x_fen(), moves(position))
}

/// It has its own ways with several kings, and with a king that is taken or stays in check.
fn is_comparable(start: &VariantPosition) -> bool {
    let has_several = |color| start.board().pieces(color, Role::King).has_several();
    let has_several = Color::ALL.into_iter().any(has_several);
    match start.rules {
        Rules::Crazyhouse | Rules::Atomic => start.faults().is_empty(),
        Rules::RacingKings if start.faults().contains(&PlacementFault::RaceCheck) => false,
        Rules::Giveaway | Rules::Suicide => !has_several || start.castling_rooks().is_empty(),
        rules => !has_several || rules == Rules::Antichess,
    }
}

#[test]
#[ignore = "needs python-chess 1.11.2, in target/venv or for TABIYA_TEST_PYTHON"]
fn python_chess_agrees() {
    let (mut input, mut expected) = (tempfile::tempfile().unwrap(), Vec::new());
    for game in Rules::all().flat_map(|rules| games(rules, 3, 300)) {
        let start = game.positions()[0];
        if !is_comparable(&start) {
            continue;
        }
        let is_chess960 = start.castling_style == CastlingStyle::Chess960;
        write!(input, "{}|{is_chess960}|{}|", start.rules, start.shredder_fen()).unwrap();
        let mut replay = VariantGame::new(start);
        expected.push((start.rules, description(&replay)));
        for &mv in game.moves() {
            write!(input, " {}", replay.position().uci(mv)).unwrap();
            replay.play(mv).unwrap();
            expected.push((start.rules, description(&replay)));
        }
        writeln!(input).unwrap();
    }
    input.rewind().unwrap();
    let python = env::var("TABIYA_TEST_PYTHON").unwrap_or("target/venv/bin/python".into());
    let output =
        Command::new(python).arg("tests/variant/python_chess.py").stdin(input).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let theirs = String::from_utf8(output.stdout).unwrap();
    assert_eq!(theirs.lines().count(), expected.len());
    for ((rules, ours), theirs) in expected.iter().zip(theirs.lines()) {
        assert_eq!(ours, theirs, "{rules}");
    }
    println!("{} positions", expected.len());
}
