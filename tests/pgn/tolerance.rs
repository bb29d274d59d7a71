//! Untidy text reads like tidy text.

use tabiya::{Color, pgn::GameResult};

use crate::support::{each_game, formatted, lines, movetext, tag};

const GAME: &str = "[Event \"Club night\"]\n[White \"Zoé Quill\"]\n[Result \"1/2-1/2\"]\n\n\
    1. e4 e5 2. Nf3 {a quiet\nmove} 2... Nc6 3. Bc4 Nf6 (3... Bc5)\n4. O-O Nxe4 1/2-1/2\n\n";

fn replaced(pairs: &[(&str, &str)]) -> String {
    pairs.iter().fold(GAME.repeat(2), |text, (old, new)| text.replace(old, new))
}

#[track_caller]
fn assert_reads_as_clean(bytes: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    assert_eq!(formatted(&bytes), formatted(GAME.repeat(2)), "{shown}");
    assert_eq!(lines(&bytes).len(), 2, "{shown}");
}

#[test]
fn any_line_end_or_spacing() {
    for end in ["\r\n", "\r", "\r\r\n", "\n\n", " \n", "\t\n  ", " ", "\u{2028}", "\u{85}", "\x0b"]
    {
        assert_reads_as_clean(replaced(&[("\n", end)]));
    }
    for space in ["\t", "\u{a0}", "\u{2009}", "\u{3000}", " \u{200b}", "\u{202f}"] {
        assert_reads_as_clean(replaced(&[(" ", space)]));
    }
    assert_reads_as_clean(replaced(&[("\n\n", "\n")]));
    assert_reads_as_clean(replaced(&[("]\n", "]"), ("\n\n", "")]));
}

#[test]
fn what_a_word_processor_does() {
    for (open, close) in [("“", "”"), ("„", "“"), ("«", "»"), ("”", "”"), ("‘", "’"), ("'", "'")]
    {
        assert_reads_as_clean(replaced(&[
            (" \"", &format!(" {open}")),
            ("\"]", &format!("{close}]")),
        ]));
    }
    for dash in ["–", "—", "‑", "−", " - ", "-\u{2060}"] {
        assert_reads_as_clean(replaced(&[("-", dash)]));
    }
    assert_reads_as_clean(replaced(&[("Nxe4", "Nxe4 (e.p.)")]));
    assert_reads_as_clean(replaced(&[("...", "…"), ("1/2", "½"), ("Nxe4", "N×e4")]));
    assert_reads_as_clean(replaced(&[("Nf3", "N\u{ad}f\u{200d}3"), ("night", "ni\u{ad}ght")]));
    assert_reads_as_clean(replaced(&[
        ("O-O", "O-\nO"),
        ("1. e4", "1. E4"),
        ("Nf3", "♘\u{fe0e} f3"),
    ]));
    assert_reads_as_clean(replaced(&[("O-O", "О-О"), ("Nxe4", "Nхе4"), ("Bc4", "Ｂｃ４")]));
}

#[test]
fn what_a_web_page_does() {
    let escaped = [("\"", "&quot;"), ("é", "&eacute;"), (" ", "&nbsp;"), ("1/2", "&frac12;")];
    assert_reads_as_clean(replaced(&escaped));
    assert_reads_as_clean(replaced(&[("\"", "&#34;"), ("é", "&#xE9;"), ("\n", "<br />")]));
    assert_reads_as_clean(replaced(&[
        ("\n", "<br>\n"),
        ("4. ", "<span class=\"move\">4.</span> "),
    ]));
    assert_reads_as_clean(replaced(&[("-", "â€“"), ("1/2", "Â½"), (" ", "Â\u{a0}")]));
    for (before, after) in [("<pre>", "</pre>"), ("[pgn]", "[/pgn]"), ("```pgn\n", "```\n")] {
        assert_reads_as_clean(format!("{before}{}{after}", GAME.repeat(2)));
    }
    assert_eq!(tag("[Event \"R&amp;D\"] *", "Event").unwrap(), "R&amp;D");
}

#[test]
fn what_mail_does() {
    for mark in ["> ", ">", ">> ", "> > "] {
        let quoted = replaced(&[("\n", &format!("\n{mark}"))]);
        assert_reads_as_clean(format!("On 1 May, Ada wrote:\n{mark}{quoted}\n-- \nTobin\n"));
    }
    assert_reads_as_clean(replaced(&[("Club night", "Club\nnight"), ("[White ", "[White\r\n")]));
    assert_reads_as_clean(replaced(&[("Bc5)\n", "Bc5)=20\n")]));
}

