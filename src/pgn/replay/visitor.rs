//! Streams the parts of a game to a caller, without building a tree.

use std::ops::ControlFlow;

use super::{
    position::GamePosition,
    sink::{Line, Sink},
    walk::walk,
};
use crate::{
    Position,
    pgn::{Comment, Error, GameResult, Nag, RawGame, syntax::characters::Markup},
};

/// How a [`Visitor`] wants to go on.
///
/// ```
/// use tabiya::pgn::{Flow, Nag, Reader, Visitor};
///
/// struct FindBlunder;
///
/// impl Visitor for FindBlunder {
///     fn nag(&mut self, nag: Nag) -> Flow {
///         if nag == Nag::BLUNDER { Flow::Stop } else { Flow::Continue }
///     }
/// }
///
/// let mut reader = Reader::new("1. f3 e5 2. g4?? *\n\n1. d4 *".as_bytes());
/// reader.visit(&mut FindBlunder)?;
/// assert_eq!(reader.next_game()?.unwrap().text(), "1. d4 *");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flow {
    /// Go on with whatever comes next.
    #[default]
    Continue,
    /// Skip the variation that begins here or is in progress. In the main line it skips the game.
    SkipVariation,
    /// Go on with the next game. The rest of this one is not read, so its faults are not found,
    /// and [`Visitor::end_game`] is not called.
    SkipGame,
    /// Stop reading. The reader can still go on with the next game.
    Stop,
}

/// Takes the parts of a game in the order of the text. Every move that it is given is legal.
///
/// [`Reader::visit`](crate::pgn::Reader::visit) stops at a bad game. To go on after one, or to copy
/// the games that a visitor chooses, loop over [`Reader::next_game`](crate::pgn::Reader::next_game),
/// and call [`RawGame::visit`] and then [`RawGame::text`] or [`RawGame::format`].
///
/// A `Visitor<VariantPosition>` goes to `variant_visit`, and takes games of any rules.
///
/// ```
/// use tabiya::{
///     Position,
///     pgn::{Flow, Ply, Reader, Visitor},
/// };
///
/// /// The main lines of Ada's games as White.
/// struct Moves(Vec<String>);
///
/// impl Visitor for Moves {
///     fn tag(&mut self, name: &str, value: &str) -> Flow {
///         if name == "White" && value != "Ada" { Flow::SkipGame } else { Flow::Continue }
///     }
///
///     fn begin_variation(&mut self) -> Flow {
///         Flow::SkipVariation
///     }
///
///     fn ply(&mut self, before: &Position, ply: Ply) -> Flow {
///         self.0.push(ply.san(before).to_string());
///         Flow::Continue
///     }
/// }
///
/// let file = "[White \"Tobin\"]\n1. c4 *\n\n[White \"Ada\"]\n1. e4 (1. d4) e5 *";
/// let mut moves = Moves(Vec::new());
/// Reader::new(file.as_bytes()).visit(&mut moves)?;
/// assert_eq!(moves.0, ["e4", "e5"]);
/// # Ok::<(), tabiya::pgn::ReadError>(())
/// ```
#[allow(unused_variables)]
pub trait Visitor<P: GamePosition = Position> {
    /// A game begins. Looking tags up here is faster than taking each one.
    fn begin_game(&mut self, game: &RawGame<'_>) -> Flow {
        game.tags()
            .map(|(name, value)| self.tag(&name, &value))
            .find(|&flow| flow != Flow::Continue)
            .unwrap_or_default()
    }

    /// A tag. Only the default [`Visitor::begin_game`] calls this.
    fn tag(&mut self, name: &str, value: &str) -> Flow {
        Flow::Continue
    }

    /// The position before the first move.
    fn start(&mut self, position: &P) -> Flow {
        Flow::Continue
    }

    /// A move or a pass, and the position before it. The one after it comes with the next ply of its
    /// line, or with [`Visitor::end_game`].
    #[inline(always)]
    fn ply(&mut self, before: &P, ply: P::Ply) -> Flow {
        Flow::Continue
    }

    /// A comment on the last ply or, if its line has none yet, on what follows.
    #[inline(always)]
    fn comment(&mut self, comment: Comment<'_>) -> Flow {
        Flow::Continue
    }

    /// A glyph on the last ply.
    fn nag(&mut self, nag: Nag) -> Flow {
        Flow::Continue
    }

