//! Moves as people type them.

use std::{error::Error, fmt};

use nom::{
    Parser,
    combinator::{eof, opt},
};

use super::{
    Language, San, SanMove,
    loose::{self, Word},
    syntax,
};
use crate::{Board, IllegalMove, Move, Position, text::excerpt};

impl Position {
    /// The legal move that a person or a program means by `text`.
    ///
    /// This takes SAN, long algebraic and UCI, in either case and with any spacing: `Nf3`, `nf3`,
    /// `e2-e4`, `E2 E4`, `0-0`, `e1g1`, `e8=Q`, `e7e8q`, `♘f3!?`. A small `b` is the pawn's file
    /// where that move is legal, and otherwise a bishop.
    ///
    /// # Errors
    /// Says that the text is no move, or why the move is illegal.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_move_in(text, Language::English)
    }

    /// [`Position::parse_move`] with the piece letters of `language`.
    ///
    /// # Errors
    /// Says that the text is no move, or why the move is illegal.
    pub fn parse_move_in(&self, text: &str, language: Language) -> Result<Move, MoveError> {
        read(text, language, self.board(), &|san| san.to_move(self))
    }
}

/// The text without its spaces and its judgement, such as `!?`.
pub(crate) fn word(text: &str) -> Word {
    let typed = text.trim_end_matches(|it: char| it.is_whitespace() || "!?".contains(it));
    Word::new(typed.chars().filter(|it| !it.is_whitespace()).zip(1..))
}

/// A typed move in any kind of position, where `to_move` finds the move of one reading.
pub(crate) fn read<M>(
    text: &str,
    language: Language,
    board: &Board,
    to_move: &impl Fn(San) -> Result<M, IllegalMove>,
) -> Result<M, MoveError> {
    let read = |word| typed_move(word, language, board, to_move);
    let english = || read(word(text)).filter(|&(san, _)| !word(text).is_foreign(san, language));
    let translated = word(text).translated(language).and_then(read);
    let (_, mv) = translated.or_else(english).ok_or_else(|| MoveError::syntax(text.trim()))?;
    Ok(mv?)
}

/// The first reading of the word, and the move. Only a leading `b` or `B` has two readings.
fn typed_move<M>(
    mut word: Word,
    language: Language,
    board: &Board,
    to_move: &impl Fn(San) -> Result<M, IllegalMove>,
) -> Option<(San, Result<M, IllegalMove>)> {
    let (first, second) = (word.text().first().copied()?, word.text().get(1).copied()?);
    let has_lowercase = word.text().iter().any(u8::is_ascii_lowercase);
    let starts_with_piece = word.is_piece(0);
    let mut read = |starts_with_bishop| {
        word.ignore_case(starts_with_bishop);
        word.read(whole_move).map(|(_, san)| san)
    };
    let small = read(starts_with_piece);
    let is_coordinates = second.is_ascii_digit();
    let is_bishop = first == b'B' && (has_lowercase || !is_coordinates)
        || first.eq_ignore_ascii_case(&b'b') && small.is_none();
    if let Some(bishop) = read(true).filter(|_| is_bishop) {
        // `B2b4` and `BXC3` may be a pawn's moves too, but `Bxc3` is not.
        let pawn = small.filter(|_| is_coordinates || !has_lowercase);
        let readings = pawn.into_iter().map(to_move);
        return Some((bishop, readings.fold(to_move(bishop), loose::likelier)));
    }
    let san = small?;
    // No pawn's move is written `Dd4`, so its capital is a piece letter of another language.
    let repeats_file = matches!(san.body,
            SanMove::Normal { role: None, file: Some(file), rank: None, separator: None, to, .. }
                if file == to.file());
    let is_foreign = repeats_file && has_lowercase && first.is_ascii_uppercase();
    (!is_foreign).then(|| (san, loose::resolve(to_move, san, board, language, true)))
}

fn whole_move(input: &[u8]) -> syntax::Parsed<'_, San> {
    let (rest, mut san) = syntax::san(input)?;
    let (rest, suffix) = (opt(loose::remark), syntax::suffix).map(|(_, it)| it).parse(rest)?;
    san.suffix = san.suffix.or(suffix);
    eof.map(|_| san).parse(rest)
}

/// Why a text does not name a legal move.
///
/// ```
/// use tabiya::{MoveError, Position};
///
/// let start = Position::default();
/// assert!(matches!(start.parse_move("hello"), Err(MoveError::Syntax(_))));
/// assert!(matches!(start.parse_move("Ke2"), Err(MoveError::Illegal(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// This text, shortened if it is long, is not a move at all.
    Syntax(String),
    /// The move cannot be played.
    Illegal(IllegalMove),
}

impl MoveError {
    #[cold]
    pub(crate) fn syntax(text: &str) -> MoveError {
        MoveError::Syntax(excerpt(text))
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(text) => write!(f, "{text:?} is not a move"),
            Self::Illegal(cause) => cause.fmt(f),
        }
    }
}

impl Error for MoveError {}

impl From<IllegalMove> for MoveError {
    fn from(cause: IllegalMove) -> MoveError {
        MoveError::Illegal(cause)
    }
}
