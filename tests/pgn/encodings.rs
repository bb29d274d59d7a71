//! Code pages, guessed and given.

use std::io::{Cursor, Read};

use encoding_rs::Encoding;
use tabiya::toolkit::Input;

use crate::support::{Trickle, utf16};

fn game(white: &str, black: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 *\n\n")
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
    (text, input.guesses().iter().map(ToString::to_string).collect())
}

#[test]
fn a_name_or_two_is_enough_for_a_guess() {
    let mut wrong = Vec::new();
    for (label, names) in [
        (
            "windows-1251",
            "Таль|Карпов, А.|Ким|Петросян, Тигран|Ботвинник М|Фёдоров|Смыслов|Котов|ИВАНОВ ИВАН|Іванчук, Василь|Ян|Корчной, Виктор|Свидлер П.|Юсупов",
        ),
        (
            "windows-1252",
            "Müller|Réti|Hübner, R|García|Ståhlberg|Sämisch|Nuñez|Grünfeld|Ólafsson, Friðrik|Høi|Gonçalves|Weiß|Lékó, Péter|Þórðarson|Çelik|Bücker|Åström|L’Ami",
        ),
        ("windows-1250", "Wojtaszek, Radosław, Świercz|Navara, Tomáš Dvořák, Příbyl"),
        ("koi8-r", "Петросян, Тигран|Корчной, Виктор"),
        ("ibm866", "Петросян, Тигран|Корчной, Виктор"),
        ("windows-1253", "Παπαδόπουλος, Γιώργος"),
        ("gbk", "侯逸凡，中国国际象棋特级大师"),
    ] {
        for name in names.split('|') {
            let text = game(name, "Quill");
            let (read, guesses) = decoded(&encoded(&text, label), None);
            if read != text {
                wrong.push(format!("{name} in {label} as {guesses:?}"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn western_dos_is_recognised() {
    let bytes = b"[White \"H\x81bner\"]\n[Black \"S\x84misch, Garc\xa1a\"]\n\n1. e4 *\n\n";
    assert_eq!(decoded(bytes, None), (game("Hübner", "Sämisch, García"), vec!["cp850".into()]));
}

#[test]
fn a_merged_file_is_read_in_each_of_its_encodings() {
    let games = [game("Müller", "Réti"), game("Петросян", "Корчной"), game("Łucja", "侯逸凡")];
    let padding = game("Ada", "Tobin").repeat(2000);
    let parts =
        [encoded(&games[0], "latin1"), encoded(&games[1], "cp1251"), games[2].clone().into()];
    let (text, guesses) =
        decoded(&[padding.as_bytes(), &parts.concat().repeat(900)].concat(), None);
    assert!(text == padding + &games.concat().repeat(900));
    assert_eq!(guesses, ["windows-1252", "windows-1251"]);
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

#[test]
fn punctuation_alone_is_read_as_western() {
    for words in [
        "White’s plan",
        "Ada–Tobin",
        "wait…and see",
        "e4\u{a0}e5",
        "Nf3×e5",
        "„gut“",
        "«bien»",
        "Rxe5±",
        "Nf3½",
        "de\u{ad}velop",
    ] {
        let text = game(words, "Quill");
        assert_eq!(decoded(&encoded(&text, "windows-1252"), None).0, text);
    }
}
