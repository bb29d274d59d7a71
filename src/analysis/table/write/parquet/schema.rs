//! The columns' types as the footer lists them, with lists and maps in the standard three levels.

use super::thrift::Thrift::{self, Absent, Binary, I32, Struct};
use crate::analysis::table::{Column, column::Values};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Physical {
    Boolean = 0,
    Int32 = 1,
    Int64 = 2,
    Double = 5,
    ByteArray = 6,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Repetition {
    Required = 0,
    Optional = 1,
    Repeated = 2,
}

/// A `LogicalType`, and the `ConvertedType` that older readers take for it.
type Meaning = (u8, usize);
const STRING: Meaning = (1, 0);
const MAP: Meaning = (2, 1);
const LIST: Meaning = (3, 3);
const DATE: Meaning = (6, 6);

/// What a leaf of the schema holds.
#[derive(Clone)]
pub(super) struct Descriptor {
    /// The names from the column's down to its own.
    pub(super) path: Vec<Thrift>,
    pub(super) physical: Physical,
    /// Whether its bytes are no text.
    pub(super) is_binary: bool,
    /// The highest levels.
    pub(super) definition: u16,
    pub(super) repetition: u16,
}

pub(super) struct Schema {
    /// Each `SchemaElement`, depth first.
    pub(super) elements: Vec<Thrift>,
    pub(super) leaves: Vec<Descriptor>,
}

impl Schema {
    pub(super) fn of(columns: &[Column]) -> Schema {
        let root = Struct(vec![(4, Binary("schema".into())), (5, I32(columns.len()))]);
        let mut schema = Schema { elements: vec![root], leaves: Vec::new() };
        columns.iter().for_each(|column| schema.add(column));
        schema
    }

    fn add(&mut self, column: &Column) {
        use Repetition::{Optional, Required};
        let name = column.name();
        let (physical, meaning) = match column.values {
            Values::Integer(_) => (Physical::Int64, None),
            Values::Float(_) => (Physical::Double, None),
            Values::Boolean(_) => (Physical::Boolean, None),
            Values::Date(_) => (Physical::Int32, Some(DATE)),
            Values::Text(_) => (Physical::ByteArray, Some(STRING)),
            Values::Bytes { .. } => (Physical::ByteArray, None),
            Values::List { .. } => return self.nest([name, "list"], LIST, &[("item", Optional)]),
            Values::Pairs { .. } => {
                return self.nest(
                    [name, "entries"],
                    MAP,
                    &[("key", Required), ("value", Optional)],
                );
            }
        };
        self.element(name, Optional, Some(physical), 0, meaning);
        let (path, is_binary) =
            (vec![Binary(name.into())], matches!(column.values, Values::Bytes { .. }));
        self.leaves.push(Descriptor { path, physical, is_binary, definition: 1, repetition: 0 });
    }

    fn nest(&mut self, groups: [&str; 2], meaning: Meaning, texts: &[(&str, Repetition)]) {
        self.element(groups[0], Repetition::Optional, None, 1, Some(meaning));
        self.element(groups[1], Repetition::Repeated, None, texts.len(), None);
        for &(name, repetition) in texts {
            self.element(name, repetition, Some(Physical::ByteArray), 0, Some(STRING));
            self.leaves.push(Descriptor {
                path: [groups[0], groups[1], name].map(|it| Binary(it.into())).into(),
                physical: Physical::ByteArray,
                is_binary: false,
                definition: 2 + u16::from(repetition == Repetition::Optional),
                repetition: 1,
            });
        }
    }

    fn element(
        &mut self,
        name: &str,
        repetition: Repetition,
        physical: Option<Physical>,
        children: usize,
        meaning: Option<Meaning>,
    ) {
        self.elements.push(Struct(vec![
            (1, physical.map_or(Absent, |it| I32(it as usize))),
            (3, I32(repetition as usize)),
            (4, Binary(name.into())),
            (5, if children > 0 { I32(children) } else { Absent }),
            (6, meaning.map_or(Absent, |(_, converted)| I32(converted))),
            (10, meaning.map_or(Absent, |(logical, _)| Thrift::choice(logical))),
        ]));
    }
}
