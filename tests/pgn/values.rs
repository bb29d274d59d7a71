//! The values beside the moves are right, or are unknown.

use std::time::Duration;

use tabiya::{
    Color::{Black, White},
    Score::{self, Centipawns, Mate},
    pgn::{Comment, GameTree, Tags, Variant},
};

use crate::support::{each_game, formatted, lines, movetext, tag};

#[test]
fn every_spelling_of_the_eval_command() {
    for (spellings, eval) in [
        (
            "0.31|+0.31|.31|0.31,18|0.31/18|31,18|31, 18|31,\n18|31/18|cp 31|31cp",
            Some(Centipawns(31)),
        ),
        ("+0,31|0,31,18|0,31/18|0.\n31|0.314|0.3\n1|0.31 55|0.31,1\n8", Some(Centipawns(31))),
        ("-0.12|−0.12|-12,21|-0,12|-\n0.12", Some(Centipawns(-12))),
        ("0|0.0|0,31|0,0|0,00", Some(Centipawns(0))),
        ("1,05", Some(Centipawns(105))),
        ("3|3.0|300,9", Some(Centipawns(300))),
        ("#3|#+3|M3|+M3|#3,40|mate 3", Some(Mate(3))),
        ("#-1|-#1|-M1|M-1|-M1,12|mate -1", Some(Mate(-1))),
        ("#1\n2", Some(Mate(12))),
        ("#3 18|-M2 40|1.5 18|3 18", None),
        ("31|-120|32767,0|-29999,12|--1|-M-1|M|NaN|inf||good", None),
    ] {
        for spelling in spellings.split('|') {
            let text = format!("1. e4 e5 {{a [%eval {spelling}] b}} *");
            let tree: GameTree = text.parse().unwrap();
            let node = &tree[tree.end()];
            assert_eq!([node.annotations().eval(), node.eval()], [eval; 2], "{spelling}");
        }
    }
}

#[test]
fn each_program_has_its_point_of_view() {
    let pawns = |lead| Some(Centipawns(lead));
    for (comment, after_white, after_black) in [
        // Cute Chess and Fastchess
        ("+0.31/18 1.2s", pawns(31), pawns(-31)),
        ("-1.50/22 12s, Black wins by adjudication", pawns(-150), pawns(150)),
        ("+M5/30 0.005s", Some(Mate(2)), Some(Mate(-2))),
        ("-M4/30 1s", Some(Mate(-2)), Some(Mate(2))),
        ("+M1/1 0s, White mates", None, None),
        // TCEC
        ("d=30, sd=50, mt=1234, tl=5400000, pv=e4 e5, wv=0.31, R50=50,", pawns(31), pawns(31)),
        ("d=30, wv=-M6,", Some(Mate(-3)), Some(Mate(-3))),
        ("ev=0.31, d=20, mt=00:01:02,", pawns(31), pawns(-31)),
        // Arena, Fritz and WinBoard
        ("(e2-e4 e7-e5) +0.31/18 5", pawns(31), None),
        ("0.31/18 5", pawns(31), None),
        ("0.00/18 5", pawns(0), pawns(0)),
        ("+M3/18 5", None, None),
        // Scid
        ("+0.31", pawns(31), pawns(31)),
        ("Stockfish 16: 18:-1.20", pawns(-120), pawns(-120)),
        ("18:M-3", Some(Mate(-3)), Some(Mate(-3))),
        // Lichess
        ("(0.31 → -1.20) Mistake. Nf3 was best.", pawns(-120), pawns(-120)),
        ("+0.31/18 1.2s [%eval 0.5]", pawns(50), pawns(50)),
        ("[%clk 0:01:00] +0.31/18 1.2s", pawns(31), pawns(-31)),
    ] {
        let read = [White, Black].map(|mover| Comment::new(comment).eval(mover));
        assert_eq!(read, [after_white, after_black], "{comment}");
    }
    for prose in ["book", "1.30", "1:20.35", "He had 4.5/9", "4.5/9 so far", "M1", "(+1 =2)", ""] {
        assert_eq!(Comment::new(prose).eval(White), None, "{prose}");
    }
}

#[test]
fn a_score_has_one_text() {
    for (eval, plain, signed) in [
        (Centipawns(5), "0.05", "+0.05"),
        (Centipawns(-5), "-0.05", "-0.05"),
        (Centipawns(i32::MIN), "-21474836.48", "-21474836.48"),
        (Mate(2), "#2", "#2"),
    ] {
        let mut notes = tabiya::pgn::Annotations::default();
        notes.set_eval(Some(eval));
        assert_eq!(
            (eval.to_string(), notes.comments),
            (signed.into(), vec![format!("[%eval {plain}]")])
        );
        assert_eq!(plain.parse::<Score>(), Ok(eval));
    }
    assert!("1e30".parse::<Score>().is_err());
    assert_eq!(format!("{:>6}", Centipawns(35)), " +0.35");
}

