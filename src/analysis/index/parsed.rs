//! What a worker extracts from each game for the index.

use std::ops::Range;

use super::{
    flags::Flags,
    lines::{MOST_PLIES, OWN_START, structure},
    places::Place,
};
use crate::{
    Move, Position,
    pgn::{ErrorKind, RawGame, input::frame::TagSpan},
};

/// A batch of games, with their moves and tags in shared buffers.
#[derive(Default)]
pub(super) struct ParsedBatch {
    pub(super) places: Vec<Place>,
    /// Those of the last places: games that an old index has are not replayed.
    pub(super) games: Vec<ParsedGame>,
    /// The line of a game that is beyond the reader's limit.
    pub(super) too_long: Option<u64>,
    moves: Vec<u8>,
    structures: Vec<u16>,
    tags: Vec<TagSpan>,
    tag_text: Vec<u8>,
    /// The current game's moves, each with the pawn structure before it.
    plies: Vec<[u16; 2]>,
}

pub(super) struct ParsedGame {
    pub(super) flags: Flags,
    pub(super) has_variations: bool,
    moves: Range<usize>,
    structures: Range<usize>,
    tags: Range<usize>,
}

impl ParsedBatch {
    pub(super) fn add(&mut self, game: &RawGame<'_>, is_indexed: bool) {
        self.places.push(Place::of(game));
        if matches!(game.frame.fault, Some((_, ErrorKind::TooLong))) {
            self.too_long = Some(game.line());
        }
        if is_indexed {
            return;
        }
        let (moves, structures, tags) = (self.moves.len(), self.structures.len(), self.tags.len());
        let is_plain = game.frame.markup == Default::default();
        let flags = is_plain.then(|| self.add_line(game)).flatten();
        if flags.is_some() {
            self.add_tags(game);
        }
        self.games.push(ParsedGame {
            flags: flags.unwrap_or(Flags::IRREGULAR),
            has_variations: game.has_variations(),
            moves: moves..self.moves.len(),
            structures: structures..self.structures.len(),
            tags: tags..self.tags.len(),
        });
    }

    fn add_line(&mut self, game: &RawGame<'_>) -> Option<Flags> {
        if game.is_variant() {
            let is_sound = game.plies().is_ok() && game.warnings().is_empty();
            return is_sound.then(|| Flags::of_variant(game));
        }
        let plies = &mut self.plies;
        plies.clear();
        let end = game.replay(
            #[inline(always)]
            |before, ply| {
                plies.push([ply.to_move().map_or(0, Move::pack), structure(before.board())])
            },
        );
        let has_null_move =
            plies.iter().fold(false, |has_null_move, [mv, _]| has_null_move | (*mv == 0));
        let end = end.ok().filter(|_| !has_null_move && plies.len() <= MOST_PLIES)?;
        let flags = Flags::of(game, !end.has_legal_moves());
        if !game.warnings().is_empty() {
            return None;
        }
        if game.tag("FEN").is_some() {
            self.moves.extend(OWN_START.into_iter().chain(Position::pack(&game.start().ok()?)));
        }
        self.moves.extend(plies.iter().flat_map(|[mv, _]| mv.to_le_bytes()));
        // Each is kept if it differs from the one before, without a branch that would be hard to predict.
        let mut kept = self.structures.len();
        self.structures.resize(kept + plies.len() + 1, 0);
        plies.push([0, structure(end.board())]);
        let mut last = !plies[0][1];
        for &[_, structure] in &*plies {
            self.structures[kept] = structure;
            kept += usize::from(structure != last);
            last = structure;
        }
        self.structures.truncate(kept);
        Some(flags)
    }

    fn add_tags(&mut self, game: &RawGame<'_>) {
        let (start, base) = (game.frame.start, self.tag_text.len());
        self.tag_text.extend_from_slice(&game.text[start..game.frame.movetext.start]);
        let moved = |range: &Range<usize>| base + range.start - start..base + range.end - start;
        let tags = game.frame.tags.iter();
        self.tags
            .extend(tags.map(|tag| TagSpan { name: moved(&tag.name), value: moved(&tag.value) }));
    }

    pub(super) fn line(&self, game: &ParsedGame) -> (&[u8], &[u16]) {
        (&self.moves[game.moves.clone()], &self.structures[game.structures.clone()])
    }

    pub(super) fn tags(&self, game: &ParsedGame) -> impl Iterator<Item = (&[u8], &[u8])> {
        let text = |range: &Range<usize>| &self.tag_text[range.clone()];
        self.tags[game.tags.clone()].iter().map(move |tag| (text(&tag.name), text(&tag.value)))
    }
}
