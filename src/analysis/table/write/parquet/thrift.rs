//! Thrift's compact protocol, in which Parquet has its headers and its footer.

use super::hybrid::varint;

/// A value. No number that we write is negative.
#[derive(Clone)]
pub(super) enum Thrift {
    /// An optional field that is left out.
    Absent,
    Bool(bool),
    I32(usize),
    I64(usize),
    Binary(Vec<u8>),
    List(Vec<Thrift>),
    /// The fields with their numbers, which rise by less than 16.
    Struct(Vec<(u8, Thrift)>),
}

impl Thrift {
    /// A union whose member of this number is set, and has no fields.
    pub(super) fn choice(number: u8) -> Thrift {
        Thrift::Struct(vec![(number, Thrift::Struct(Vec::new()))])
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        match self {
            // A field's header has the truth.
            Thrift::Absent | Thrift::Bool(_) => {}
            Thrift::I32(number) | Thrift::I64(number) => varint(number << 1, out),
            Thrift::Binary(bytes) => {
                varint(bytes.len(), out);
                out.extend(bytes);
            }
            Thrift::List(items) => {
                // Only a list of structs is ever empty.
                let kind = items.first().unwrap_or(&Thrift::Struct(Vec::new())).kind();
                out.push((items.len().min(15) as u8) << 4 | kind);
                if items.len() >= 15 {
                    varint(items.len(), out);
                }
                items.iter().for_each(|item| item.write(out));
            }
            Thrift::Struct(fields) => {
                let mut last = 0;
                for (number, value) in fields.iter().filter(|it| !matches!(it.1, Thrift::Absent)) {
                    out.push((number - last) << 4 | value.kind());
                    value.write(out);
                    last = *number;
                }
                out.push(0);
            }
        }
    }

    fn kind(&self) -> u8 {
        match self {
            Thrift::Absent => 0,
            Thrift::Bool(true) => 1,
            Thrift::Bool(false) => 2,
            Thrift::I32(_) => 5,
            Thrift::I64(_) => 6,
            Thrift::Binary(_) => 8,
            Thrift::List(_) => 9,
            Thrift::Struct(_) => 12,
        }
    }
}
