use tabiya::{
    Language,
    variant::{Rules, Rules::*, VariantMove, VariantPosition, VariantSan, VariantUci},
};

use crate::position;

#[test]
fn names_as_sites_and_programs_spell_them() {
    for (rules, names) in [
        (Standard, "Standard,normal,chess,From Position,Chess960,fischerandom"),
        (Crazyhouse, "Crazyhouse,crazyhouse,Crazy House,ZH"),
        (Atomic, "Atomic,atomic,Atomic Chess"),
        (Antichess, "Antichess,Anti-chess, anti chess "),
        (Giveaway, "Giveaway,Give away"),
        (Suicide, "suicide"),
        (ThreeCheck, "Three-check,threeCheck,Three-Check,3check,3 Check,3-check"),
        (KingOfTheHill, "King of the Hill,kingOfTheHill,king-of-the-hill,KOTH"),
        (Horde, "Horde"),
        (RacingKings, "Racing Kings,racingKings,racing_kings"),
    ] {
        for name in names.split(',').chain([&*rules.to_string(), rules.keyword()]) {
            assert_eq!(name.parse(), Ok(rules), "{name}");
        }
    }
    // Losers has other rules than Antichess: the king is royal.
    for name in ["Bughouse", "losers", "5check", "Fog of War"] {
        let error = name.parse::<Rules>().unwrap_err().to_string();
        assert!(Rules::all().all(|rules| error.contains(rules.keyword())), "{error}");
    }
}

#[test]
fn the_starting_positions() {
    let army = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    for (rules, fen) in [
        (Crazyhouse, format!("{army}[] w KQkq - 0 1")),
        (Antichess, format!("{army} w - - 0 1")),
        (Giveaway, format!("{army} w KQkq - 0 1")),
        (Suicide, format!("{army} w - - 0 1")),
        (ThreeCheck, format!("{army} w KQkq - 3+3 0 1")),
        (RacingKings, "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1".into()),
        (
            Horde,
            "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1".into(),
        ),
    ] {
        assert_eq!(rules.start().to_string(), fen);
        assert_eq!(position(rules, "startpos"), rules.start());
    }
}

#[test]
fn every_spelling_of_a_fen() {
    #[rustfmt::skip]
    let cases = [
        ("k7/8/8/8/8/8/8/KQ~6[pPnQp] w - - 3 9", "k7/8/8/8/8/8/8/KQ~6[QPnpp] w - - 3 9"),
        ("k7/8/8/8/8/8/8/KQ~6/pPnQp w - - 3 9", "k7/8/8/8/8/8/8/KQ~6[QPnpp] w - - 3 9"),
        ("k7/8/8/8/8/8/8/K7[-] b", "k7/8/8/8/8/8/8/K7[] b - - 0 1"),
        ("k7/8/8/8/8/8/8/K7/[P] b", "k7/8/8/8/8/8/8/K7[P] b - - 0 1"),
        ("k7/8/8/8/8/8/8/K7/ b", "k7/8/8/8/8/8/8/K7 b - - 0 1"),
        ("[FEN \"k7/8/8/8/8/8/8/K7[R] w - - 0 1\"]", "k7/8/8/8/8/8/8/K7[R] w - - 0 1"),
        ("k7/8/8/8/8/8/8/K7_w_-_-_1+2_5_8", "k7/8/8/8/8/8/8/K7 w - - 1+2 5 8"),
        (" k7/8/8/8/8/8/8/K7  w - - 5 8 +2+1\r\n", "k7/8/8/8/8/8/8/K7 w - - 1+2 5 8"),
        ("k7/8/8/8/8/8/8/K7 w - - +0+1", "k7/8/8/8/8/8/8/K7 w - - 3+2 0 1"),
        ("k7/8/8/8/8/8/8/K7 w - - 5+5 hmvc 4; c0 \"1+1\";", "k7/8/8/8/8/8/8/K7 w - - 5+5 4 1"),
        ("k7/8/8/8/8/8/8/K7 w - - c0 \"at 3+2 \";", "k7/8/8/8/8/8/8/K7 w - - 0 1"),
        ("8/8/8/8/8/8/8/K3K2R w KQ", "8/8/8/8/8/8/8/K3K2R w K - 0 1"),
    ];
    for (text, fen) in cases {
        assert_eq!(text.parse::<VariantPosition>().map(|it| it.to_string()), Ok(fen.into()));
    }
}