#[test]
fn joined_and_old_files() {
    for between in ["\u{feff}", "\x1a", "\0\0\0", "\x0c", "ï»¿", "Round 2\n-------\n", "1. Liga\n"]
    {
        assert_reads_as_clean(format!("{between}{GAME}{between}{GAME}{between}"));
    }
    assert_reads_as_clean(format!("{0}\u{feff}{0}\x1a", GAME.trim_end()));
}

#[test]
fn a_stray_byte_shows_as_a_replacement_character() {
    assert_eq!(tag(b"[White \"Zo\xe9\"]\n\n1. e4 *", "White").unwrap(), "Zo\u{fffd}");
}

#[test]
fn loose_tags() {
    for (written, value) in [
        ("[ White  \"Ada\" ]", "Ada"),
        ("[White\"Ada\"]", "Ada"),
        ("[WHITE: \"Ada\"]", "Ada"),
        ("[White Ada Quill]", "Ada Quill"),
        ("[White \"Ada\"", "Ada"),
        ("[White \"Ada]", "Ada"),
        ("[White \"\"]", ""),
        ("[White \"C:\\\"]", "C:\\"),
        ("[White \"a [\"b\"] c\"]", "a [\"b\"] c"),
        ("[White \"5\" tall\"] [Round \"1\"]", "5\" tall"),
        ("[White \"a\\\"] b\"]", "a\"] b"),
        ("[White “O’Neil”]", "O’Neil"),
        ("[White \"Ada\"] ; checked", "Ada"),
        ("[White \"Eve\"]\n[White \"Ada\"]", "Ada"),
        ("[Team-Name \"A\"]\n[White Elo \"9\"]\n[White \"Ada\"]", "Ada"),
    ] {
        let text = format!("[Event \"?\"]\n{written}\n[Black \"Tobin\"]\n\n1. e4 *\n");
        assert_eq!(lines(&text), ["e4"], "{written}");
        assert_eq!(tag(&text, "White").unwrap(), value);
        assert_eq!(tag(&text, "Black").unwrap(), "Tobin");
    }
}

#[test]
fn loose_moves() {
    let start = "[FEN \"r3k3/1P6/8/3pP3/8/8/8/RN2KB1R w KQq d6 0 1\"]\n\n1. ";
    for (spellings, standard) in [
        (
            "exd6|ed6|e:d6|e5xd6|exd6 e.p.|exd6ep|exd6 ep|exd6 e. p.|Exd6|Pxd6|♙xd6|e5d6|e5 x d6",
            "exd6",
        ),
        (
            "b8=Q+|b8Q|b8=q|b8(Q)|b8/Q|b7b8q|b8 = Q|b8 =Q|b8♕|b8=Q†|b8Q ch|b8=Q++|b8=Q#|b8=Q +",
            "b8=Q+",
        ),
        ("Nc3|nc3|NC3|Nb1-c3|Nb1 - c3|N-c3|Nbc3|N1c3|Nc3!?|Nc3+-|Nc3=|Nc3,|Nc3 N|B1C3", "Nc3"),
        ("Bb5+|bb5|Bb5|Bb5ch|Bb5 check|Bb5!+|BB5|♝b5", "Bb5+"),
        ("Bc4|bc4", "Bc4"),
        ("--|Z0|0000|@@@@|null", "--"),
    ] {
        for spelling in spellings.split('|') {
            for after in ["", " *", " {and so on} *"] {
                assert_eq!(lines(format!("{start}{spelling}{after}")), [standard], "{spelling}");
            }
        }
    }
    for castling in
        ["O-O", "0-0", "o-o", "OO", "00", "O - O", "O-O!", "e1g1", "e1h1", "Ke1-g1", "O--O"]
    {
        let text = format!("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1.{castling} Kd7 *");
        assert_eq!(lines(text), ["O-O Kd7"], "{castling}");
    }
    for numbered in [
        "01. e4 e5 02. Nf3",
        "1 e4 e5 2 Nf3",
        "1.e4 e52.Nf3",
        "1e4 e5 2Nf3",
        "1) e4 e5 2.) Nf3",
        "1.- e4 e5 2.-Nf3",
        "1. e4 e5 2. Nf3+1-0",
    ] {
        assert_eq!(lines(numbered), ["e4 e5 Nf3"], "{numbered}");
    }
}

