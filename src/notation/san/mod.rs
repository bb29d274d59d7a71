//! Standard and long algebraic notation: from moves to syntax, and back.

mod language;
mod line;
pub(crate) mod loose;
pub(crate) mod syntax;
pub(crate) mod typed;

use std::{fmt, hint::select_unpredictable, str::FromStr};

pub use self::{language::Language, typed::MoveError};
use crate::{
    Bitboard, CastlingSide, File, IllegalMove, Move, Position, Rank, Role, Square,
    rules::origin_hint, text::ShortText,
};

/// A move in algebraic notation, short (`Nf3`) or long (`Ng1-f3`): syntax, apart from any position.
///
/// ```
/// use tabiya::{Position, San};
///
/// let position = Position::default();
/// let mv = "Ng1-f3".parse::<San>()?.to_move(&position)?;
/// assert_eq!(position.san(mv).to_string(), "Nf3");
/// assert_eq!(position.long_algebraic(mv).to_string(), "Ng1-f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct San {
    /// What moves where.
    pub body: SanMove,
    /// The mark for check or mate. Reading does not hold it against the position.
    pub suffix: Option<Suffix>,
}

/// A [`San`] without its check mark.
///
/// ```
/// use tabiya::{Role, San, SanMove, Square};
///
/// let San { body, .. } = "exd8=Q+".parse()?;
/// assert!(matches!(body, SanMove::Normal { to: Square::D8, promotion: Some(Role::Queen), .. }));
/// # Ok::<(), tabiya::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SanMove {
    /// Any move but castling.
    Normal {
        /// The piece letter. Without one this is a pawn, or whatever stands on a full origin square.
        role: Option<Role>,
        /// The file of the origin, if given.
        file: Option<File>,
        /// The rank of the origin, if given.
        rank: Option<Rank>,
        /// What stands before the target.
        separator: Option<Separator>,
        /// The target.
        to: Square,
        /// What the pawn becomes.
        promotion: Option<Role>,
    },
    /// `O-O` or `O-O-O`.
    Castle(CastlingSide),
}

/// The mark before a move's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Separator {
    /// `x`
    Capture,
    /// `-`, in long algebraic notation.
    Hyphen,
}

/// The mark after a move that gives check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suffix {
    /// `+`
    Check,
    /// `#`
    Checkmate,
}

impl Suffix {
    #[inline(always)]
    pub(crate) fn char(self) -> char {
        if self == Suffix::Check { '+' } else { '#' }
    }
}

/// The squares from which a move that is written so may start.
#[inline(always)]
pub(crate) fn named_origins(
    role: Role,
    file: Option<File>,
    rank: Option<Rank>,
    separator: Option<Separator>,
    to: Square,
) -> Bitboard {
    let own_file = Bitboard::from(to.file());
    let files = match file {
        Some(file) => file.into(),
        None if role != Role::Pawn => Bitboard::FULL,
        None if separator == Some(Separator::Capture) => !own_file,
        None => own_file,
    };
    files & rank.map_or(Bitboard::FULL, Bitboard::from)
}

impl San {
    /// The one legal move that this names. Capture and check marks are not required to be right.
    ///
    /// # Errors
    /// Says why there is no such move, or that there are several.
    #[inline(always)]
    pub fn to_move(&self, position: &Position) -> Result<Move, IllegalMove> {
        match self.body {
            SanMove::Castle(side) => position.find_castling(side),
            SanMove::Normal {
                role: None,
                file: Some(file),
                rank: Some(rank),
                to,
                promotion,
                ..
            } => position.find_move(Square::new(file, rank), to, promotion),
            // Long algebraic notation may give castling as the king's move, `Ke1-g1`.
            SanMove::Normal {
                role: Some(Role::King),
                file: Some(file),
                rank: Some(rank),
                to,
                promotion,
                ..
            } if Square::new(file, rank) == position.king(position.turn()) => {
                position.find_move(Square::new(file, rank), to, promotion)
            }
            SanMove::Normal { role, file, rank, separator, to, promotion } => {
                let role = role.unwrap_or(Role::Pawn);
                position.resolve(
                    role,
                    named_origins(role, file, rank, separator, to),
                    to,
                    promotion,
                )
            }
        }
    }

