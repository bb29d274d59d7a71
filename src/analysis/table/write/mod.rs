//! Writes batches as CSV, TSV, JSON Lines, EPD or Parquet.

mod cell;
mod epd;
mod lines;
#[cfg(feature = "parquet")]
mod parquet;

use std::{
    fmt,
    io::{self, Write},
    ops::Range,
};

use self::{cell::Syntax, lines::Lines};
use super::{Batch, ColumnError, Per, Table};
pub use crate::toolkit::Format;

impl Format {
    /// A table that this format can write, of `columns` or, if there are none, of the
    /// [usual ones](Per::usual_columns). EPD usually has the position alone, and always has it.
    /// It cannot name a variant, so its table takes only standard chess and Chess960.
    ///
    /// # Errors
    /// As for [`Table::new`].
    pub fn table(self, per: Per, columns: &[impl AsRef<str>]) -> Result<Table, ColumnError> {
        let mut names: Vec<&str> = columns.iter().map(|name| name.as_ref().trim()).collect();
        let is_position =
            |name: &&str| epd::POSITIONS.iter().any(|it| it.eq_ignore_ascii_case(name));
        if self == Format::Epd && !names.iter().any(is_position) {
            names.push("fen");
        }
        let table = if names.is_empty() { Table::usual(per) } else { Table::new(per, names)? };
        Ok(Table { is_standard_only: self == Format::Epd, ..table })
    }

    /// Writes one batch as a whole file.
    ///
    /// Users' text stays text: except in Parquet, control characters become spaces, and in CSV
    /// and TSV a cell that a spreadsheet would compute gets a leading `'`.
    ///
    /// ```
    /// use tabiya::{analysis::{Format, Per, Table}, pgn::Reader};
    ///
    /// let table = Table::new(Per::Game, ["WhiteElo", "san"])?;
    /// let (mut batch, mut text) = (table.batch(), Vec::new());
    /// table.append(&mut batch, &Reader::new(&b"1. e4 e5 *"[..]).next_game()?.unwrap())?;
    /// Format::Jsonl.write(&batch, &mut text)?;
    /// assert_eq!(text, b"{\"WhiteElo\":null,\"san\":[\"e4\",\"e5\"]}\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Writer::new`] and [`Writer::write`].
    pub fn write(self, batch: &Batch, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = Writer::new(self, batch, out)?;
        writer.write(batch, 0..batch.len())?;
        writer.finish()
    }
}

/// Writes the rows of many batches as one file, in memory that does not grow with their number.
///
/// It never flushes its output, which should be buffered.
///
/// ```
/// use tabiya::{analysis::{Format, Per, Table, Writer}, pgn::Reader};
///
/// let (table, mut csv) = (Table::new(Per::Game, ["eco", "plies"])?, Vec::new());
/// let mut writer = Writer::new(Format::Csv, &table.batch(), &mut csv)?;
/// let mut games = Reader::new(&b"1. e4 c5 *\n\n1. c4 *"[..]);
/// while let Some(game) = games.next_game()? {
///     let mut batch = table.batch();
///     let rows = table.append(&mut batch, &game)?;
///     writer.write(&batch, rows)?;
/// }
/// writer.finish()?;
/// assert_eq!(csv, b"eco,plies\nB20,2\nA10,1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<'a> {
    out: &'a mut dyn Write,
    /// The columns, without rows.
    shape: Batch,
    encoder: Encoder,
}

enum Encoder {
    Lines(Lines),
    Epd,
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::Encoder>),
}

impl<'a> Writer<'a> {
    /// Starts a file with the columns of `batch`, but not its rows.
    ///
    /// # Errors
    /// `out` fails, the format holds no table, or it is Parquet and that feature is off.
    pub fn new(format: Format, batch: &Batch, out: &'a mut dyn Write) -> io::Result<Writer<'a>> {
        let shape = batch.without_rows();
        let mut lines = |syntax| Lines::start(syntax, &shape, out).map(Encoder::Lines);
        let encoder = match format {
            Format::Csv => lines(Syntax::Separated(b','))?,
            Format::Tsv => lines(Syntax::Separated(b'\t'))?,
            Format::Jsonl => lines(Syntax::Json)?,
            Format::Epd => Encoder::Epd,
            #[cfg(feature = "parquet")]
            Format::Parquet => Encoder::Parquet(Box::new(parquet::Encoder::new(&shape)?)),
            #[cfg(not(feature = "parquet"))]
            Format::Parquet => {
                let cause = "this build cannot write Parquet; build it with the feature `parquet`";
                return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
            }
            _ => return Err(io::Error::other(format!("a table cannot be written as {format}"))),
        };
        Ok(Writer { out, shape, encoder })
    }

    /// Writes some of a batch's rows.
    ///
    /// # Errors
    /// The output fails, the batch has other columns than the first, or the format is EPD and there
    /// is neither `fen` nor `fen_before`.
    pub fn write(&mut self, batch: &Batch, rows: Range<usize>) -> io::Result<()> {
        if !batch.has_columns_of(&self.shape.columns) {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "the batch is of another table",
            ));
        }
        let rows = rows.start..rows.end.min(batch.len());
        match &mut self.encoder {
            Encoder::Lines(lines) => lines.write(batch, rows, self.out),
            Encoder::Epd => epd::write(&batch.columns, rows, self.out),
            #[cfg(feature = "parquet")]
            Encoder::Parquet(parquet) => parquet.write(batch, rows, self.out),
        }
    }

    /// Writes what is left. A Parquet file cannot be read without it.
    ///
    /// # Errors
    /// The output fails.
    pub fn finish(self) -> io::Result<()> {
        match self.encoder {
            Encoder::Lines(_) | Encoder::Epd => Ok(()),
            #[cfg(feature = "parquet")]
            Encoder::Parquet(parquet) => parquet.finish(self.out),
        }
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("shape", &self.shape).finish_non_exhaustive()
    }
}