#[test]
fn loose_results() {
    for (spellings, result) in [
        ("1-0|1:0|1 - 0|1-O|1--0|1-0.|1-0 (time)|1-0 White won", GameResult::Win(Color::White)),
        ("0-1|0:1|0 – 1|O-1", GameResult::Win(Color::Black)),
        ("1/2|½|½:½|0.5-0.5|0,5:0,5|1/2 - 1/2|=-=", GameResult::Draw),
        ("*|", GameResult::Unknown),
    ] {
        for spelling in spellings.split('|') {
            let text = format!("1. e4 e5 {spelling}");
            let read =
                each_game(text.as_bytes(), |it| (it.result(), it.tree().map(|it| it.result())));
            assert_eq!(read.unwrap(), [(result, Ok(result))], "{spelling}");
        }
    }
    for forfeit in ["0-0", "+/-", "-/+", "-:+", "+:-", "-/-", "--"] {
        let text = format!("[Result \"{forfeit}\"]\n\n{forfeit}\n");
        assert_eq!(movetext(&formatted(&text)), "*", "{forfeit}");
        assert_eq!(tag(formatted(&text), "Result").unwrap(), forfeit);
    }
}

#[test]
fn variant_names() {
    for name in ["Standard", "From Position", "fromPosition", "chess", "normal", "", "?"] {
        assert_eq!(lines(format!("[Variant \"{name}\"]\n1. e4")), ["e4"], "{name}");
    }
    for name in ["Chess 960", "960", "FRC", "Fischer-Random", "wild/fr", "Freestyle Chess"] {
        let text =
            format!("[Variant \"{name}\"]\n[FEN \"1k6/8/8/8/8/8/8/1K4R1 w K - 0 1\"]\n1. O-O");
        assert_eq!(lines(text), ["O-O"], "{name}");
    }
}

#[test]
fn games_without_tags() {
    for between in [" 1-0\n", " 1-0 ", "\n", "\n\n", " *\n\n{Next} ", " 0-1\n\nGame 2: "] {
        let text = format!("1. e4 e5{between}1. d4 d5 2. c4");
        assert_eq!(lines(text), ["e4 e5", "d4 d5 c4"], "{between:?}");
    }
    for between in ["\n", "\n\n"] {
        let text =
            format!("[Event \"a\"]\n\n1. e4 1-0{between}1. d4 *\n\n[Event \"c\"]\n\n1. c4 *");
        assert_eq!(lines(text), ["e4", "d4", "c4"]);
    }
    assert_eq!(lines("The 1. e4 e5 repertoire\nA4 edition\n\n[Event \"a\"]\n1. e4"), ["e4"]);
    assert_eq!(lines("1. e4 e5 (\n1... c5) (1... e6 1-0)\n\n2. Nf3"), ["e4 e5 Nf3"]);
}

#[test]
fn comments_around_a_game_are_kept() {
    let text = "; above\n[Event \"a\"] {among}\n[Site \"b\"]\n\n1. e4 * {after}\n\n{below}\n\n[Event \"c\"]\n*";
    assert_eq!(movetext(&formatted(text)), "{ above } { among } 1. e4 { after } { below } *");
}

#[test]
fn a_comment_may_quote_tags() {
    let text = "[Event \"a\"]\n\n1. e4 {compare\n[Event \"b\"]\n[Site \"c\"]\n1. d4 1-0} e5 *";
    assert_eq!(lines(text), ["e4 e5"]);
}

#[test]
fn a_signature_ends_a_game_without_a_result() {
    for rule in ["-- ", "--", "-----", "____", "===="] {
        assert_eq!(lines(format!("[Event \"a\"]\n\n1. e4 e5\n\n{rule}\nBob\n")), ["e4 e5"]);
    }
}

#[test]
fn tag_names_may_be_in_any_alphabet() {
    let text = "[Турнир \"x\"]\n[Weiß \"Ann\"]\n\n1. e4 *";
    assert_eq!([tag(text, "Турнир"), tag(text, "Weiß")], [Some("x".into()), Some("Ann".into())]);
    assert_eq!(formatted(formatted(text)), formatted(text));
}

#[test]
fn a_tag_in_the_standard_form_has_only_its_standard_reading() {
    for value in ["\"a\"&quot;] b", "\"a\" [Event ", "\\ ”] b"] {
        let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
        let text = format!("[Site \"{escaped}\"]\n\n1. e4 *");
        assert_eq!((tag(&text, "Site").unwrap(), lines(&text)), (value.into(), vec!["e4".into()]));
    }
}

#[test]
fn move_1_starts_no_new_game_while_the_last_has_no_move() {
    let text = "[White \"Ada\"]\n\n{ Sets are written \\{ a, b :\\} like this }\n1. d4 d5 *";
    assert_eq!(each_game(text.as_bytes(), |game| game.end().unwrap().1).unwrap(), [2]);
}