    /// An alternative to the last ply begins. If it is skipped here, its end is not told.
    fn begin_variation(&mut self) -> Flow {
        Flow::Continue
    }

    /// The variation ends, and the line that it interrupted goes on. One with a fault ends there,
    /// after a warning.
    fn end_variation(&mut self) -> Flow {
        Flow::Continue
    }

    /// A fault that leaves the game valid.
    fn warning(&mut self, warning: Error) {}

    /// The game is valid and has been read to its end. There is no `end` only where a [`Position`]
    /// is asked of a diagram that has no king and no moves, whose tags and text are still given.
    fn end_game(&mut self, end: Option<&P>, result: GameResult) -> Flow {
        Flow::Continue
    }
}

/// Passes nothing on while the visitor's last answer has not been obeyed.
struct Adapter<'a, V: ?Sized> {
    visitor: &'a mut V,
    markup: Markup,
    flow: Flow,
}

impl<V: ?Sized> Adapter<'_, V> {
    #[inline(always)]
    fn ask(&mut self, event: impl FnOnce(&mut V) -> Flow) {
        if self.flow == Flow::Continue {
            self.flow = event(self.visitor);
        }
    }

    /// Whether the visitor has asked to skip a variation. Clears that request.
    fn take_skip_request(&mut self) -> bool {
        let skips = self.flow == Flow::SkipVariation;
        if skips {
            self.flow = Flow::Continue;
        }
        skips
    }
}

impl<P: GamePosition, V: Visitor<P> + ?Sized> Sink<P> for Adapter<'_, V> {
    fn play_tidy<'a>(&mut self, line: &mut Line<P>, input: &'a [u8]) -> &'a [u8] {
        P::play_tidy(self, line, input)
    }

    #[inline(always)]
    fn flow(&self) -> Flow {
        self.flow
    }

    #[inline(always)]
    fn ply(&mut self, before: &P, ply: P::Ply) {
        self.flow = self.visitor.ply(before, ply);
    }

    #[inline(always)]
    fn comment(&mut self, text: &[u8]) {
        let comment = Comment::as_written(text, self.markup);
        self.ask(|visitor| visitor.comment(comment));
    }

    fn nag(&mut self, nag: Nag) {
        self.ask(|visitor| visitor.nag(nag));
    }

    fn open(&mut self) -> bool {
        self.ask(V::begin_variation);
        !self.take_skip_request()
    }

    fn close(&mut self) {
        self.take_skip_request();
        self.ask(V::end_variation);
    }

    fn abandon(&mut self, _text: &[u8]) {
        Sink::<P>::close(self);
    }

    fn warning(&mut self, warning: Error) {
        self.visitor.warning(warning);
    }
}

impl RawGame<'_> {
    /// Takes `visitor` through the game, and breaks if it has said [`Flow::Stop`].
    ///
    /// This is as fast as [`RawGame::replay`], and like that is compiled for each type of visitor.
    /// Where speed does not matter, pass a `&mut dyn Visitor`.
    ///
    /// # Errors
    /// The first fault that makes the game invalid. By then `visitor` has seen what is before it.
    pub fn visit<V: Visitor + ?Sized>(&self, visitor: &mut V) -> Result<ControlFlow<()>, Error> {
        self.visit_in(visitor)
    }

    pub(super) fn visit_in<P: GamePosition, V: Visitor<P> + ?Sized>(
        &self,
        visitor: &mut V,
    ) -> Result<ControlFlow<()>, Error> {
        let flow = visitor.begin_game(self);
        let mut adapter = Adapter { visitor, markup: self.frame.markup, flow };
        if flow == Flow::Continue {
            let (end, marker) = match P::start_of(self) {
                Ok(start) => {
                    adapter.ask(|visitor| visitor.start(&start));
                    let ending = walk(self, &start, &mut adapter)?;
                    (Some(ending.position), ending.marker)
                }
                #[cfg(feature = "variants")]
                Err(_) if let Some(marker) = self.diagram_text::<P>(&mut adapter) => {
                    (None, marker?)
                }
                Err(error) => return Err(error),
            };
            adapter.ask(|visitor| visitor.end_game(end.as_ref(), self.result_or(|| marker)));
        }
        let stops = adapter.flow == Flow::Stop;
        Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