#[test]
fn a_clock_may_be_broken_anywhere() {
    let command = "[%clk 1:29:40,5]";
    for at in 0..command.len() {
        for line_end in ["\n", "\r\n", " \n  "] {
            let text = format!("1. e4 {{{}{line_end}{}}} *", &command[..at], &command[at..]);
            let tree: GameTree = text.parse().unwrap();
            let notes = tree[tree.end()].annotations();
            assert_eq!(notes.clock(), Some(Duration::from_millis(5_380_500)), "{text}");
            assert_eq!(notes.prose(), "");
        }
    }
    for (comment, seconds) in [
        (" [%clk 1:29:40] ", Some(5380)),
        ("[%clk 12:00:00]", Some(43_200)),
        ("d=30, tl=5400000, wv=0.31", Some(5400)),
        ("ev=0.31, tl=01:30:00,", Some(5400)),
        ("+0.31/18 1.250s, tl=59.000s, n=1234", Some(59)),
        ("[%clk 5:00 3]", None),
        ("[%clk -0:00:01]", None),
        ("[%clk 1:2x:40]", None),
        ("[%clkx 1:29:40]", None),
    ] {
        assert_eq!(Comment::new(comment).clock(), seconds.map(Duration::from_secs), "{comment}");
    }
}

fn is_chess960(variant: &str, fen: &str, moves: &str) -> bool {
    let text = format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n{moves} *");
    let tree: GameTree = text.parse().unwrap();
    let written = formatted(&text);
    assert_eq!(written.parse::<GameTree>().unwrap().start(), tree.start(), "{written}");
    // What is written leaves another reader no doubt.
    assert_eq!(tag(&written, "FEN").unwrap().parse().as_ref(), Ok(tree.start()));
    assert_eq!(written.contains("fischerandom"), tree.start().needs_chess960());
    tree.start().needs_chess960()
}

#[test]
fn a_stale_castling_right_never_makes_chess960() {
    for variant in ["Standard", "chess", "From Position", "?"] {
        for (fen, moves) in [
            ("r4rk1/5p2/8/8/8/8/8/R3K2R w KQq - 0 12", "12. O-O"),
            ("r4rk1/5p2/8/8/8/8/5P2/R4RK1 w Qq - 0 12", ""),
            ("r4k1r/8/8/8/8/8/8/R4K1R w KQkq - 0 12", "12. Ke2"),
            ("4k3/8/8/8/8/8/8/1R2K2R w KQ - 0 12", "12. O-O"),
        ] {
            assert!(!is_chess960(variant, fen, moves), "{variant}: {fen}");
        }
    }
    let text = "[Variant \"Standard\"]\n[FEN \"1k6/8/8/8/8/8/8/1K4R1 w G - 0 1\"]\n1. O-O *";
    assert!(lines(text)[0].contains("move 1. O-O"));
}

#[test]
fn chess960_without_its_tag_is_known_by_its_signs() {
    for (fen, moves) in [
        ("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1", ""),
        ("1r1k2r1/8/8/8/8/8/8/1R1K2R1 w KQkq - 0 20", ""),
        ("1k6/8/8/8/8/8/8/1K4R1 w G - 0 1", ""),
        ("1k6/8/8/8/8/8/8/1K4R1 w K - 0 1", "1. O-O"),
        ("1k6/8/8/8/8/8/8/1K4R1 b K - 0 1", "1... Kb7 2. Kb2 (2. b1g1)"),
    ] {
        assert!(is_chess960("?", fen, moves), "{fen}");
    }
}

#[test]
fn chess960_is_written_as_cute_chess_needs_it() {
    for name in ["Chess960", "chess 960", "FRC", "Fischerandom", "Schach960"] {
        assert_eq!(name.parse(), Ok(Variant::Chess960));
        let text = formatted(format!("[Variant \"{name}\"]\n\n1. e4 *"));
        assert_eq!(tag(&text, "Variant").unwrap(), "fischerandom");
        assert!(tag(&text, "FEN").unwrap().starts_with("rnbqkbnr/"));
        assert_eq!(movetext(&text), "1. e4 *");
    }
}

#[test]
fn unknown_tag_values() {
    for (values, is_unknown) in [("| |?| ?? |????.??.??", true), ("-|0|NN|1500?|2024.??.??", false)]
    {
        for value in values.split('|') {
            assert_eq!(Tags::from_iter([("Date", value)]).known("date").is_none(), is_unknown);
            let text = format!("[Date \"{value}\"] *");
            let read = each_game(text.as_bytes(), |game| game.known_tag("Date").is_none());
            assert_eq!(read.unwrap(), [is_unknown], "{value}");
        }
    }
}

#[test]
fn editing_a_tag_leaves_the_others_alone() {
    let mut tags: Tags =
        [("site", "Ås"), ("Note", "a"), ("WHITE", ""), ("note", "b"), ("Sitz", "3")]
            .into_iter()
            .collect();
    tags.set("Site", "Tromsø");
    tags.set("NOTE", "");
    let pairs = [("Site", "Tromsø"), ("Note", "a"), ("White", ""), ("note", ""), ("Sitz", "3")];
    assert_eq!(tags.iter().collect::<Vec<_>>(), pairs);
    assert_eq!((tags.remove("Note"), tags.remove("Note")), (Some(String::new()), None));
    assert_eq!(tags, [pairs[0], pairs[2], pairs[4]].into_iter().collect());
}
