//! The sample format: one self-delimiting record for each game. `docs/training.md` has the layout.

use nom::{
    IResult, Parser,
    bytes::complete::tag,
    combinator::verify,
    multi::count,
    number::complete::{le_i16, le_u16, le_u32, u8 as byte},
};

use crate::{CastlingStyle, Color, Game, Move, Position, Role, Square, UciMove};

const MAGIC: &[u8] = b"TBG";
const VERSION: u8 = 1;
/// Stands for the score of a move that no search chose.
const UNSCORED: i16 = i16::MIN;

/// Which game of which run this is. It decides the game's random opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GameId {
    pub(super) seed: u32,
    pub(super) index: u32,
}

impl GameId {
    pub(super) fn bits(self) -> u64 {
        u64::from(self.seed) << 32 | u64::from(self.index)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Record {
    pub(super) id: GameId,
    /// The Chess960 number of the starting position.
    pub(super) start: u16,
    pub(super) winner: Option<Color>,
    /// Each move, with the search's score of the position before it, for the side to move.
    pub(super) plies: Vec<(UciMove, Option<i16>)>,
}

impl Record {
    /// `scores` belong to the last moves of `game`.
    pub(super) fn new(
        id: GameId,
        start: u16,
        game: &Game,
        scores: &[i16],
        winner: Option<Color>,
    ) -> Record {
        let unscored = std::iter::repeat_n(None, game.moves().len() - scores.len());
        let moves = game
            .positions()
            .iter()
            .zip(game.moves())
            .map(|(position, &mv)| position.uci(mv, CastlingStyle::Chess960));
        Record {
            id,
            start,
            winner,
            plies: moves.zip(unscored.chain(scores.iter().copied().map(Some))).collect(),
        }
    }

    /// 0 if `side` lost, 1 for a draw and 2 for a win.
    pub(super) fn half_points(&self, side: Color) -> u8 {
        self.winner.map_or(1, |winner| 2 * u8::from(winner == side))
    }

    pub(super) fn scored_positions(&self) -> usize {
        self.plies.iter().filter(|(_, score)| score.is_some()).count()
    }

    /// Visits each scored position with its move and score, up to the first illegal move.
    pub(super) fn replay(&self, mut visit: impl FnMut(&Position, Move, i16)) {
        let Some(mut position) = Position::chess960(self.start) else { return };
        for (mv, score) in &self.plies {
            let Ok(mv) = mv.to_move(&position) else { return };
            if let Some(score) = *score {
                visit(&position, mv, score);
            }
            position.play_unchecked(mv);
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [
            MAGIC,
            &[VERSION],
            &self.id.seed.to_le_bytes(),
            &self.id.index.to_le_bytes(),
            &self.start.to_le_bytes(),
        ]
        .concat();
        bytes.push(self.winner.map_or(2, |winner| winner.index() as u8));
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        for (mv, score) in &self.plies {
            let bits =
                mv.from.index() | mv.to.index() << 6 | mv.promotion.map_or(0, Role::index) << 12;
            bytes.extend((bits as u16).to_le_bytes());
            bytes.extend(score.unwrap_or(UNSCORED).to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn parse(input: &[u8]) -> IResult<&[u8], Record, ()> {
        let header = (tag(MAGIC), tag(&[VERSION][..]), le_u32, le_u32, le_u16, byte, le_u16);
        let (rest, (_, _, seed, index, start, result, length)) = { header }.parse(input)?;
        let ply = (le_u16, le_i16).map(|(bits, score)| {
            let promotion =
                Role::ALL.get(usize::from(bits >> 12)).copied().filter(|&role| role != Role::Pawn);
            let (from, to) =
                (Square::from_low_bits(bits as u8), Square::from_low_bits((bits >> 6) as u8));
            (UciMove { from, to, promotion }, (score != UNSCORED).then_some(score))
        });
        let (rest, plies) = count(ply, length.into()).parse(rest)?;
        let checksum = crc32fast::hash(&input[..input.len() - rest.len()]);
        let (rest, _) = verify(le_u32, |&stored| stored == checksum).parse(rest)?;
        let winner = Color::ALL.get(usize::from(result)).copied();
        Ok((rest, Record { id: GameId { seed, index }, start, winner, plies }))
    }
}

/// The whole records in a file. After damage, such as a write cut short, it finds the next one.
pub(super) struct Records<'a> {
    rest: &'a [u8],
    pub(super) skipped_bytes: usize,
}

impl<'a> Records<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Records<'a> {
        Records { rest: bytes, skipped_bytes: 0 }
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while let [_, after_first @ ..] = self.rest {
            if let Ok((rest, record)) = Record::parse(self.rest) {
                self.rest = rest;
                return Some(record);
            }
            self.rest = after_first;
            self.skipped_bytes += 1;
        }
        None
    }
}

/// Whether `bytes` could be a file of records of this version, even one cut short at once.
pub(super) fn is_sample_file(bytes: &[u8]) -> bool {
    bytes.iter().zip(MAGIC.iter().chain(&[VERSION])).all(|(found, expected)| found == expected)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(index: u32) -> Record {
        let mut game = Game::default();
        for text in "e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6 bxa8=N Be7 a3 O-O".split(' ') {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        Record::new(
            GameId { seed: 7, index },
            518,
            &game,
            &[500, -480, 470, -490],
            Some(Color::White),
        )
    }

    #[test]
    fn a_record_replays_its_scored_moves() {
        let bytes = record(0).to_bytes();
        let mut seen = Vec::new();
        Records::new(&bytes)
            .next()
            .unwrap()
            .replay(|position, mv, score| seen.push(format!("{} {score}", position.san(mv))));
        assert_eq!(seen, ["bxa8=N 500", "Be7 -480", "a3 470", "O-O -490"]);
    }

    #[test]
    fn a_record_cut_anywhere_costs_only_itself() {
        let [first, cut, last] = [0, 1, 2].map(|index| record(index).to_bytes());
        for length in 0..cut.len() {
            let joined = [&first, &cut[..length], &last].concat();
            let mut records = Records::new(&joined);
            assert_eq!(records.by_ref().collect::<Vec<_>>(), [record(0), record(2)]);
            assert_eq!(records.skipped_bytes, length);
        }
    }
}
