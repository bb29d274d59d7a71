//! The least and the greatest value of a leaf in a row group, by which readers skip groups.

use parquet::{
    basic::Type as Physical,
    file::statistics::{Statistics, ValueStatistics},
    schema::types::ColumnDescriptor,
};

/// The bounds stay in memory until the file ends, so longer ones are left out.
const LONGEST: usize = 128;

#[derive(Default)]
pub(super) struct Bounds(Option<[Vec<u8>; 2]>);

impl Bounds {
    /// Takes in what [`Items::write_plain`](super::values::Items::write_plain) wrote.
    pub(super) fn widen(&mut self, physical: Physical, mut plain: &[u8]) {
        let is_less = |a: &[u8], b: &[u8]| match physical {
            Physical::INT32 => i32::from_le_bytes(array(a)) < i32::from_le_bytes(array(b)),
            Physical::INT64 => i64::from_le_bytes(array(a)) < i64::from_le_bytes(array(b)),
            Physical::DOUBLE => float(a).total_cmp(&float(b)).is_lt(),
            _ => a < b,
        };
        while !plain.is_empty() {
            let (start, length) = match physical {
                Physical::BOOLEAN => (0, 1),
                Physical::INT32 => (0, 4),
                Physical::BYTE_ARRAY => (4, u32::from_le_bytes(array(plain)) as usize),
                _ => (0, 8),
            };
            let value;
            (value, plain) = plain[start..].split_at(length);
            let [least, greatest] = self.0.get_or_insert_with(|| [value.into(), value.into()]);
            if is_less(value, least) {
                value.clone_into(least);
            } else if is_less(greatest, value) {
                value.clone_into(greatest);
            }
        }
    }

    pub(super) fn statistics(&self, leaf: &ColumnDescriptor, nulls: u64) -> Statistics {
        match leaf.physical_type() {
            Physical::BOOLEAN => self.typed(leaf, nulls, |it| it == [1]).into(),
            Physical::INT32 => self.typed(leaf, nulls, |it| i32::from_le_bytes(array(it))).into(),
            Physical::INT64 => self.typed(leaf, nulls, |it| i64::from_le_bytes(array(it))).into(),
            Physical::DOUBLE => self.typed(leaf, nulls, float).with_nan_count(Some(0)).into(),
            _ => Statistics::ByteArray(self.typed(leaf, nulls, |it| it.to_vec().into())),
        }
    }

    fn typed<T>(
        &self,
        leaf: &ColumnDescriptor,
        nulls: u64,
        read: fn(&[u8]) -> T,
    ) -> ValueStatistics<T> {
        let both = self.0.as_ref().filter(|both| both.iter().all(|it| it.len() <= LONGEST));
        let [least, greatest] = [0, 1].map(|end| both.map(|both| read(&both[end])));
        ValueStatistics::new(least, greatest, None, Some(nulls), false)
            .with_backwards_compatible_min_max(leaf.sort_order().is_signed())
    }
}

fn float(bytes: &[u8]) -> f64 {
    f64::from_le_bytes(array(bytes))
}

fn array<const LENGTH: usize>(bytes: &[u8]) -> [u8; LENGTH] {
    *bytes.first_chunk().expect("the value is whole")
}
