//! The least and the greatest value of a leaf in a row group, by which readers skip groups.

use super::{
    schema::Physical,
    thrift::Thrift::{self, Absent, Binary, Bool, I64, Struct},
};

/// The bounds stay in memory until the file ends, so longer ones are left out.
const LONGEST: usize = 128;

#[derive(Default)]
pub(super) struct Bounds(Option<[Vec<u8>; 2]>);

impl Bounds {
    /// Takes in what [`Items::write_plain`](super::values::Items::write_plain) wrote.
    pub(super) fn widen(&mut self, physical: Physical, mut plain: &[u8]) {
        let is_less = |a: &[u8], b: &[u8]| match physical {
            Physical::Int32 => i32::from_le_bytes(array(a)) < i32::from_le_bytes(array(b)),
            Physical::Int64 => i64::from_le_bytes(array(a)) < i64::from_le_bytes(array(b)),
            Physical::Double => float(a).total_cmp(&float(b)).is_lt(),
            _ => a < b,
        };
        while !plain.is_empty() {
            let (start, length) = match physical {
                Physical::Boolean => (0, 1),
                Physical::Int32 => (0, 4),
                Physical::ByteArray => (4, u32::from_le_bytes(array(plain)) as usize),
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

    pub(super) fn statistics(&self, physical: Physical, nulls: usize) -> Thrift {
        let both = self.0.as_ref().filter(|both| both.iter().all(|it| it.len() <= LONGEST));
        let [least, greatest] = [0, 1].map(|end| both.map_or(Absent, |it| Binary(it[end].clone())));
        // Older readers have fields of their own, which they compare as signed numbers.
        let is_signed = matches!(physical, Physical::Int32 | Physical::Int64);
        let older = |bound: &Thrift| if is_signed { bound.clone() } else { Absent };
        Struct(vec![
            (1, older(&greatest)),
            (2, older(&least)),
            (3, I64(nulls)),
            (5, greatest),
            (6, least),
            (7, Bool(both.is_some())), // Each bound is exact.
            (8, Bool(both.is_some())),
            (9, if physical == Physical::Double { I64(0) } else { Absent }), // There is no NaN.
        ])
    }
}

fn float(bytes: &[u8]) -> f64 {
    f64::from_le_bytes(array(bytes))
}

fn array<const LENGTH: usize>(bytes: &[u8]) -> [u8; LENGTH] {
    *bytes.first_chunk().expect("the value is whole")
}
