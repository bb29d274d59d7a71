//! What a replay of a game's main line found, so that the next question needs none.

use std::sync::OnceLock;

use super::raw_game::RawGame;
use crate::{
    Position, ZobristHash,
    pgn::{Error, Ply},
};

/// Lives as long as the work on one valid game of standard chess. It changes no answer.
#[derive(Default)]
pub(crate) struct Memo {
    /// The last position, and the number of plies.
    pub(super) end: OnceLock<(Position, usize)>,
    line: OnceLock<MainLine>,
}

/// A main line as moves, which play several times as fast as their text.
pub(crate) struct MainLine {
    pub(crate) start: Position,
    pub(crate) end: Position,
    pub(crate) plies: Vec<Ply>,
    /// Of every position, the first and the last included.
    pub(crate) hashes: Vec<ZobristHash>,
}

impl<'a> RawGame<'a> {
    /// The same game, which keeps what its replays find in `memo`.
    pub(crate) fn remembering(self, memo: &'a Memo) -> RawGame<'a> {
        RawGame { memo: Some(memo), ..self }
    }

    /// [`RawGame::replay`], compiled once: each closure that it is given compiles the whole fast
    /// path anew.
    pub(crate) fn replay_shared(
        &self,
        visit: &mut dyn FnMut(&Position, Ply),
    ) -> Result<Position, Error> {
        if let Some(line) = self.memo.and_then(|memo| memo.line.get()) {
            let mut position = line.start;
            for &ply in &line.plies {
                visit(&position, ply);
                ply.play(&mut position);
            }
            return Ok(position);
        }
        let mut plies = 0;
        let end = self.replay(|position, ply| {
            plies += 1;
            visit(position, ply);
        })?;
        self.memo.map(|memo| memo.end.set((end, plies)));
        Ok(end)
    }

    /// Shows `look` the main line.
    pub(crate) fn with_main_line<T>(&self, look: impl FnOnce(&MainLine) -> T) -> Result<T, Error> {
        let Some(memo) = self.memo else { return Ok(look(&self.record()?)) };
        Ok(look(match memo.line.get() {
            Some(line) => line,
            None => {
                let line = self.record()?;
                memo.line.get_or_init(|| line)
            }
        }))
    }

    fn record(&self) -> Result<MainLine, Error> {
        // Few games have more than one ply in four bytes.
        let room = (self.movetext().len() / 4).min(256) + 1;
        let (mut plies, mut hashes) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let end = self.replay(
            #[inline(always)]
            |position, ply| {
                plies.push(ply);
                hashes.push(position.zobrist());
            },
        )?;
        hashes.push(end.zobrist());
        self.memo.map(|memo| memo.end.set((end, plies.len())));
        Ok(MainLine { start: self.start()?, end, plies, hashes })
    }
}
