//! Text encodings: by name, or as chardetng guesses.

use std::{borrow::Cow, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use oem_cp::code_table::{
    DECODING_TABLE_CP437, DECODING_TABLE_CP850, ENCODING_TABLE_CP437, ENCODING_TABLE_CP850,
};

use crate::ParseValueError;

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
    /// A name, and the characters from 0x80 on.
    Dos(&'static str, &'static [char; 128]),
}

impl Encoding {
    pub(super) fn guess<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        lines.for_each(|line| _ = detector.feed(line, false));
        Encoding(Table::Web(detector.guess(None, Utf8Detection::Deny)))
    }

    pub(super) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.0 {
            Table::Web(table) => table.decode_without_bom_handling(bytes).0,
            Table::Dos(_, table) => oem_cp::decode_string_complete_table(bytes, table).into(),
        }
    }

    /// The text in this encoding, unless that is UTF-16 or lacks one of its characters.
    #[must_use]
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self.0 {
            Table::Web(table) => {
                let (bytes, used, lacks_some) = table.encode(text);
                (used == table && !lacks_some).then(|| bytes.into_owned())
            }
            Table::Dos("cp437", _) => oem_cp::encode_string_checked(text, &ENCODING_TABLE_CP437),
            Table::Dos(..) => oem_cp::encode_string_checked(text, &ENCODING_TABLE_CP850),
        }
    }

    /// The table of an encoding whose line ends are not those of ASCII, as in UTF-16.
    pub(super) fn wide(self) -> Option<&'static encoding_rs::Encoding> {
        let Table::Web(table) = self.0 else { return None };
        (!table.is_ascii_compatible()).then_some(table)
    }
}

impl FromStr for Encoding {
    type Err = ParseValueError;

    fn from_str(label: &str) -> Result<Encoding, ParseValueError> {
        let small = label.trim().to_ascii_lowercase();
        let web = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        match small.trim_start_matches(['c', 'p', 'i', 'b', 'm', '-']) {
            "437" => Ok(Encoding(Table::Dos("cp437", &DECODING_TABLE_CP437))),
            "850" | "dos" => Ok(Encoding(Table::Dos("cp850", &DECODING_TABLE_CP850))),
            number => web(&small)
                .or_else(|| web(&small.replace('-', "")))
                .or_else(|| web(&format!("cp{number}")))
                .map(|table| Encoding(Table::Web(table)))
                .ok_or(ParseValueError::expected(
                    "a known encoding, such as windows-1251, latin1, koi8-r or cp850",
                )),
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
