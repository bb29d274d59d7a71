//! The extension of an output's name is obeyed or refused.

use std::{fmt, io, path::Path};

use super::compression::{content_name, extension, names_archive};
use crate::toolkit::paths::named;

/// What an output holds.
///
/// ```
/// use tabiya::toolkit::FileFormat::{self, Csv, Jsonl};
///
/// let choose = |name: &str, asked| FileFormat::choose(Some(name.as_ref()), asked, &[Jsonl, Csv]);
/// assert_eq!(choose("moves.csv.gz", None)?, Csv);
/// assert_eq!(choose("moves.txt", None)?, Jsonl);
/// assert!(choose("moves.html", None).is_err());
/// assert!(choose("moves.csv", Some(Jsonl)).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileFormat {
    /// Text for people, which no extension asks for.
    Text,
    /// Bytes for a program, such as a book or a network, which no extension asks for.
    Binary,
    /// `.pgn`
    Pgn,
    /// `.epd`
    Epd,
    /// `.csv`
    Csv,
    /// `.tsv` or `.tab`
    Tsv,
    /// `.json`
    Json,
    /// `.jsonl` or `.ndjson`
    Jsonl,
    /// `.html` or `.htm`
    Html,
    /// `.svg`
    Svg,
    /// `.parquet` or `.pq`
    Parquet,
}

/// Extensions that promise a format which nothing here writes.
const FOREIGN: &str = "arrow avro bmp cbh cbv db doc docx duckdb feather gif h5 jpeg jpg npy npz ods \
    odt orc pdf pickle pkl png rtf si4 si5 sql sqlite svgz tex webp xls xlsx xml yaml yml";

impl FileFormat {
    /// The format of an output: the one that the extension of `path` names, or else the one that
    /// is `asked` for, or else the first that is `writable`. A compression's extension is passed over.
    ///
    /// # Errors
    /// The extension names a format that is not writable, or is not the one asked for.
    pub fn choose(
        path: Option<&Path>,
        asked: Option<FileFormat>,
        writable: &[FileFormat],
    ) -> io::Result<FileFormat> {
        let usual = asked.or(writable.first().copied()).unwrap_or(Self::Text);
        let Some(path) = path else { return Ok(usual) };
        let extension = extension(&content_name(path));
        let possible = if asked.is_some() { asked.as_slice() } else { writable };
        match Self::of_extension(&extension) {
            Some(format) if possible.contains(&format) => Ok(format),
            // Spark and others give JSON Lines this name, so one who asks for both means it.
            Some(Self::Json) if asked == Some(Self::Jsonl) => Ok(usual),
            None if !is_foreign(&extension) => Ok(usual),
            _ => {
                let formats: Vec<_> = possible.iter().map(ToString::to_string).collect();
                let formats = formats.join(" or ");
                let cause =
                    format!("this output is {formats}, not .{extension}; choose another name");
                Err(named(path, &io::Error::new(io::ErrorKind::InvalidInput, cause)))
            }
        }
    }

    fn of_extension(extension: &str) -> Option<FileFormat> {
        Some(match extension {
            "pgn" => Self::Pgn,
            "epd" => Self::Epd,
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "json" => Self::Json,
            "jsonl" | "ndjson" => Self::Jsonl,
            "html" | "htm" => Self::Html,
            "svg" => Self::Svg,
            "parquet" | "pq" => Self::Parquet,
            _ => return None,
        })
    }
}

fn is_foreign(extension: &str) -> bool {
    FOREIGN.split_whitespace().any(|foreign| foreign == extension)
}

/// Whether the extension promises a format or an archive.
pub(crate) fn names_format(path: &Path) -> bool {
    let extension = extension(path);
    FileFormat::of_extension(&extension).is_some() || is_foreign(&extension) || names_archive(path)
}

/// The name of the format, with its usual extension: `CSV (.csv)`.
impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Text => "plain text (.txt)",
            Self::Binary => "binary data (.bin)",
            Self::Pgn => "PGN (.pgn)",
            Self::Epd => "EPD (.epd)",
            Self::Csv => "CSV (.csv)",
            Self::Tsv => "TSV (.tsv)",
            Self::Json => "JSON (.json)",
            Self::Jsonl => "JSON Lines (.jsonl)",
            Self::Html => "HTML (.html)",
            Self::Svg => "SVG (.svg)",
            Self::Parquet => "Parquet (.parquet)",
        })
    }
}
