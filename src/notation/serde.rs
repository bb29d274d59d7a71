//! Positions and moves for serde, as the strings that people and other programs know.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::fen;
use crate::{
    Board, CastlingStyle, Color, Epd, File, Move, Piece, Position, Rank, Role, San, Score, Setup,
    Square, UciMove,
    rules::{MoveKind, coordinates},
    text::excerpt,
};

/// Stores a type as its `Display` text, and reads that with `FromStr` or with a function.
macro_rules! as_text {
    ($name:ty = $read:expr) => {
        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(&String::deserialize(deserializer)?).map_err(::serde::de::Error::custom)
            }
        }
    };
    ($($name:ty),*) => {$($crate::notation::serde::as_text!($name = str::parse::<$name>);)*};
}
pub(crate) use as_text;

as_text!(San, UciMove, Square, File, Rank, Color, Role, Piece, Board, Score);
// A stored FEN has no stale right, and 0.2 stored Chess960 rights as `KQkq`.
as_text!(Position = |text| Position::from_fen(text, CastlingStyle::Chess960));
as_text!(Setup = |text| fen::read(text, Some(CastlingStyle::Chess960)).map(|(setup, _)| setup));
as_text!(Epd = |text| Epd::read(text, Some(CastlingStyle::Chess960)));

/// Coordinates after a mark for what they leave open: `Ng1f3`, `Pe7e8q`, `O-O e1g1`, `e.p. e5d6`.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let route = coordinates(self.from(), self.to(), self.promotion()).to_str();
        match MARKS.iter().find(|(_, kind)| self.is(*kind)) {
            Some((mark, _)) => serializer.collect_str(&format_args!("{mark}{route}")),
            None => serializer.collect_str(&format_args!("{}{route}", self.role().char())),
        }
    }
}

/// Whether the move is legal in a position is for [`Position::play`] to say.
impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        let text = String::deserialize(deserializer)?;
        read_move(&text).ok_or_else(|| {
            D::Error::custom(format_args!(
                "{:?} is not a move such as Pe2e4; plain coordinates are a UciMove",
                excerpt(&text)
            ))
        })
    }
}

const MARKS: [(&str, MoveKind); 3] = [
    ("O-O ", MoveKind::CastleKingside),
    ("O-O-O ", MoveKind::CastleQueenside),
    ("e.p. ", MoveKind::EnPassant),
];

fn read_move(text: &str) -> Option<Move> {
    let marked = MARKS.iter().find_map(|&(mark, kind)| Some((kind, text.strip_prefix(mark)?)));
    let lettered =
        || Some((MoveKind::plain(Role::from_char(text.chars().next()?)?), text.get(1..)?));
    let (kind, coordinates) = marked.or_else(lettered)?;
    let UciMove { from, to, promotion } = coordinates.parse().ok()?;
    let kind = match (kind, promotion) {
        (MoveKind::Pawn, Some(role)) => MoveKind::promotion(role)?,
        (MoveKind::Pawn, None) if from.distance(to) == 2 => MoveKind::DoubleStep,
        (kind, None) => kind,
        (_, Some(_)) => return None,
    };
    Some(Move::new(kind, from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_and_every_kind_of_move_survive_json() {
        let position: Position = "r3k3/1P6/8/3pP3/8/2N5/6PQ/R1B1K2R w Kq d6 0 9".parse().unwrap();
        let castles: Position = "4k3/8/8/8/8/8/8/1RK4R w HB - 0 1".parse().unwrap();
        for position in [position, castles] {
            let stored = (position, position.legal_moves().to_vec());
            let json = serde_json::to_string(&stored).unwrap();
            assert_eq!(serde_json::from_str::<(Position, Vec<Move>)>(&json).unwrap(), stored);
        }
        let texts = ["exd6", "O-O", "bxa8=N", "Nb5"].map(|text| position.parse_move(text).unwrap());
        assert_eq!(
            serde_json::to_string(&texts).unwrap(),
            r#"["e.p. e5d6","O-O e1g1","Pb7a8n","Nc3b5"]"#
        );
    }

    #[test]
    fn bad_text_is_refused_with_its_cause() {
        let error = serde_json::from_str::<Position>(r#""8/8/8/8/8/8/8/K7 w - -""#).unwrap_err();
        assert!(error.to_string().starts_with("black has no king"));
        assert!(serde_json::from_str::<Move>(r#""Ng1f3q""#).is_err());
    }
}
