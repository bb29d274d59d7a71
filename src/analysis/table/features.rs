//! Columns of single positions, which belong to no game.

use super::{
    Batch, Column, ColumnError, Per, Value,
    column::ColumnType,
    fill::push_position,
    source::{OfMove, OfPosition, Source},
};
use crate::{
    Bitboard, Board, Color, Position, Role,
    text::{excerpt, nearest},
};

type Men = fn(&Board, Color) -> Bitboard;

/// The columns of a [`Table`](super::Table) that one position decides.
const SHARED: [&str; 8] =
    ["color", "check", "legal_moves", "material", "phase", "fen", "hash", "packed"];
/// So many of those are usual. The others only name the position.
const USUAL: usize = 5;

/// What is counted for each side, under a name that starts with `white_` or `black_`.
const COUNTS: [(&str, Men); 8] = [
    ("pawns", |board, side| board.pieces(side, Role::Pawn)),
    ("knights", |board, side| board.pieces(side, Role::Knight)),
    ("bishops", |board, side| board.pieces(side, Role::Bishop)),
    ("rooks", |board, side| board.pieces(side, Role::Rook)),
    ("queens", |board, side| board.pieces(side, Role::Queen)),
    ("passed_pawns", Board::passed_pawns),
    ("isolated_pawns", Board::isolated_pawns),
    ("doubled_pawns", Board::doubled_pawns),
];

#[derive(Clone, Copy, Debug)]
enum Feature {
    Position(OfPosition),
    Turn,
    Check,
    LegalMoves,
    Count(Color, Men),
}

/// A choice of columns, which turns positions into the rows of a [`Batch`]. Threads can share it.
///
/// `color`, `check` and `legal_moves` are of the side to move. `material`, `phase`, `fen`, `hash`
/// and `packed` are as in a [`Table`](super::Table). `white_` or `black_` before `pawns`, `knights`,
/// `bishops`, `rooks`, `queens`, `passed_pawns`, `isolated_pawns` or `doubled_pawns` counts those.
///
/// ```
/// use tabiya::{Position, analysis::{Features, Value}};
///
/// let batch = Features::new(["legal_moves", "black_rooks"])?.batch(&[Some(Position::default())]);
/// assert!(batch.columns().iter().map(|it| it.get(0)).eq([20, 2].map(Value::Integer)));
/// # Ok::<(), tabiya::analysis::ColumnError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Features(Vec<(Feature, Column)>);

impl Features {
    /// These columns, in this order.
    ///
    /// # Errors
    /// A column does not exist, or is named twice.
    pub fn new(
        columns: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Features, ColumnError> {
        let (all, mut chosen) = (Features::all().0, Vec::<(Feature, Column)>::new());
        for name in columns {
            let name = name.as_ref().trim();
            let is_named =
                |(_, column): &&(Feature, Column)| column.name().eq_ignore_ascii_case(name);
            if chosen.iter().any(|it| is_named(&it)) {
                return Err(ColumnError::Repeated(name.to_owned()));
            }
            chosen.push(all.iter().find(is_named).cloned().ok_or_else(|| {
                let nearest = nearest(name, all.iter().map(|(_, column)| column.name()));
                ColumnError::NoFeature {
                    name: excerpt(name),
                    nearest: nearest.unwrap_or_default().into(),
                }
            })?);
        }
        Ok(Features(chosen))
    }

    fn all() -> Features {
        let shared = SHARED.into_iter().filter_map(|name| {
            let source = Source::named(name, Per::Move).ok()?;
            let feature = match source {
                Source::After(fact) => Feature::Position(fact),
                Source::Move(OfMove::Color) => Feature::Turn,
                Source::Move(OfMove::Check) => Feature::Check,
                _ => Feature::LegalMoves,
            };
            Some((feature, Column::new(name.into(), source.kind())))
        });
        let counts = COUNTS.into_iter().flat_map(|(name, men)| {
            Color::ALL.map(|side| {
                let column = Column::new(format!("{side}_{name}").into(), ColumnType::Integer);
                (Feature::Count(side, men), column)
            })
        });
        Features(shared.chain(counts).collect())
    }

    /// A row for each position, and one of nulls for each that is missing.
    #[must_use]
    pub fn batch(&self, positions: &[Option<Position>]) -> Batch {
        let filled = |(feature, empty): &(Feature, Column)| {
            let mut column = empty.clone();
            for position in positions {
                match position {
                    Some(position) => feature.push(&mut column, position),
                    None => column.push(Value::Null),
                }
            }
            column
        };
        Batch { columns: self.0.iter().map(filled).collect(), rows: positions.len(), games: 0 }
    }
}

/// Every column but `fen`, `hash` and `packed`.
impl Default for Features {
    fn default() -> Features {
        let mut usual = Features::all();
        usual.0.drain(USUAL..SHARED.len());
        usual
    }
}

impl Feature {
    fn push(self, column: &mut Column, position: &Position) {
        match self {
            Feature::Position(fact) => push_position(column, fact, position),
            Feature::Turn => column.push_display(Some(position.turn())),
            Feature::Check => column.push(Value::Boolean(position.is_check())),
            Feature::LegalMoves => column.push(Value::integer(Some(position.count_legal_moves()))),
            Feature::Count(side, men) => {
                column.push(Value::integer(Some(men(position.board(), side).count())));
            }
        }
    }
}
