//! Games of the variants in PGN: the reader, the visitor, the tree and the writer.

use tabiya::{
    IllegalMove, Language,
    pgn::{
        Departure, ErrorKind, Flow, FormatOptions, GameTree, RawGame, Reader, VariantTree, Visitor,
    },
    variant::{Rules, VariantMove, VariantPosition},
};

use crate::random;

const DROPS: &str = "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. Nc3 Nc6 4. Nxd5";

fn read<T>(text: &str, work: impl FnOnce(RawGame<'_>) -> T) -> T {
    work(Reader::new(text.as_bytes()).next_game().unwrap().unwrap())
}

fn formatted(text: &str) -> String {
    let mut out = Vec::new();
    read(text, |game| game.format(&FormatOptions::default(), &mut out, drop)).unwrap();
    String::from_utf8(out).unwrap()
}

fn fault(text: &str) -> ErrorKind {
    read(text, |game| game.check(drop)).unwrap_err().kind().clone()
}

#[test]
fn a_start_with_move_number_zero_counts_from_one() {
    for variant in ["Standard", "Atomic"] {
        let fen = "4k3/p7/8/8/8/8/P7/4K3 b - - 0 0";
        let text = format!("[Variant \"{variant}\"] [FEN \"{fen}\"] a6 a3 a5 *");
        let tree: VariantTree = text.parse().unwrap();
        assert!(tree.to_string().contains("1... a6 2. a3 a5 *"), "{tree}");
        assert_eq!(tree.start().setup.fullmove_number, 1);
    }
}

#[test]
fn random_games_read_back_as_they_were_written() {
    for (rules, seed) in Rules::all().flat_map(|it| random::seeds(3).map(move |seed| (it, seed))) {
        let played = random::game(rules, seed);
        let (tree, plies) = (VariantTree::from(&played), played.moves().len());
        let text = tree.to_string();
        read(&text, |game| {
            assert_eq!((game.rules(), game.is_variant()), (Ok(rules), rules != Rules::Standard));
            assert_eq!(game.check(|warning| panic!("{warning} in {text}")), Ok(plies));
            assert_eq!(game.variant_end(), Ok((*played.position(), plies)));
            assert_eq!((game.departures(), game.result()), (Ok(vec![]), tree.result()));
            let again = game.variant_tree().unwrap();
            assert_eq!(again.game_to(again.end()), played);
        });
        assert_eq!(formatted(&text), text);
        for language in [Language::French, Language::Dutch, Language::Russian] {
            let translated = tree.in_language(language).to_string();
            let mut games = Reader::new(translated.as_bytes()).language(language).variant_games();
            assert_eq!(games.next().unwrap().unwrap().to_string(), text);
        }
    }
}

#[test]
fn any_placement_reads_back() {
    for (rules, seed) in Rules::all().flat_map(|it| random::seeds(60).map(move |seed| (it, seed))) {
        let start = random::placement(rules, seed);
        let text = VariantTree::new(start).to_string();
        assert_eq!(*text.parse::<VariantTree>().unwrap().start(), start, "{text}");
    }
}

#[test]
fn the_sites_and_winboard_spell_the_tag_in_their_own_ways() {
    for (rules, names) in [
        (Rules::Crazyhouse, &["Crazyhouse", "crazyhouse"][..]),
        (Rules::Atomic, &["Atomic", "atomic"]),
        (Rules::Antichess, &["Antichess"]),
        (Rules::Giveaway, &["giveaway"]),
        (Rules::Suicide, &["suicide"]),
        (Rules::ThreeCheck, &["Three-check", "3-Check", "3 Check", "3check"]),
        (Rules::KingOfTheHill, &["King of the Hill", "kingofthehill"]),
        (Rules::Horde, &["Horde"]),
        (Rules::RacingKings, &["Racing Kings"]),
        (Rules::Standard, &["From Position", "Chess960", "normal", "?"]),
    ] {
        for name in names {
            let text = format!("[Variant \"{name}\"]\n\n*");
            assert_eq!(read(&text, |game| game.variant_start()), Ok(rules.start()), "{name}");
        }
    }
    let unsupported = ErrorKind::UnsupportedVariant("Bughouse".into());
    assert_eq!(fault("[Variant \"Bughouse\"]\n\n1. e4 *"), unsupported);
}

#[test]
fn a_fen_is_kept_as_its_site_wrote_it() {
    for (variant, fen, moves) in [
        ("3-Check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0", "1. Ra8#"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[-] w - - 0 1", "1. Kd1"),
        ("Crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/Np w - - 0 1", "1. N@f6+"),
        ("Antichess", "8/P7/8/8/8/8/8/7n w - - 0 1", "1. a8=K"),
        ("Atomic", "rk6/8/8/8/8/8/8/1K4R1 w Kq - 0 1", "1. Rg2"),
    ] {
        let written = formatted(&format!("[Variant \"{variant}\"][FEN \"{fen}\"]\n\n{moves} *"));
        let end =
            format!("[FEN \"{fen}\"]\n[SetUp \"1\"]\n[Variant \"{variant}\"]\n\n{moves} *\n\n");
        assert!(written.ends_with(&end), "{written}");
    }
    let castled = "[Variant \"Atomic\"][FEN \"rk6/8/8/8/8/8/8/1K5R w Kq - 0 1\"] 1. O-O *";
    assert!(formatted(castled).contains(" w Ha - "));
    let adjacent = "[Variant \"Three-check\"][FEN \"kK6/8/8/8/8/8/8/8 w\"] *";
    assert!(matches!(fault(adjacent), ErrorKind::Fen(_)));
}

#[test]
fn drops_are_read_in_every_spelling() {
    for spelling in ["@e5 5. Q@d4", "P@e5 5.Q@d4", "p@e5 5. q@d4", "@E5 5. ♕@d4", "@e5+ 5 Q@D4#"]
    {
        let written = formatted(&format!("{DROPS} {spelling} *"));
        assert!(written.ends_with("4. Nxd5 @e5 5. Q@d4 *\n\n"), "{written}");
    }
    assert!(formatted(&format!("{DROPS} @e5!? 5. Q@d4+- *")).contains("@e5 $5 5. Q@d4 $18"));
    let empty = IllegalMove::NotInPocket { role: tabiya::Role::Rook };
    assert_eq!(fault(&format!("{DROPS} R@e5 *")), ErrorKind::IllegalMove(empty));
    assert_eq!(fault("1. e4 N@f6 *"), ErrorKind::IllegalMove(IllegalMove::NoDrops));
    assert_eq!(fault(&format!("{DROPS} 1-0 @e5")), ErrorKind::MoveAfterResult);
    let strict = read(&format!("{DROPS} @e5 *"), |game| game.departures()).unwrap();
    assert!(strict.iter().all(|it| *it.kind() != ErrorKind::Departure(Departure::NullMove)));
}

#[test]
fn a_move_is_judged_by_the_rules_of_its_game() {
    for (variant, moves, cause) in [
        ("Antichess", "1. e4 d5 2. Nf3", "move 2. Nf3: captures are compulsory"),
        ("Atomic", "1. Nf3 a6 2. Ne5 a5 3. Nxf7 a4", "move 3... a4: the game is over"),
        ("Crazyhouse", "1. e4 f5 2. Qh5+ --", "a player in check cannot pass"),
    ] {
        let error =
            read(&format!("[Variant \"{variant}\"] {moves} *"), |it| it.plies()).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn the_calls_for_standard_chess_refuse_a_variant() {
    let error = "[Variant \"Atomic\"] 1. e4 *".parse::<GameTree>().unwrap_err();
    assert!(error.message().starts_with("the game is Atomic"), "{error}");
}

#[test]
fn a_visitor_sees_drops_passes_and_variations() {
    struct Log(Vec<String>);
    impl Visitor<VariantPosition> for Log {
        fn ply(&mut self, before: &VariantPosition, ply: VariantMove) -> Flow {
            self.0.push(before.uci(ply).to_string());
            Flow::Continue
        }
    }
    let (text, mut log) = (format!("{DROPS} @e5 (4... -- 5. Q@d4) *\n\n1. d4 *"), Log(Vec::new()));
    Reader::new(text.as_bytes()).variant_visit(&mut log).unwrap();
    assert_eq!(log.0[7..], ["P@e5", "0000", "Q@d4", "d2d4"]);
}

#[test]
fn an_edit_leaves_the_other_text_alone() {
    read(&format!("{DROPS}   P@e5 {{Solid}} *"), |game| {
        let mut tree = game.variant_tree().unwrap();
        let end = tree.end();
        tree.add_move(end, tree[end].position().parse_move("Q@d4").unwrap()).unwrap();
        let edited = String::from_utf8(game.with_edits(&tree, "\n").unwrap()).unwrap();
        assert_eq!(edited, format!("{DROPS}   P@e5 {{Solid}} 5. Q@d4 *"));
    });
}

#[test]
fn a_standard_game_is_the_same_in_both_trees() {
    for text in [
        "1. e4 {Best} d5 (1... --) 2. e5 f5 3. exf6 Nc6 4. fxg7 Bf5 5. gxh8=N Qd7 6. a3 O-O-O *",
        "[Variant \"Chess960\"] 1. Nf3 *",
        "[FEN \"rk6/8/8/8/8/8/8/5KR1 w Ga - 0 1\"] 1. O-O O-O-O *",
        "[FEN \"r4rk1/8/8/8/8/8/8/R3K2R w KQq - 0 12\"] 12. O-O-O *",
    ] {
        let (standard, general): (GameTree, VariantTree) =
            (text.parse().unwrap(), text.parse().unwrap());
        assert_eq!(general.to_string(), standard.to_string());
        assert_eq!(VariantTree::from(&standard), general);
        assert_eq!(general.to_standard(), Some(standard));
    }
    assert_eq!(DROPS.parse::<VariantTree>().unwrap().to_standard(), None);
}

#[test]
fn a_diagram_without_kings_is_an_ordinary_game() {
    let text = "[FEN \"8/p7/8/8/8/8/8/N7 w - - 0 1\"]\n\n{Learn this.} 1. Nb3 (1. --) a5 *";
    read(text, |game| {
        assert!(game.is_diagram() && game.is_variant() && game.warnings().is_empty());
        assert!(game.end().unwrap_err().message().contains("has no king"));
    });
    assert!(formatted(text).ends_with("\"1\"]\n\n{ Learn this. } 1. Nb3 (1. --) 1... a5 *\n\n"));
}

#[cfg(feature = "serde")]
#[test]
fn a_tree_is_stored_with_its_rules() {
    let drops = format!("{DROPS} @e5 {{Solid}} (4... --) *").parse().unwrap();
    for tree in Rules::all().map(|it| VariantTree::from(&random::game(it, 2))).chain([drops]) {
        let stored = serde_json::to_string(&tree).unwrap();
        assert_eq!(serde_json::from_str::<VariantTree>(&stored).unwrap(), tree);
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_first_version_of_a_stored_tree_still_opens() {
    let text = "[Variant \"Crazyhouse\"]\n[FEN \"4k3/8/8/3Q~4/8/8/8/4K2R[Np] w K - 0 1\"]\n\n\
                1. O-O (1. N@f6+) @e6! {Solid} *";
    let stored = include_str!("../data/variant-tree-1.json");
    assert_eq!(serde_json::from_str::<VariantTree>(stored).unwrap(), text.parse().unwrap());
    let later = serde_json::from_str::<VariantTree>(&stored.replace("n\": 1", "n\": 2"));
    assert!(later.unwrap_err().to_string().contains("version 2"));
}

#[test]
fn the_tags_alone_give_the_start() {
    let tree: VariantTree = DROPS.parse().unwrap();
    let mut tags = tree.tags().clone();
    assert_eq!(tags.start().as_ref(), Ok(tree.start()));
    tags.set("FEN", "8/8");
    assert!(matches!(tags.start(), Err(ErrorKind::Fen(_))));
    tags.set("Variant", "Bughouse");
    assert!(matches!(tags.start(), Err(ErrorKind::UnsupportedVariant(_))));
}