#[test]
fn a_bad_fen_gets_the_place_and_the_cause() {
    let crowded = format!("8/8/8/8/8/8/8/8[{}] w", "P".repeat(256));
    #[rustfmt::skip]
    let cases = [
        (Crazyhouse, "", "the FEN is empty"),
        (Crazyhouse, "8/8/8/8/8/8/8/8[Q]", "the side to move is missing"),
        (Crazyhouse, "8/8/8/8/8/7/8/8[Q] w", "rank 3 needs 8 files, but has 7"),
        (Crazyhouse, "8/8/8/8/8/8/8[Q] w", "the board needs 8 ranks, but has 7"),
        (Crazyhouse, "8/8/8/8/8/8/8/8/8 w", "the board needs 8 ranks, but has 9"),
        (Crazyhouse, "8/8/8/8/8/8/8/8[Q w", "the pockets \"[Q\" need the form"),
        (Crazyhouse, "8/8/8/8/8/8/8/8[Q]x w", "the pockets \"[Q]x\" need the form"),
        (Crazyhouse, &crowded, "the pockets \"[PPP"),
        (Crazyhouse, "8/8/8/8/8/8/8/8[Qk] w", "'k' in the pockets is not a piece that can be"),
        (Crazyhouse, "8/8/8/8/8/8/8/8/Qx w", "'x' in the pockets"),
        (Crazyhouse, "8~/8/8/8/8/8/8/8 w", "a ~ on the board must follow a piece letter"),
        (Crazyhouse, "Q~~7/8/8/8/8/8/8/8 w", "a ~ on the board must follow a piece letter"),
        (Crazyhouse, "8/8/8/8/8/8/8/8[] w KX", "'X' is not a castling letter"),
        (Atomic, "8/8/8/8/8/8/8/8[Q] w", "only Crazyhouse has pockets"),
        (Atomic, "8/8/8/8/8/8/8/8 w - - 3+3 0 1", "only Three-check has a count of checks"),
        (ThreeCheck, "8/8/8/8/8/8/8/8 w - - 3+x 0 1", "the checks \"3+x\" are neither"),
        (ThreeCheck, "8/8/8/8/8/8/8/8 w - - 0 1 +4+0", "the checks \"+4+0\" are neither"),
        (ThreeCheck, "8/8/8/8/8/8/8/8 w - - 3+3 0 1 +0+0", "unexpected text after the position"),
    ];
    for (rules, fen, start) in cases {
        let error = VariantPosition::from_fen(fen, rules, None).expect_err(fen).to_string();
        assert!(error.starts_with(start), "{fen}: {error}");
    }
}

#[test]
fn drops_as_people_type_them() {
    let position = position(Crazyhouse, "k7/8/8/8/8/8/8/K7[PNB] w");
    for (spellings, san, uci) in [
        ("@b7,P@b7,p@B7,♙@b7+,@b7#!", "@b7+", "P@b7"),
        ("N@f3,n@f3, N @ F3 ,♘@f3!?", "N@f3", "N@f3"),
        ("B@c3,b@c3", "B@c3", "B@c3"),
    ] {
        for text in spellings.split(',') {
            let mv = position.parse_move(text).expect(text);
            assert_eq!(
                (&*position.san(mv).to_string(), &*position.uci(mv).to_string()),
                (san, uci)
            );
        }
    }
    assert_eq!(position.parse_move_in("S@f3", Language::German), position.parse_move("N@f3"));
    for text in ["@", "N@", "X@e4", "N@e4e5", "e2@e4", "N@@e4"] {
        assert!(text.parse::<VariantSan>().is_err() && text.parse::<VariantUci>().is_err());
        assert_eq!(
            position.parse_move(text).unwrap_err().to_string(),
            format!("{text:?} is not a move")
        );
    }
}

#[test]
fn the_null_move() {
    let (start, null) = (Atomic.start(), VariantMove::Null);
    assert_eq!((&*start.san(null).to_string(), &*start.uci(null).to_string()), ("--", "0000"));
    assert_eq!("0000".parse::<VariantUci>().unwrap().to_move(&start), Ok(null));
    for text in ["--", "Z0", "0000", "@@@@"] {
        assert_eq!(text.parse::<VariantSan>().unwrap().to_move(&start), Ok(null));
        assert!(start.parse_move(text).is_err());
    }
}

#[test]
fn an_operand_is_no_count_of_checks() {
    for text in ["startpos c0 1+2;", "4k3/8/8/8/8/8/8/R3K3 w - - ;c0 1+2;"] {
        assert_eq!(
            text.parse::<VariantPosition>().unwrap().to_standard(),
            Some(text.parse().unwrap())
        );
    }
    assert_eq!("startpos 1+2".parse::<VariantPosition>().unwrap().rules, ThreeCheck);
}
