//! Code pages, guessed and given.

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use tabiya::toolkit::Input;

/// Hands out so many bytes at a time, as a pipe may.
struct Trickle<R>(R, usize);

impl<R: Read> Read for Trickle<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn game(white: &str, black: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 *\n\n")
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn encoded(text: &str, label: &str) -> Vec<u8> {
    Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into()
}

fn decoded(bytes: &[u8], label: Option<&str>) -> (String, Vec<String>) {
    let input = Input::new(Trickle(Cursor::new(bytes.to_vec()), 1001)).unwrap();
    let mut input =
        label.into_iter().fold(input, |input, label| input.encoding(label.parse().unwrap()));
    let mut text = String::new();
    input.read_to_string(&mut text).unwrap();
    (text, input.guess().iter().map(ToString::to_string).collect())
}

#[test]
fn a_code_page_is_guessed_and_the_guess_is_told() {
    for (label, white, black) in [
        ("windows-1251", "Петросян, Тигран", "Корчной, Виктор"),
        ("windows-1252", "Hübner, Robert", "Ólafsson, Friðrik"),
        ("windows-1250", "Wojtaszek, Radosław, Świercz", "Navara, Tomáš Dvořák, Příbyl"),
        ("IBM866", "Петросян, Тигран", "Корчной, Виктор"),
        ("GBK", "侯逸凡，中国国际象棋特级大师", "Quill"),
    ] {
        let text = game(white, black);
        assert_eq!(decoded(&encoded(&text, label), None), (text, vec![label.into()]));
    }
}

#[test]
fn western_dos_is_read_and_written_by_name() {
    let bytes = b"[White \"H\x81bner\"]\n[Black \"S\x84misch, Garc\xa1a\"]\n\n1. e4 *\n\n";
    let text = game("Hübner", "Sämisch, García");
    for label in ["cp437", "cp850"] {
        assert_eq!(decoded(bytes, Some(label)), (text.clone(), vec![]));
        let encoding: tabiya::toolkit::Encoding = label.parse().unwrap();
        assert_eq!((encoding.encode(&text), encoding.encode("Таль")), (Some(bytes.into()), None));
    }
}

#[test]
fn utf16_is_read_by_its_mark_and_refused_by_a_bare_reader() {
    let text = game("𝄞 ÿ", "侯逸凡").repeat(2000);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = utf16(&format!("\u{feff}{text}"), order);
        assert!(decoded(&bytes, None) == (text.clone(), vec![]));
        let refusal = tabiya::pgn::Reader::new(&bytes[..]).next_game().unwrap_err();
        assert!(refusal.to_string().contains("UTF-16"), "{refusal}");
        let joined = [game("Ada", "Bo").as_bytes(), &bytes].concat();
        let refusal = io::read_to_string(Input::new(&joined[..]).unwrap()).unwrap_err();
        assert!(refusal.to_string().contains("UTF-16 file is joined"), "{refusal}");
    }
}

#[test]
fn moves_that_a_wrong_guess_hides_in_a_comment_are_reported() {
    for sign in ['²', 'µ', '½', '×'] {
        let text = format!("1. e4 {{{sign}}} e5 2. Nf3 {{good}} Nc6 *\n");
        let bytes = encoded(&text, "windows-1252");
        let mut games = tabiya::pgn::Reader::new(Input::new(&bytes[..]).unwrap()).games();
        games.next().unwrap().unwrap();
        assert_eq!(games.warnings()[0].kind().name(), "moves-in-comment");
        assert_eq!(decoded(&bytes, Some("windows-1252")).0, text);
    }
    // The second byte of the first character is a brace.
    let japanese = "1. e4 {マグヌス・カールセンの好きな手です} e5 *\n";
    assert_eq!(decoded(&encoded(japanese, "shift_jis"), None).0, japanese);
}

#[test]
fn lines_of_utf8_stay_so_among_those_of_a_code_page() {
    let games = [game("Петросян", "Корчной"), game("Łucja", "侯逸凡")];
    let padding = game("Ada", "Tobin").repeat(2000);
    let parts = [encoded(&games[0], "cp1251"), games[1].clone().into()];
    let (text, guesses) =
        decoded(&[padding.as_bytes(), &parts.concat().repeat(900)].concat(), None);
    assert!(text == padding + &games.concat().repeat(900));
    assert_eq!(guesses, ["windows-1251"]);
}

#[test]
fn a_given_encoding_overrides_the_guess() {
    for (label, name) in
        [("cp1251", "ЮФЮН"), ("latin1", "ÞÔÞÍ"), ("KOI8-R", "чтчм"), ("cp437", "▐╘▐═")]
    {
        let bytes = b"[White \"\xde\xd4\xde\xcd\"]\n[Black \"Zo\xc3\xa9\"]\n\n1. e4 *\n\n";
        assert_eq!(decoded(bytes, Some(label)), (game(name, "Zoé"), vec![]));
    }
    assert_eq!(
        decoded(&utf16("侯逸凡", u16::to_be_bytes), Some("utf-16be"))
            .0
            .trim_start_matches('\u{feff}'),
        "侯逸凡"
    );
    assert!("klingon".parse::<tabiya::toolkit::Encoding>().is_err());
}

#[test]
fn a_line_longer_than_a_block_keeps_its_characters_whole() {
    let text = format!("1. e4 {{{}}}", "棋".repeat(70_000));
    assert!(decoded(text.as_bytes(), None) == (text, vec![]));
}

#[test]
fn quoted_printable_mail_is_decoded() {
    let header = "Subject: our game\r\nContent-Transfer-Encoding: Quoted-Printable\r\n\r\n";
    let mail = format!("{header}[White \"Zo=C3=A9\"]\r\n1. Nf=\r\n3 e8=3DQ=20");
    assert_eq!(
        decoded(mail.as_bytes(), None).0,
        format!("{header}[White \"Zoé\"]\r\n1. Nf3 e8=Q ")
    );
}

#[test]
fn unquoted_text_in_a_mailbox_loses_nothing() {
    let header = "Content-Transfer-Encoding: quoted-printable\n\n";
    let plain = "[White \"Zoé\"]\n\n1. e8=Q\r{a = b, c==d}\r\n";
    let (text, _) = decoded(format!("{header}{plain}2. Nf=\r3 e=\n5").as_bytes(), None);
    assert_eq!(text, format!("{header}{plain}2. Nf3 e5"));
}