    /// The text, without the cost of a formatter.
    #[inline(always)]
    pub(crate) fn word(&self) -> ShortText {
        let mark = self.suffix.unwrap_or(Suffix::Check).char();
        let mut word = ShortText::default().after_if(self.suffix.is_some(), mark);
        match self.body {
            SanMove::Castle(side) => word.after_all(side.notation()),
            SanMove::Normal { role, file, rank, separator, to, promotion } => {
                if let Some(role) = promotion {
                    word = word.after(role.char()).after('=');
                }
                let mark = if separator == Some(Separator::Hyphen) { '-' } else { 'x' };
                after_origin(to.before(word).after_if(separator.is_some(), mark), (file, rank))
                    .after_if(role.is_some(), role.unwrap_or(Role::Pawn).char())
            }
        }
    }
}

#[inline(always)]
fn after_origin(word: ShortText, (file, rank): (Option<File>, Option<Rank>)) -> ShortText {
    word.after_if(rank.is_some(), rank.unwrap_or(Rank::First).char())
        .after_if(file.is_some(), file.unwrap_or(File::A).char())
}

impl Position {
    /// The legal move `mv` in standard algebraic notation, such as `Nbd2+`.
    #[inline(always)]
    #[must_use]
    pub fn san(&self, mv: Move) -> San {
        let capture = self.is_capture(mv);
        let origin = if self.may_have_rival(mv) {
            self.origin_among_rivals(mv)
        } else {
            let names_file = capture & (mv.role() == Role::Pawn);
            (select_unpredictable(names_file, Some(mv.from().file()), None), None)
        };
        self.algebraic(mv, origin, capture.then_some(Separator::Capture))
    }

    /// The text of [`Position::san`], but mate may be marked as a check. So nine moves in ten take
    /// no branch, and only the last of a line needs more.
    #[inline(always)]
    pub(crate) fn word_before_reply(&self, mv: Move) -> ShortText {
        if mv.is_special() {
            return self.special_word(mv);
        }
        let (capture, is_pawn) = (self.is_capture(mv), mv.role() == Role::Pawn);
        let letter = select_unpredictable(is_pawn, mv.from().file().char(), mv.role().char());
        let mark =
            ShortText::default().after_if(self.ordinary_gives_check(mv), Suffix::Check.char());
        let mut word = mv.to().before(mark).after_if(capture, 'x');
        if self.may_have_rival(mv) {
            word = after_origin(word, self.origin_among_rivals(mv));
        }
        word.after_if(capture | !is_pawn, letter)
    }

    #[inline(never)]
    fn special_word(&self, mv: Move) -> ShortText {
        self.san(mv).word()
    }

    /// The legal move `mv` in long algebraic notation, such as `Nb1-d2+`.
    #[must_use]
    pub fn long_algebraic(&self, mv: Move) -> San {
        let separator = if self.is_capture(mv) { Separator::Capture } else { Separator::Hyphen };
        self.algebraic(mv, (Some(mv.from().file()), Some(mv.from().rank())), Some(separator))
    }

    #[inline(never)]
    fn origin_among_rivals(&self, mv: Move) -> (Option<File>, Option<Rank>) {
        origin_hint(mv.from(), self.rivals(mv))
    }

    #[inline(always)]
    fn algebraic(
        &self,
        mv: Move,
        (file, rank): (Option<File>, Option<Rank>),
        separator: Option<Separator>,
    ) -> San {
        let role = Some(mv.role()).filter(|&role| role != Role::Pawn);
        let normal =
            SanMove::Normal { role, file, rank, separator, to: mv.to(), promotion: mv.promotion() };
        let suffix = self.gives_check(mv).then(|| self.after(mv).suffix_of_check());
        San { body: mv.castling_side().map_or(normal, SanMove::Castle), suffix }
    }

    /// The suffix of a move that has led here with check.
    #[inline(always)]
    pub(crate) fn suffix_of_check(&self) -> Suffix {
        if self.has_legal_moves() { Suffix::Check } else { Suffix::Checkmate }
    }
}

impl FromStr for San {
    type Err = MoveError;

    #[inline]
    fn from_str(text: &str) -> Result<San, MoveError> {
        match syntax::san(text.as_bytes()) {
            Ok(([], san)) => Ok(san),
            _ => Err(MoveError::syntax(text)),
        }
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.word().to_str())
    }
}
