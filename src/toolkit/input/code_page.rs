//! Text encodings by name.

use std::{fmt, str::FromStr};

use crate::text::excerpt;

/// A text encoding. `FromStr` takes the web's labels, such as `windows-1251`, `latin1` and
/// `koi8-r`, and the DOS code pages `cp437` and `cp850`.
///
/// ```
/// use tabiya::toolkit::{Encoding, Input};
///
/// let encoding: Encoding = "cp1251".parse()?;
/// assert_eq!(encoding.to_string(), "windows-1251");
/// assert_eq!(std::io::read_to_string(Input::new(&b"\xdf\xed"[..])?.encoding(encoding))?, "Ян");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    pub(super) const WESTERN_DOS: Encoding = Encoding(Table::Dos("cp850", CP850));

    pub(super) fn of_web(table: &'static encoding_rs::Encoding) -> Encoding {
        Encoding(Table::Web(table))
    }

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
                .map(Encoding::of_web)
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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a known encoding; try windows-1251, latin1, koi8-r or cp850")]
pub struct ParseEncodingError(String);
