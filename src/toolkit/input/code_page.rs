//! Text encodings by name, and the guess at one from a sample.

use std::{error::Error, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::text::excerpt;

/// A text encoding. `FromStr` takes the web's labels, such as `windows-1251`, `latin1` and
/// `koi8-r`, and the DOS code pages `cp437` and `cp850`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(Table);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Table {
    Web(&'static encoding_rs::Encoding),
    /// A name, and the characters from 0x80 on. encoding_rs has only the Russian DOS code page.
    Dos(&'static str, &'static str),
}

const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
const CP850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";

impl Encoding {
    pub(super) const WESTERN: Encoding = Encoding(Table::Web(encoding_rs::WINDOWS_1252));
    const WESTERN_DOS: Encoding = Encoding(Table::Dos("cp850", CP850));

    pub(super) fn decode(self, bytes: &[u8], text: &mut Vec<u8>) {
        match self.0 {
            Table::Web(table) => text.extend(table.decode_without_bom_handling(bytes).0.bytes()),
            Table::Dos(_, upper_half) => {
                for &byte in bytes {
                    let upper =
                        byte.checked_sub(0x80).and_then(|at| upper_half.chars().nth(at.into()));
                    text.extend(upper.unwrap_or(byte.into()).encode_utf8(&mut [0; 4]).bytes());
                }
            }
        }
    }

    /// The byte order mark, if this is UTF-16.
    pub(super) fn utf16_mark(self) -> Option<&'static [u8]> {
        match self.0 {
            Table::Web(table) if table == encoding_rs::UTF_16LE => Some(b"\xff\xfe"),
            Table::Web(table) if table == encoding_rs::UTF_16BE => Some(b"\xfe\xff"),
            _ => None,
        }
    }

    /// The likeliest encoding of lines in one script, unless they have nothing but punctuation.
    pub(super) fn guess(lines: &[u8], script: Script) -> Option<Encoding> {
        if script == Script::Latin && is_western_dos(lines) {
            return Some(Encoding::WESTERN_DOS);
        }
        let says_nothing = |byte: &u8| matches!(byte, ..0x80 | 0x84 | 0x85 | 0x91..=0x97 | 0xa0 | 0xab | 0xad | 0xb1 | 0xbb | 0xbd | 0xd7);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let mut has_letters = false;
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            if script == Script::Other || !line.iter().all(says_nothing) {
                has_letters |= detector.feed(line, false);
            }
        }
        detector.feed(&[], true);
        // A name or two is too little to go by, so the likeliest code page gets a head start.
        let domain = (script == Script::Other && is_like_russian(lines)).then_some(&b"ru"[..]);
        has_letters.then(|| Encoding(Table::Web(detector.guess(domain, Utf8Detection::Deny))))
    }
}

/// DOS has its accented letters where Windows has punctuation, which is rare inside a word.
fn is_western_dos(lines: &[u8]) -> bool {
    let dos_letters = lines.windows(3).filter(|around| {
        let [before, byte, after] = [around[0], around[1], around[2]];
        let is_inner = after.is_ascii_lowercase()
            && matches!(byte, 0x83 | 0x84 | 0x86..=0x89 | 0x94 | 0xa1..=0xa4);
        before.is_ascii_alphabetic() && (is_inner || matches!(byte, 0x81 | 0x82))
    });
    dos_letters.count() > lines.iter().filter(|&&byte| byte >= 0xc0 && byte != 0xe1).count()
}

/// Whether a short sample has the capitalised words that names have in Windows-1251.
///
/// So has Greek, but its names tend to end in the sigma that shares its byte with `т`.
fn is_like_russian(lines: &[u8]) -> bool {
    let words = || lines.split(u8::is_ascii).filter(|word| word.len() > 1);
    let is_name = |word: &[u8]| {
        matches!(word[0], 0xa8 | 0xc0..) && word[1..].iter().all(|it| matches!(it, 0xb8 | 0xe0..))
    };
    words().flatten().count() < 32
        && words().all(is_name)
        && !words().all(|it| it.ends_with(&[0xf2]))
}

/// Whether letters beyond ASCII stand among ASCII ones, or make words of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Latin,
    Other,
}

impl Script {
    /// The script of a line, unless it has only lone marks.
    pub(super) fn of(line: &[u8]) -> Option<Script> {
        let (mut latin, mut other) = (0, 0);
        for word in line.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()) {
            let high = word.iter().filter(|byte| !byte.is_ascii()).count();
            if high * 4 > word.len() * 3 && word.iter().any(|&byte| byte != word[0]) {
                other += high;
            } else if high < word.len() {
                latin += high;
            }
        }
        (latin + other > 0).then_some(if other > latin { Script::Other } else { Script::Latin })
    }
}

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> Result<Encoding, ParseEncodingError> {
        let small = label.trim().to_ascii_lowercase();
        let web = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        match small.trim_start_matches(['c', 'p', 'i', 'b', 'm', '-']) {
            "437" => Ok(Encoding(Table::Dos("cp437", CP437))),
            "850" | "dos" => Ok(Encoding::WESTERN_DOS),
            number => web(&small)
                .or_else(|| web(&small.replace('-', "")))
                .or_else(|| web(&format!("cp{number}")))
                .map(|table| Encoding(Table::Web(table)))
                .ok_or_else(|| ParseEncodingError(excerpt(label))),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Table::Web(table) => table.name(),
            Table::Dos(name, _) => name,
        })
    }
}

/// A label names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseEncodingError(String);

impl fmt::Display for ParseEncodingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a known encoding; try windows-1251, latin1, koi8-r or cp850", self.0)
    }
}

impl Error for ParseEncodingError {}
