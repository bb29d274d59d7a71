use tabiya::{Epd, EpdError, FenError};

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
