//! Carries the edits of a tree into the text that it was read from.
//!
//! The old text and the export of the tree are both cut into pieces. The export gives the order, and
//! each piece that the old text has too is taken from there.

mod pieces;

use std::{
    collections::{HashMap, VecDeque},
    ops::Range,
};

use self::pieces::{Element, Piece, Place, pieces};
use crate::pgn::{
    GamePosition, GameResult, RawGame, Reader, Tags, Tree,
    input::frame::span,
    syntax::characters::is_line_end,
    write::{retag::Header, writer::LINE_WIDTH},
};
use crate::sort;

/// Bytes of the old text, and what takes their place.
type Splice = (Range<usize>, Vec<u8>);

impl RawGame<'_> {
    /// [`RawGame::bytes`] with the edits that were made to the game's [tree](RawGame::tree). All
    /// else stays as it was written, and new lines end in `line_end`.
    ///
    /// Gives `None` unless the text reads back as `edited`. It does not after the start is changed.
    ///
    /// ```
    /// use tabiya::pgn::Reader;
    ///
    /// let mut reader = Reader::new("1.e2-e4!   e5 {Even} 1:0".as_bytes());
    /// let game = reader.next_game()?.unwrap();
    /// let mut tree = game.tree()?;
    /// tree.annotations_mut(tree.end()).set_prose("Open");
    /// assert_eq!(game.with_edits(&tree, "\n").unwrap(), b"1.e2-e4!   e5 { Open } 1:0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_edits<P: GamePosition>(&self, edited: &Tree<P>, line_end: &str) -> Option<Vec<u8>> {
        let (before, old) = (self.build::<P>(&mut drop).ok()?, Header::of(self));
        let (mut new, tags) = (old.clone(), edited.tags());
        new.0.retain(|tag| tags.get(&tag.name).is_some());
        for (name, value) in tags.iter() {
            if tags.get(name) == Some(value) && before.tags().get(name) != Some(value) {
                new.set(name.into(), value.into());
            }
        }
        if new == old {
            return self.with_moves_of(edited, line_end);
        } else if new.0.is_empty() {
            new.set("Result".into(), edited.result().as_str().into());
        }
        self.with_header(&old, &new, line_end, |game| game.with_moves_of(edited, line_end))?
    }

    fn with_moves_of<P: GamePosition>(&self, edited: &Tree<P>, line_end: &str) -> Option<Vec<u8>> {
        let tree_of = |game: &RawGame<'_>| game.build::<P>(&mut drop).ok();
        let export = edited.in_language(self.language).to_string().replace('\n', line_end);
        let mut reader = Reader::new(export.as_bytes()).language(self.language);
        let exported = reader.next_game().ok()??;
        let mut wanted = tree_of(&exported)?;
        *wanted.tags_mut() = Tags::default();
        // Compared as exports, since those have no way to write a `}` in a comment.
        let wanted = wanted.to_string();
        let (old, new) = (pieces::<P>(self)?, pieces::<P>(&exported)?);
        let patch = Patch {
            game: self,
            export: exported.text,
            sources: sources(&old, &new),
            old,
            new,
            line_end: line_end.as_bytes(),
            result: edited.result(),
        };
        let reads_back = |text: &[u8]| {
            let mut reader = Reader::new(text).language(self.language);
            let mut tree = tree_of(&reader.next_game().ok()??)?;
            let tags = std::mem::take(tree.tags_mut());
            let mut names = tags.iter().chain(edited.tags().iter());
            let has_tags = names.all(|(name, _)| tags.get(name) == edited.tags().get(name));
            Some(has_tags && tree.to_string() == wanted && reader.next_game().ok()?.is_none())
        };
        // A note that stands apart from its move stays there, unless it would pass to another move.
        let text = |gathers_notes| patch.text(gathers_notes);
        [false, true].into_iter().map(text).find(|text| reads_back(text) == Some(true))
    }
}

