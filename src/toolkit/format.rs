//! The formats and compressions that files' names promise. The extension of an output's name is obeyed or refused.

use std::{
    fmt, io,
    path::{Path, PathBuf},
    str::FromStr,
};

use crate::{ParseValueError, pgn::input::sniff::Archive, toolkit::paths::named};

/// What an output holds. With the feature `scan`, `Format::write` writes a table so.
///
/// ```
/// use tabiya::toolkit::Format::{self, Csv, Jsonl};
///
/// let choose = |name: &str, asked| Format::choose(Some(name.as_ref()), asked, &[Jsonl, Csv]);
/// assert_eq!(choose("moves.csv.gz", None)?, Csv);
/// assert_eq!(choose("moves.txt", None)?, Jsonl);
/// assert!(choose("moves.html", None).is_err());
/// assert!(choose("moves.csv", Some(Jsonl)).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Format {
    /// Comma-separated values, under a header.
    Csv,
    /// Tab-separated values, under a header.
    Tsv,
    /// One JSON object a line.
    Jsonl,
    /// One position a line, with any other columns as operations.
    Epd,
    /// Typed and compressed columns.
    Parquet,
    /// Games.
    Pgn,
    /// A web page.
    Html,
    /// A picture.
    Svg,
    /// Text for people, which no extension asks for.
    Text,
    /// Bytes for a program, such as a book or a network, which no extension asks for.
    Binary,
}

/// Extensions that promise a format which nothing here writes.
const FOREIGN: &str = "arrow avro bmp cbh cbv db doc docx duckdb feather gif h5 jpeg jpg json npy npz ods \
    odt orc pdf pickle pkl png rtf si4 si5 sql sqlite svgz tex webp xls xlsx xml yaml yml";

impl Format {
    /// Every format.
    pub const ALL: &[Format] = {
        use Format::*;
        &[Csv, Tsv, Jsonl, Epd, Parquet, Pgn, Html, Svg, Text, Binary]
    };

    /// The name in lower case, which `Display` gives and `FromStr` reads.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The name and its other spellings. For all but text and binary data they are the extensions.
    #[must_use]
    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Csv => &["csv"],
            Self::Tsv => &["tsv", "tab"],
            Self::Jsonl => &["jsonl", "ndjson"],
            Self::Epd => &["epd"],
            Self::Parquet => &["parquet", "pq"],
            Self::Pgn => &["pgn"],
            Self::Html => &["html", "htm"],
            Self::Svg => &["svg"],
            Self::Text => &["text"],
            Self::Binary => &["binary"],
        }
    }

    fn description(self) -> String {
        match self {
            Self::Text => "plain text (.txt)".to_owned(),
            Self::Binary => "binary data (.bin)".to_owned(),
            Self::Jsonl => "JSON Lines (.jsonl)".to_owned(),
            Self::Parquet => "Parquet (.parquet)".to_owned(),
            _ => format!("{} (.{self})", self.name().to_uppercase()),
        }
    }

    /// The format of an output: the one that the extension of `path` names, or else the one that
    /// is `asked` for, or else the first that is `writable`. A compression's extension is passed over.
    ///
    /// # Errors
    /// The extension names a format that is not writable, or is not the one asked for.
    pub fn choose(
        path: Option<&Path>,
        asked: Option<Format>,
        writable: &[Format],
    ) -> io::Result<Format> {
        let usual = asked.or(writable.first().copied()).unwrap_or(Self::Text);
        let Some(path) = path else { return Ok(usual) };
        let extension = extension(&content_name(path));
        let possible = if asked.is_some() { asked.as_slice() } else { writable };
        match Self::of_extension(&extension) {
            Some(format) if possible.contains(&format) => Ok(format),
            // Spark and others give JSON Lines this name, so one who asks for both means it.
            None if extension == "json" && asked == Some(Self::Jsonl) => Ok(usual),
            None if !is_foreign(&extension) => Ok(usual),
            _ => {
                let formats: Vec<_> = possible.iter().map(|it| it.description()).collect();
                let formats = formats.join(" or ");
                let cause =
                    format!("this output is {formats}, not .{extension}; choose another name");
                Err(named(path, &io::Error::new(io::ErrorKind::InvalidInput, cause)))
            }
        }
    }

    fn of_extension(extension: &str) -> Option<Format> {
        extension.parse().ok().filter(|format| !matches!(format, Self::Text | Self::Binary))
    }

    /// Whether the extension of `path` promises a format or an archive, be it one of ours or not.
    #[must_use]
    pub fn is_promised_by(path: &Path) -> bool {
        let extension = extension(path);
        Format::of_extension(&extension).is_some() || is_foreign(&extension) || names_archive(path)
    }
}

fn is_foreign(extension: &str) -> bool {
    FOREIGN.split_whitespace().any(|foreign| foreign == extension)
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Format, ParseValueError> {
        let name = text.trim().to_ascii_lowercase();
        let found = Format::ALL.iter().find(|format| format.names().contains(&&*name));
        found.copied().ok_or(ParseValueError::expected("a format, such as csv, jsonl or parquet"))
    }
}

/// Extensions of archives that we can neither read nor write.
const UNSUPPORTED: [&str; 10] = ["xz", "lzma", "lz", "lz4", "br", "7z", "rar", "tar", "tgz", "txz"];

/// In lower case, and empty if there is none.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether the name is that of an archive, in a format that we can write or not.
pub(super) fn names_archive(path: &Path) -> bool {
    is_compressed(path) || UNSUPPORTED.contains(&&*extension(path))
}

/// The compression that a file's extension names.
pub(super) fn compression(path: &Path) -> Option<Archive> {
    match &*extension(path) {
        "zst" | "zstd" => Some(Archive::Zstd),
        "gz" | "gzip" => Some(Archive::Gzip),
        "bz2" => Some(Archive::Bzip2),
        "zip" => Some(Archive::Zip),
        _ => None,
    }
}

/// Whether an [`Output`](super::Output) of this name is compressed.
#[must_use]
pub fn is_compressed(path: &Path) -> bool {
    compression(path).is_some()
}

/// Refuses a name such as `games.xz` or `games.tar.gz`.
pub(super) fn require_supported(path: &Path) -> io::Result<()> {
    if UNSUPPORTED.contains(&&*extension(&content_name(path))) {
        return Err(io::Error::other("only .zst, .gz, .bz2 and .zip can be written"));
    }
    Ok(())
}

/// The name without the extension of its compression: `a.csv` for `a.csv.gz`.
pub(super) fn content_name(path: &Path) -> PathBuf {
    if is_compressed(path) { path.with_extension("") } else { path.to_owned() }
}
