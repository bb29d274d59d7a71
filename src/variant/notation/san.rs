//! Algebraic notation, with drops and the null move.

use std::{fmt, str::FromStr};

use nom::{Parser, combinator::all_consuming};

use crate::{
    File, IllegalMove, Language, MoveError, Rank, Role, San, SanMove, Separator, Square, Suffix,
    notation::san::{
        named_origins,
        syntax::{self, Parsed},
        typed,
    },
    rules::origin_hint,
    variant::{VariantMove, VariantPosition},
};

/// A move of any variant in algebraic notation: syntax, apart from any position.
///
/// ```
/// use tabiya::variant::{Rules, VariantPosition, VariantSan};
///
/// let position = VariantPosition::from_fen("8/P7/8/8/8/8/8/7n w", Rules::Antichess, None)?;
/// let mv = "a8=K".parse::<VariantSan>()?.to_move(&position)?;
/// assert_eq!(position.uci(mv).to_string(), "a7a8k");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum VariantSan {
    /// A move on the board.
    Move(San),
    /// Such as `N@f3+`. A pawn's is written `@e4`, and also read as `P@e4`.
    Drop { role: Role, to: Square, suffix: Option<Suffix> },
    /// `--`, also read as `Z0`, `0000` and `@@@@`.
    Null,
}

impl VariantSan {
    /// The one legal move, or the null move, that this names. Capture and check marks are not
    /// required to be right.
    ///
    /// # Errors
    /// Says why there is no such move, or that there are several.
    pub fn to_move(&self, position: &VariantPosition) -> Result<VariantMove, IllegalMove> {
        match *self {
            Self::Move(san) => position.resolve_san(san),
            Self::Drop { role, to, .. } => position.find_drop(role, to),
            Self::Null => Ok(VariantMove::Null),
        }
    }
}

impl VariantPosition {
    /// The legal move that a person or a program means by `text`: a drop, or all that
    /// [`Position::parse_move`](crate::Position::parse_move) takes.
    ///
    /// # Errors
    /// Says that the text is no move, or why the move is illegal.
    pub fn parse_move(&self, text: &str) -> Result<VariantMove, MoveError> {
        self.parse_move_in(text, Language::English)
    }

    /// [`VariantPosition::parse_move`] with the piece letters of `language`.
    ///
    /// # Errors
    /// Says that the text is no move, or why the move is illegal.
    pub fn parse_move_in(&self, text: &str, language: Language) -> Result<VariantMove, MoveError> {
        let word = typed::word(text);
        let mut word = word.translated(language).unwrap_or(word);
        word.ignore_case(false);
        match word.read(whole_drop) {
            Some((_, drop)) => Ok(drop.to_move(self)?),
            None => typed::read(text, language, self.board(), &|san| self.resolve_san(san)),
        }
    }

    /// The legal move `mv` in standard algebraic notation. `#` marks every move that decides the game.
    #[must_use]
    pub fn san(&self, mv: VariantMove) -> VariantSan {
        let capture = self.is_capture(mv);
        let origin = match mv {
            VariantMove::Normal { role, from, to, .. } if role != Role::Pawn => {
                let mut rivals = self.reaching(self.board().by_role(role) ^ from, to.into());
                for from in rivals {
                    if self
                        .judge_effect(VariantMove::Normal { role, from, to, promotion: None })
                        .is_err()
                    {
                        rivals ^= from;
                    }
                }
                origin_hint(from, rivals)
            }
            _ => (mv.from().filter(|_| capture).map(Square::file), None),
        };
        self.algebraic(mv, origin, capture.then_some(Separator::Capture))
    }

    /// The legal move `mv` in long algebraic notation, such as `Nb1-d2+`.
    #[must_use]
    pub fn long_algebraic(&self, mv: VariantMove) -> VariantSan {
        let separator = if self.is_capture(mv) { Separator::Capture } else { Separator::Hyphen };
        let origin = (mv.from().map(Square::file), mv.from().map(Square::rank));
        self.algebraic(mv, origin, Some(separator))
    }

    fn algebraic(
        &self,
        mv: VariantMove,
        (file, rank): (Option<File>, Option<Rank>),
        separator: Option<Separator>,
    ) -> VariantSan {
        let Some((role, to)) = mv.role().zip(mv.to()) else { return VariantSan::Null };
        let next = self.after(mv);
        let is_decided = next.variant_outcome().is_some_and(|it| it.winner().is_some());
        let suffix = if is_decided || next.is_checkmate() {
            Some(Suffix::Checkmate)
        } else {
            next.is_check().then_some(Suffix::Check)
        };
        if mv.from().is_none() {
            return VariantSan::Drop { role, to, suffix };
        }
        let role = Some(role).filter(|&role| role != Role::Pawn);
        let normal = SanMove::Normal { role, file, rank, separator, to, promotion: mv.promotion() };
        VariantSan::Move(San { body: mv.castling_side().map_or(normal, SanMove::Castle), suffix })
    }

    fn resolve_san(&self, san: San) -> Result<VariantMove, IllegalMove> {
        let (role, file, rank, separator, to, promotion) = match san.body {
            SanMove::Castle(side) => return self.find_castling(side),
            SanMove::Normal { role, file, rank, separator, to, promotion } => {
                (role, file, rank, separator, to, promotion)
            }
        };
        // With a whole origin the letter may be missing, and a king's move may be castling.
        if let Some(from) = file.zip(rank).map(|(file, rank)| Square::new(file, rank))
            && role.is_none_or(|role| self.board().role_at(from) == Some(role))
        {
            return self.find_move(from, to, promotion);
        }
        let role = role.unwrap_or(Role::Pawn);
        self.resolve(role, named_origins(role, file, rank, separator, to), to, promotion)
    }
}

fn whole_drop(input: &[u8]) -> Parsed<'_, VariantSan> {
    let (rest, ((role, to), suffix)) =
        all_consuming((syntax::drop, syntax::suffix)).parse(input)?;
    Ok((rest, VariantSan::Drop { role: role.unwrap_or(Role::Pawn), to, suffix }))
}

impl FromStr for VariantSan {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<VariantSan, MoveError> {
        match whole_drop(text.as_bytes()) {
            Ok((_, drop)) => Ok(drop),
            _ if matches!(text, "--" | "Z0" | "0000" | "@@@@") => Ok(VariantSan::Null),
            _ => text.parse().map(VariantSan::Move),
        }
    }
}

impl fmt::Display for VariantSan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Move(san) => san.fmt(f),
            Self::Drop { role, to, suffix } => {
                let letter = (role != Role::Pawn).then(|| role.char());
                let square = [to.file().char(), to.rank().char()];
                let symbols = letter.into_iter().chain(['@']).chain(square);
                f.pad(&symbols.chain(suffix.map(Suffix::char)).collect::<String>())
            }
            Self::Null => f.pad("--"),
        }
    }
}
