//! Cuts a game's text into the pieces that its tree is made of.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    ops::Range,
};

use crate::pgn::{
    GamePosition, Nag, RawGame,
    input::frame::span,
    replay::{sink::Sink, walk::walk},
    syntax::token::Token,
    write::writer::variation_as_comment,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Element {
    Ply,
    Nag,
    Comment,
    Open,
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Where the export format has it.
    Usual,
    /// A note after a variation, or a glyph after a comment.
    Apart,
    /// A comment above the moves, or after the result.
    Outside,
}

/// A move, a note or a parenthesis. The ranges follow each other in the text.
pub(super) struct Piece {
    pub(super) element: Element,
    /// Names the position that the piece leads to, or is about.
    pub(super) node: u64,
    /// The same for every spelling.
    pub(super) meaning: String,
    pub(super) place: Place,
    /// The spacing and the `%` lines since the last piece.
    pub(super) gap: Range<usize>,
    pub(super) number: Range<usize>,
    pub(super) text: Range<usize>,
}

/// In the order of the text, if the game is valid.
pub(super) fn pieces<P: GamePosition>(game: &RawGame<'_>) -> Option<Vec<Piece>> {
    let mut cutter = Cutter {
        game,
        pieces: Vec::new(),
        node: 0,
        outer: Vec::new(),
        token: None,
        number: None,
        end: None,
    };
    walk(game, &P::start_of(game).ok()?, &mut cutter).ok()?;
    // A last comment after `;` runs on into the spacing that follows the game.
    let end = game.frame.start + game.bytes().len();
    for piece in &mut cutter.pieces {
        piece.text.end = piece.text.end.min(end);
    }
    Some(cutter.pieces)
}

struct Cutter<'a> {
    game: &'a RawGame<'a>,
    pieces: Vec<Piece>,
    node: u64,
    /// For each open variation, the node that it interrupts and the index of its `(`.
    outer: Vec<(u64, usize)>,
    /// The last token, until it has become a piece.
    token: Option<Range<usize>>,
    /// Where the move number since the last piece starts.
    number: Option<usize>,
    /// Of the last piece among the moves.
    end: Option<usize>,
}

impl Cutter<'_> {
    fn add_outside(&mut self, text: Range<usize>, meaning: String) {
        let (gap, node) = (text.start..text.start, self.node);
        let (element, place, number) = (Element::Comment, Place::Outside, gap.clone());
        self.pieces.push(Piece { element, node, meaning, place, gap, number, text });
    }

    fn add(&mut self, element: Element, meaning: String) {
        let Some(text) = self.token.take() else { return };
        let start = self.number.take().unwrap_or(text.start);
        let gap = self.end.replace(text.end).unwrap_or(start)..start;
        let is_apart = self.pieces.last().is_some_and(|last| match element {
            Element::Nag | Element::Comment if last.element == Element::Close => true,
            Element::Nag => last.element == Element::Comment || last.place == Place::Apart,
            Element::Comment => last.place == Place::Apart,
            _ => false,
        });
        let place = if is_apart { Place::Apart } else { Place::Usual };
        let number = start..text.start;
        self.pieces.push(Piece { element, node: self.node, meaning, place, gap, number, text });
    }
}

impl<P: GamePosition> Sink<P> for Cutter<'_> {
    fn token(&mut self, written: &[u8], token: Token<'_>) {
        let place = span(self.game.text, written);
        self.token = None;
        match token {
            Token::Filler if self.number.is_none() && self.end.is_some() => {
                self.end = Some(place.end);
                if let Some(last) = self.pieces.last_mut() {
                    last.text.end = place.end;
                }
            }
            Token::Number(..) | Token::Filler => self.number = self.number.or(Some(place.start)),
            Token::Result(_) => {}
            _ => self.token = Some(place),
        }
    }

    fn ply(&mut self, before: &P, ply: P::Ply) {
        let after = before.after_ply(ply);
        self.node =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((after, after.fullmove_number()));
        self.add(Element::Ply, before.ply_text(ply).to_str().to_string());
    }

    fn comment(&mut self, words: &[u8]) {
        // An export has parentheses for the braces inside a comment.
        let meaning = variation_as_comment(words, self.game.frame.markup);
        // A forfeit's result comes as a token of any kind, and the comments after it as none.
        let is_own = |token: &Range<usize>| {
            !self.game.text.as_ptr_range().contains(&words.as_ptr())
                || span(self.game.text, words).start <= token.end
        };
        self.token = self.token.take().filter(is_own);
        if meaning.is_empty() {
            self.token = None;
        } else if self.token.is_some() {
            self.add(Element::Comment, meaning);
        } else {
            let Range { start, end } = span(self.game.text, words);
            self.add_outside(
                start - 1..end + usize::from(self.game.text[start - 1] == b'{'),
                meaning,
            );
        }
    }

    fn afterword(&mut self, words: &[u8]) {
        self.token = None;
        self.add_outside(
            span(self.game.text, words),
            variation_as_comment(words, self.game.frame.markup),
        );
    }

    fn nag(&mut self, nag: Nag) {
        // A tree holds a glyph before a variation's first move as a comment.
        let since = self.outer.last().map(|&(_, open)| &self.pieces[open..]);
        let is_early =
            since.is_some_and(|pieces| pieces.iter().all(|it| it.element != Element::Ply));
        self.add(if is_early { Element::Comment } else { Element::Nag }, nag.to_string());
    }

    fn open(&mut self) -> bool {
        self.outer.push((self.node, self.pieces.len()));
        self.add(Element::Open, String::new());
        true
    }

    fn close(&mut self) {
        self.node = self.outer.pop().map_or(self.node, |(node, _)| node);
        self.add(Element::Close, String::new());
    }

    fn abandon(&mut self, text: &[u8]) {
        let Some((node, open)) = self.outer.pop() else { return };
        let Some(first) = self.pieces.drain(open..).next() else { return };
        (self.node, self.end, self.number) = (node, Some(first.gap.start), Some(first.gap.end));
        self.token = Some(span(self.game.text, text));
        self.add(Element::Comment, variation_as_comment(text, self.game.frame.markup));
    }
}
