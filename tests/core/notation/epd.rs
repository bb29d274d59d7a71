use std::io::{self, Read};

use tabiya::{Epd, EpdError, EpdLine, EpdReader, FenError};

const ROOK: &str = "4k3/8/8/8/8/8/8/R3K3 w Q -";

fn epd(operations: &str) -> Result<Epd, EpdError> {
    format!("{ROOK} {operations}").parse()
}

#[test]
fn operations_are_written_in_one_form() {
    for (text, expected) in [
        (r#"bm Ra7 O-O-O; id "a; b";"#, r#"bm Ra7 O-O-O; id "a; b";"#),
        ("bm   Ra7 ;; noop", "bm Ra7; noop;"),
        ("id first; c0 “curly”;", r#"id "first"; c0 "curly";"#),
        (r#"c1 "say \"check\"";"#, r#"c1 "say \"check\"";"#),
        ("fmvn 9; ce -35; hmvc 4;", "ce -35; hmvc 4; fmvn 9;"),
        ("4 9 ;D1 16 ;D2 71", "D1 16; D2 71; hmvc 4; fmvn 9;"),
    ] {
        assert_eq!(epd(text).unwrap().to_string(), format!("{ROOK} {expected}"));
    }
}

#[test]
fn operands_are_read_as_moves() {
    let epd = epd("bm Ra7 O-O-O; am Ra9;").unwrap();
    let best: Vec<String> = epd.moves("bm").unwrap().iter().map(ToString::to_string).collect();
    assert_eq!(best, ["a1a7", "e1c1"]);
    assert_eq!(epd.moves("am").unwrap_err().to_string(), "\"Ra9\" is not a move");
    assert_eq!(epd.moves("pm"), Ok(Vec::new()));
    assert_eq!(epd.operands("id"), None);
}

#[test]
fn faults_are_named() {
    assert_eq!(epd("id \"open"), Err(EpdError::Operation("id \"open".into())));
    assert_eq!(epd("bm Ra7; 12;"), Err(EpdError::Operation("12;".into())));
    assert_eq!(epd("hmvc many;"), Err(EpdError::Position(FenError::Counter("many".into()))));
    assert_eq!("".parse::<Epd>(), Err(EpdError::Position(FenError::Empty)));
}

#[test]
fn moves_are_held_to_the_rules() {
    for sound in [
        "bm Ra7 O-O-O; am Kd1; sm a1a2; pm Ra8+",
        "bm Ra7!, 0-0-0?; id \"Qh8\"",
        "bm #3; dm 3",
        "bm Ra7 +-; bm \"Ra2 Ra3\"",
        "pv Ra7 Kd8 Rb7",
        "pv 1. Ra7 Kd8 2.Rb7 2...Kc8",
        "sm --; pv Ra7 0000 Rb7",
    ] {
        assert_eq!(epd(sound).unwrap().check_moves(), Ok(()), "{sound}");
    }
    for (wrong, expected) in [
        ("bm Qh8", ("bm", "Qh8")),
        ("bm Ra7; bm Ra2 O-O", ("bm", "O-O")),
        ("am Ra9", ("am", "Ra9")),
        ("sm Kd8", ("sm", "Kd8")),
        ("pm Rb2", ("pm", "Rb2")),
        ("pv Ra7 Ra6", ("pv", "Ra6")),
        ("bm --", ("bm", "--")),
    ] {
        let Err(EpdError::Move { opcode, operand, .. }) = epd(wrong).unwrap().check_moves() else {
            panic!("{wrong}");
        };
        assert_eq!((&*opcode, &*operand), expected);
    }
}

fn read(file: impl Read) -> Vec<String> {
    let describe = |EpdLine { number, epd, .. }| match epd {
        Ok(epd) => format!("{number}: {epd}"),
        Err(cause) => format!("{number}: {cause}"),
    };
    EpdReader::new(file).map(|line| describe(line.unwrap())).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let file = format!(
        "# Rooks\n\n  #indented\n; a\n% b\n// c\n{ROOK} id \"Réti\"; # mine\n{ROOK} bm Qh8;\n{ROOK} 0 1 e4\n\
         {ROOK} # none"
    );
    let lines = read(file.as_bytes());
    assert_eq!(lines[0], format!("7: {ROOK} id \"Réti\";"));
    assert!(lines[1].starts_with("8: bm \"Qh8\": ") && lines[1].contains("queen"), "{}", lines[1]);
    assert_eq!(
        lines[2..],
        ["9: unexpected text after the position: \"e4\"", &format!("10: {ROOK}")]
    );
    let marked = format!("\u{feff}{file}");
    for saved in [
        marked.replace('\n', "\r\n").into_bytes(),
        file.replace('\n', "\r").into_bytes(),
        file.replace('\n', "\0\n").into_bytes(),
    ] {
        assert_eq!(read(&saved[..]), lines);
    }
}

#[test]
fn an_endless_line_ends_the_file() {
    for start in [&b""[..], b"\xff\xfe"] {
        for byte in [0, b'8', b'#'] {
            let lines = read(start.chain(io::repeat(byte)));
            assert_eq!(lines, ["1: the line is longer than the limit of 1024 KiB"]);
        }
    }
}
