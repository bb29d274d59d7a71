//! What a walk through a game tells its caller.

use crate::{
    Position,
    pgn::{Error, Flow, GamePosition, Nag, syntax::token::Token},
};

/// The main line or one variation, as far as it has been played.
#[derive(Clone, Copy)]
pub(crate) struct Line<P = Position> {
    pub(super) position: P,
    /// Where a variation on the last ply starts.
    pub(super) previous: P,
    pub(super) plies: usize,
    /// Whether the game has a `(`, without which `previous` need not be kept.
    pub(super) may_branch: bool,
}

impl<P: GamePosition> Line<P> {
    /// Tells `sink` of a ply that is about to be played.
    #[inline(always)]
    pub(super) fn announce<S: Sink<P> + ?Sized>(&mut self, sink: &mut S, ply: P::Ply) {
        sink.ply(&self.position, ply);
        self.plies += 1;
        if self.may_branch && sink.enters_variations() {
            self.previous = self.position;
        }
    }
}

/// Takes the parts of a game. The walk holds it as `dyn`, so that it is compiled only once for each
/// kind of position.
pub(crate) trait Sink<P: GamePosition = Position> {
    /// Plays the tidy moves at the start of `input`, and returns the rest.
    ///
    /// A sink that must be fast calls `P::play_tidy`, which is compiled for it.
    fn play_tidy<'a>(&mut self, _line: &mut Line<P>, input: &'a [u8]) -> &'a [u8] {
        input
    }

    #[inline(always)]
    fn enters_variations(&self) -> bool {
        true
    }

    /// How the walk is to go on.
    #[inline(always)]
    fn flow(&self) -> Flow {
        Flow::Continue
    }

    /// Each token that [`Sink::play_tidy`] has left.
    fn token(&mut self, _written: &[u8], _token: Token<'_>) {}
    #[inline(always)]
    fn ply(&mut self, _before: &P, _ply: P::Ply) {}
    #[inline(always)]
    fn comment(&mut self, _text: &[u8]) {}
    fn nag(&mut self, _nag: Nag) {}

    /// Words after the result, which have no braces around them.
    fn afterword(&mut self, text: &[u8]) {
        self.comment(text);
    }

    /// A variation starts. Returns whether to enter it.
    fn open(&mut self) -> bool {
        self.enters_variations()
    }

    fn close(&mut self) {}

    /// In place of `close`: the variation has a fault, so forget its parts. This is its text.
    fn abandon(&mut self, _text: &[u8]) {}

    /// Whether `abandon` copies its text. If so, the text is empty where a variation around it
    /// will be abandoned too, since copying it at every depth would take quadratic time.
    fn copies_abandoned_text(&self) -> bool {
        false
    }

    fn warning(&mut self, _warning: Error) {}
}
