//! Rows as Parquet, one row group at a time.

use std::{
    io::{self, Write},
    mem,
    ops::Range,
};

use parquet::{
    arrow::ArrowWriter,
    basic::Compression,
    file::properties::{EnabledStatistics, WriterProperties},
};

use crate::analysis::table::{Batch, arrow};

/// Rows come a game at a time, and are gathered up to this size before they are encoded.
const PENDING_BYTES: usize = 1 << 20;
/// A row group ends at this size, or else at the crate's million rows.
const GROUP_BYTES: usize = 64 << 20;

pub(super) struct Encoder {
    /// It writes to memory, since it would want an output that is `Send`, and hide its errors' kinds.
    writer: ArrowWriter<Vec<u8>>,
    pending: Batch,
    pending_bytes: usize,
}

impl Encoder {
    pub(super) fn new(shape: &Batch) -> io::Result<Encoder> {
        // An index of the pages would stay in memory until the end.
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .build();
        let schema = arrow::schema(&shape.columns);
        let writer = ArrowWriter::try_new(Vec::new(), schema, Some(properties))?;
        Ok(Encoder { writer, pending: shape.clone(), pending_bytes: 0 })
    }

    pub(super) fn write(
        &mut self,
        batch: &Batch,
        rows: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for run in batch.runs(rows) {
            self.pending.rows += run.len();
            self.pending_bytes += run.len() * size_of::<u32>();
            for (column, copy) in batch.columns.iter().zip(&mut self.pending.columns) {
                for value in column.places_of(run.clone()).map(|place| column.stored(place)) {
                    self.pending_bytes += value.size();
                    copy.push(value);
                }
                copy.run_ends.iter_mut().for_each(|ends| ends.push(self.pending.rows));
            }
            if self.pending_bytes >= PENDING_BYTES {
                self.encode(out)?;
            }
        }
        Ok(())
    }

    fn encode(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let empty = self.pending.without_rows();
        self.pending_bytes = 0;
        for records in mem::replace(&mut self.pending, empty).into_arrow() {
            self.writer.write(&records.map_err(io::Error::other)?)?;
            if self.writer.memory_size() >= GROUP_BYTES {
                self.writer.flush()?;
            }
            out.write_all(&mem::take(self.writer.inner_mut()))?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.encode(out)?;
        out.write_all(&self.writer.into_inner()?)
    }
}
