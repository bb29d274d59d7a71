//! What a replay of a game's main line found, so that the next question needs none.

use std::{borrow::Cow, cell::OnceCell};

use super::raw_game::RawGame;
use crate::{
    Position, ZobristHash,
    pgn::{Error, GamePosition, Ply},
};

/// Lives as long as the work on one valid game of standard chess. It changes no answer.
#[derive(Default)]
pub(crate) struct Memo {
    /// The last position, and the number of plies.
    pub(super) end: OnceCell<(Position, usize)>,
    line: OnceCell<MainLine>,
}

/// A main line as moves, which play several times as fast as their text.
#[derive(Clone)]
pub(crate) struct Played<P: GamePosition> {
    pub(crate) start: P,
    pub(crate) end: P,
    pub(crate) plies: Vec<P::Ply>,
}

#[derive(Clone)]
pub(crate) struct MainLine {
    pub(crate) played: Played<Position>,
    /// Of every position, the first and the last included.
    pub(crate) hashes: Vec<ZobristHash>,
}

/// Which positions [`RawGame::skim`] is to show from now on: those with at most so many men.
#[derive(Clone, Copy)]
pub(crate) struct Interest(pub(crate) usize);

type Skimmer<'a> = dyn FnMut(&Position, Ply) -> Interest + 'a;

impl Interest {
    pub(crate) const ALL: Interest = Interest(usize::MAX);
    pub(crate) const NONE: Interest = Interest(0);

    pub(crate) fn all_if(wants_more: bool) -> Interest {
        if wants_more { Interest::ALL } else { Interest::NONE }
    }

    /// In the positions with just so many men, of which there are none once `position` has fewer.
    pub(crate) fn in_men(men: usize, position: &Position) -> Interest {
        if position.board().occupied().count() < men { Interest::NONE } else { Interest(men) }
    }

    #[inline(always)]
    fn offer(&mut self, position: &Position, ply: Ply, visit: &mut Skimmer<'_>) {
        if position.board().occupied().count() <= self.0 {
            *self = visit(position, ply);
        }
    }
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
        visit: &mut impl FnMut(&Position, Ply),
    ) -> Result<Position, Error> {
        self.skim(&mut |position, ply| {
            visit(position, ply);
            Interest::ALL
        })
    }

    /// As [`RawGame::replay_shared`], but the plies in which `visit` has no interest are only checked.
    pub(crate) fn skim(&self, visit: &mut Skimmer<'_>) -> Result<Position, Error> {
        let (mut interest, mut plies) = (Interest::ALL, 0);
        if let Some(MainLine { played, .. }) = self.memo.and_then(|memo| memo.line.get()) {
            let mut position = played.start;
            for &ply in &played.plies {
                interest.offer(&position, ply, visit);
                ply.play(&mut position);
            }
            return Ok(position);
        }
        let end = self.replay(
            #[inline(always)]
            |position, ply| {
                plies += 1;
                interest.offer(position, ply, visit);
            },
        )?;
        self.memo.map(|memo| memo.end.set((end, plies)));
        Ok(end)
    }

    pub(crate) fn main_line(&self) -> Result<Cow<'a, MainLine>, Error> {
        match self.memo.and_then(|memo| memo.line.get()) {
            Some(line) => Ok(Cow::Borrowed(line)),
            None => self.record(),
        }
    }

    /// Keeps the main line that a replay has found, if there is a memo. `hashes` are those of the
    /// positions before the plies.
    pub(crate) fn remember(
        &self,
        played: Played<Position>,
        mut hashes: Vec<ZobristHash>,
    ) -> Cow<'a, MainLine> {
        hashes.push(played.end.zobrist());
        let line = MainLine { played, hashes };
        let Some(memo) = self.memo else { return Cow::Owned(line) };
        let _ = memo.end.set((line.played.end, line.played.plies.len()));
        Cow::Borrowed(memo.line.get_or_init(|| line))
    }

    /// Faster than a visitor, which a table needs for its comments.
    fn record(&self) -> Result<Cow<'a, MainLine>, Error> {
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
        Ok(self.remember(Played { start: self.start()?, end, plies }, hashes))
    }
}
