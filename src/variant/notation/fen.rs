//! FEN of the general position.

use std::{
    fmt::{self, Write},
    iter,
    str::FromStr,
};

use super::fen_grammar::{self, Parts};
use crate::{
    Board, CastlingStyle, Color, FenError, Piece, Role, Setup,
    notation::fen::{self, FenText, Letters},
    variant::{Rules, VariantPosition},
};

impl VariantPosition {
    /// Reads a FEN with any placement. Ask [`VariantPosition::faults`] whether it is valid.
    ///
    /// This takes all that [`Position`](crate::Position) does, and drops the same stale castling
    /// rights. Without a `style`, the FEN decides it. `startpos` is the start under `rules`.
    ///
    /// | Part | Written | Also read |
    /// |---|---|---|
    /// | Pockets | `RNBQKBNR[Qp] w` | `RNBQKBNR/Qp w` |
    /// | A promoted piece | `Q~` | |
    /// | Checks | those left: `KQkq - 2+3 0 1` | those given: `KQkq - 0 1 +1+0` |
    ///
    /// ```
    /// use tabiya::variant::{Rules, VariantPosition};
    ///
    /// let fen = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 9 +2+0";
    /// let position = VariantPosition::from_fen(fen, Rules::ThreeCheck, None)?;
    /// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/R3K3 w Q - 1+3 0 9");
    /// # Ok::<(), tabiya::FenError>(())
    /// ```
    ///
    /// # Errors
    /// Names the field that is wrong, or that belongs to other rules.
    pub fn from_fen(
        text: &str,
        rules: Rules,
        style: Option<CastlingStyle>,
    ) -> Result<VariantPosition, FenError> {
        assemble(&fen_grammar::split(text)?, rules, style)
    }

    /// The FEN with every castling right as its rook's file, such as `HAha`.
    #[must_use]
    pub fn shredder_fen(&self) -> String {
        fmt::from_fn(|f| self.write_fen(Some(Letters::Files), f)).to_string()
    }

    /// The FEN with `KQkq` for the outermost rooks, for a reader that knows whether it is Chess960.
    #[must_use]
    pub fn x_fen(&self) -> String {
        fmt::from_fn(|f| self.write_fen(Some(Letters::Sides), f)).to_string()
    }

    fn write_fen(&self, letters: Option<Letters>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let normal = self.normalized();
        if normal.promoted.is_empty() {
            write!(f, "{}", self.board())?;
        } else {
            let mut men = self.board().occupied().flip_vertical().into_iter();
            for run in self.board().to_string().split_inclusive(char::is_alphabetic) {
                let is_promoted =
                    men.next().is_some_and(|it| normal.promoted.contains(it.flip_vertical()));
                write!(f, "{run}{}", if is_promoted { "~" } else { "" })?;
            }
        }
        if self.rules == Rules::Crazyhouse {
            let men = Color::ALL.into_iter().flat_map(|it| normal.pockets.each(it));
            iter::once('[')
                .chain(men.map(Piece::char))
                .chain([']'])
                .try_for_each(|it| f.write_char(it))?;
        }
        let setup = Setup { board: with_castling_kings(self), ..normal.setup };
        let mut state = FenText::new();
        fen::push_state(&mut state, &setup, letters);
        f.write_str(&state)?;
        if self.rules == Rules::ThreeCheck {
            write!(f, " {}+{}", self.checks_left[Color::White], self.checks_left[Color::Black])?;
        }
        write!(f, " {} {}", setup.halfmove_clock, setup.fullmove_number)
    }
}

fn assemble(
    parts: &Parts,
    rules: Rules,
    style: Option<CastlingStyle>,
) -> Result<VariantPosition, FenError> {
    if parts.pockets.is_some_and(|it| it.men() > 0) && rules != Rules::Crazyhouse {
        return Err(FenError::ForeignPockets);
    }
    if parts.checks_left.is_some() && rules != Rules::ThreeCheck {
        return Err(FenError::ForeignChecks);
    }
    let mut position = rules.start();
    position.castling_style = CastlingStyle::Chess960;
    if let Some(board) = parts.board {
        (position.setup.board, position.promoted) = (board, parts.promoted);
        let castlers = with_castling_kings(&position);
        let ranks = if castlers == board { parts.ranks.clone() } else { castlers.to_string() };
        position.setup = Setup { board, ..fen::read(&(ranks + &parts.others), style)?.0 };
    } else {
        fen::read(&format!("{}{}", parts.ranks, parts.others), style)?;
    }
    position.setup.fullmove_number = position.setup.fullmove_number.max(1);
    if !rules.has_castling() {
        position.setup.castling_rooks = Default::default();
    }
    position.castling_style = style.unwrap_or_else(|| position.needed_castling_style());
    position.pockets = parts.pockets.unwrap_or_default();
    position.checks_left = parts.checks_left.unwrap_or(position.checks_left);
    Ok(position)
}

/// The board with no king but those that could castle, since the standard code knows of one a side.
fn with_castling_kings(position: &VariantPosition) -> Board {
    let mut board = *position.board();
    for color in Color::ALL {
        for king in board.pieces(color, Role::King) & color.back_rank() {
            if position.castling_king(color) != Some(king) {
                board.set(king, Some(Piece::new(color, Role::Queen)));
            }
        }
    }
    board
}

/// Pockets mean Crazyhouse, and a count of checks Three-check. Any other FEN is of standard chess.
impl FromStr for VariantPosition {
    type Err = FenError;

    fn from_str(text: &str) -> Result<VariantPosition, FenError> {
        let parts = fen_grammar::split(text)?;
        let rules = match parts {
            Parts { pockets: Some(_), .. } => Rules::Crazyhouse,
            Parts { checks_left: Some(_), .. } => Rules::ThreeCheck,
            _ => Rules::Standard,
        };
        assemble(&parts, rules, None)
    }
}

/// The FEN of the [normalized](VariantPosition::normalized) position.
impl fmt::Display for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_fen(None, f)
    }
}

impl fmt::Debug for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VariantPosition({}, {self})", self.rules)
    }
}