/// For each new piece, the old one that says the same.
fn sources(old: &[Piece], new: &[Piece]) -> Vec<Option<usize>> {
    let (mut sources, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    // A promotion can give a comment to another move.
    for by_node in [true, false] {
        let node =
            |piece: &Piece| (by_node || piece.element != Element::Comment).then_some(piece.node);
        let mut free: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (index, it) in old.iter().enumerate().filter(|&(index, _)| !is_taken[index]) {
            free.entry((it.element, node(it), &it.meaning)).or_default().push_back(index);
        }
        for (it, source) in new.iter().zip(&mut sources).filter(|(_, source)| source.is_none()) {
            *source =
                free.get_mut(&(it.element, node(it), &it.meaning)).and_then(VecDeque::pop_front);
            source.inspect(|&index| is_taken[index] = true);
        }
    }
    sources
}

struct Patch<'a> {
    game: &'a RawGame<'a>,
    export: &'a [u8],
    old: Vec<Piece>,
    new: Vec<Piece>,
    sources: Vec<Option<usize>>,
    line_end: &'a [u8],
    result: GameResult,
}

/// A piece of the text being written.
#[derive(Clone, Copy)]
struct Choice<'a> {
    /// Its index in the old text.
    source: Option<usize>,
    /// As the export has it, unless it is a note that stays apart from its move.
    piece: &'a Piece,
}

impl Patch<'_> {
    fn text(&self, gathers_notes: bool) -> Vec<u8> {
        let (game, old) = (self.game, &self.old);
        let mut is_kept = vec![false; old.len()];
        self.sources.iter().flatten().for_each(|&index| is_kept[index] = true);
        let stays = |index: usize| is_kept[index] && old[index].place != Place::Usual;
        let choices = self.choices(&|index| !gathers_notes && stays(index));

        let end = game.frame.start + game.bytes().len();
        let first_token = game.tokens(game.movetext()).next();
        let start = first_token.map_or(end, |(here, _)| span(game.text, here).start);
        let is_inside = |&index: &usize| old[index].place != Place::Outside;
        let (first, last) = ((0..old.len()).find(is_inside), (0..old.len()).rfind(is_inside));
        let moves =
            first.zip(last).map_or(start..start, |(a, z)| old[a].gap.start..old[z].text.end);

        let mut text = self.movetext(&choices, &is_kept, first);
        if first_token.is_none() && !text.is_empty() {
            text.splice(..0, self.line_end.repeat(2));
        }
        if choices.last().map(|it| it.source) != last.map(Some) {
            let follows = &game.text[moves.end..end];
            let is_line_open = choices.last().is_some_and(|it| self.ends_line(it));
            match follows.first() {
                Some(&next) if is_line_open && !is_line_end(next) => text.extend(self.line_end),
                Some(next) if !next.is_ascii_whitespace() => text.push(b' '),
                _ => {}
            }
        }
        let has_new_start = choices.first().map(|it| it.source) != first.map(Some);
        let mut splices: Vec<Splice> = Vec::new();
        // Without a tag, only its first move sets a game off from the one before it.
        if game.frame.tags.is_empty() && has_new_start {
            let tag = format!("[Result \"{}\"]", self.result).into_bytes();
            splices.push((
                game.frame.start..game.frame.start,
                [tag, self.line_end.repeat(2)].concat(),
            ));
        }
        splices.push((moves, text));
        let is_cut = |index: &usize| !is_inside(index) && (gathers_notes || !is_kept[*index]);
        splices.extend((0..old.len()).filter(is_cut).map(|it| (old[it].text.clone(), Vec::new())));
        sort::by_key(&mut splices, |(place, _)| place.start);

        let (mut whole, mut from) = (Vec::new(), game.frame.start);
        for (place, text) in splices {
            whole.extend(game.text.get(from..place.start).unwrap_or_default());
            whole.extend(text);
            from = place.end;
        }
        whole.extend(game.text.get(from..end).unwrap_or_default());
        whole
    }

    /// The pieces in the export's order, but for the old ones that stay behind what they followed.
    fn choices(&self, stays: &dyn Fn(usize) -> bool) -> Vec<Choice<'_>> {
        let mut choices = Vec::new();
        for (piece, &source) in self.new.iter().zip(&self.sources) {
            if source.is_some_and(stays) {
                continue;
            }
            choices.push(Choice { source, piece });
            let later = source.map_or(0..0, |index| index + 1..self.old.len());
            let apart = later.take_while(|&index| self.old[index].place == Place::Apart);
            let choice = |index| Choice { source: Some(index), piece: &self.old[index] };
            choices.extend(apart.filter(|&index| stays(index)).map(choice));
        }
        choices
    }

    /// Whether the piece is a comment that runs to the end of its line.
    fn ends_line(&self, choice: &Choice<'_>) -> bool {
        choice.source.is_some_and(|index| self.game.text[self.old[index].text.start] == b';')
    }

    fn movetext(&self, choices: &[Choice<'_>], is_kept: &[bool], first: Option<usize>) -> Vec<u8> {
        let (text, mut out, mut passed) = (self.game.text, Vec::new(), 0);
        let mut previous: Option<&Choice<'_>> = None;
        for choice in choices {
            let old = choice.source.map(|index| &self.old[index]);
            let next = |it: &Choice<'_>| {
                it.source
                    .filter(|&index| self.old[index].place != Place::Outside)
                    .map(|index| index + 1)
            };
            let expected = previous.map_or(first, next);
            let mut is_line_open = previous.is_some_and(|it| self.ends_line(it));
            if let Some(index) = choice.source.filter(|&index| index >= passed) {
                is_line_open |= self.keep_escapes(&mut out, passed..index, is_kept);
                passed = index + 1;
            }
            if let Some(old) =
                old.filter(|it| choice.source == expected && it.place != Place::Outside)
            {
                out.extend(&text[old.gap.start..old.text.end]);
            } else {
                let new = choice.piece;
                let number = match old {
                    Some(old) if !old.number.is_empty() => &text[old.number.clone()],
                    _ if new.element == Element::Ply => &self.export[new.number.clone()],
                    _ => &[],
                };
                let word = match old {
                    Some(old) => &text[old.text.clone()],
                    None => &self.export[new.text.clone()],
                };
                let gap = old.map_or(&[][..], |old| &text[old.gap.clone()]);
                let column = out.iter().rev().take(LINE_WIDTH).take_while(|&&it| !is_line_end(it));
                let is_full = column.count() + 1 + number.len() + word.len() > LINE_WIDTH;
                let is_joined = new.element == Element::Close
                    || previous.is_none_or(|it| it.piece.element == Element::Open);
                if gap.iter().any(|&byte| is_line_end(byte)) {
                    out.extend(gap);
                } else if is_line_open || is_full && !is_joined {
                    out.extend(self.line_end);
                } else if !is_joined {
                    out.push(b' ');
                }
                out.extend([number, word].concat());
            }
            previous = Some(choice);
        }
        if self.keep_escapes(&mut out, passed..self.old.len(), is_kept) {
            out.extend(self.line_end);
        }
        out
    }

    /// Writes the `%` lines that stood before the deleted ones of these pieces, if there are any.
    fn keep_escapes(&self, out: &mut Vec<u8>, among: Range<usize>, is_kept: &[bool]) -> bool {
        let length = out.len();
        for piece in among.filter(|&index| !is_kept[index]).map(|index| &self.old[index]) {
            let lines =
                self.game.text[piece.gap.start..piece.text.start].split(|&it| is_line_end(it));
            for line in lines.filter(|line| line.starts_with(b"%")) {
                out.extend([self.line_end, line].concat());
            }
        }
        out.len() > length
    }
}
