//! What the page asks of a position, standard or of a variant.

use std::{fmt::Write, iter::repeat_n};

use tabiya::{
    Board, Color, Language, Piece, Position, Role, Square,
    diagram::SvgDiagram,
    openings::Opening,
    pgn::{GamePosition, Ply},
    variant::{Rules, VariantMove, VariantPosition},
};

pub(in crate::cli::pgn) trait Drawn: GamePosition {
    fn notation(&self, ply: Self::Ply, language: Language) -> String;
    fn diagram(&self, last: Option<Self::Ply>) -> SvgDiagram;
    fn checked_king(&self) -> Option<Square>;
    fn is_mate(&self) -> bool;
    /// Whether the men stand as at the start of a game, in any order.
    fn is_initial(&self) -> bool;

    fn opening(&self) -> Option<&'static Opening> {
        None
    }

    /// In Crazyhouse, a letter for each piece in hand.
    fn in_hand(&self) -> Option<String> {
        None
    }

    /// `12.` or `12...`
    fn number(&self) -> String {
        let dots = if self.turn() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.fullmove_number())
    }

    /// The attributes by which the script draws this position after that of `before`. `data-c` has
    /// each square that changes, with its piece or `-`, and that of a king in check with `+`.
    fn changes_from(&self, before: &Board) -> String {
        let (board, mut text) = (self.board(), " data-c=\"".to_owned());
        let of_role = |role| board.by_role(role) ^ before.by_role(role);
        let of_color = board.by_color(Color::White) ^ before.by_color(Color::White);
        let changed = Role::ALL.into_iter().fold(of_color, |all, role| all | of_role(role));
        let changes =
            changed.into_iter().map(|it| (it, board.piece_at(it).map_or('-', |man| man.char())));
        for (square, change) in changes.chain(self.checked_king().map(|king| (king, '+'))) {
            text.extend([square.file().char(), square.rank().char(), change]);
        }
        text.push('"');
        if let Some(pieces) = self.in_hand() {
            let _ = write!(text, " data-h=\"{pieces}\"");
        }
        text
    }
}

impl Drawn for Position {
    fn notation(&self, ply: Ply, language: Language) -> String {
        language.translate(&ply.san(self).to_string())
    }

    fn diagram(&self, last: Option<Ply>) -> SvgDiagram {
        SvgDiagram::of_moment(self, last.and_then(Ply::to_move))
    }

    fn checked_king(&self) -> Option<Square> {
        self.is_check().then(|| self.king(self.turn()))
    }

    fn is_mate(&self) -> bool {
        self.is_checkmate()
    }

    fn is_initial(&self) -> bool {
        self.board().occupied() == Position::default().board().occupied()
    }

    fn opening(&self) -> Option<&'static Opening> {
        Opening::of(self)
    }
}

impl Drawn for VariantPosition {
    fn notation(&self, ply: VariantMove, language: Language) -> String {
        language.translate(&self.san(ply).to_string())
    }

    fn diagram(&self, last: Option<VariantMove>) -> SvgDiagram {
        self.svg_diagram(last)
    }

    fn checked_king(&self) -> Option<Square> {
        self.king(self.turn()).filter(|_| self.is_check())
    }

    fn is_mate(&self) -> bool {
        self.is_checkmate()
    }

    fn is_initial(&self) -> bool {
        self.board().occupied() == self.rules.start().board().occupied()
    }

    fn in_hand(&self) -> Option<String> {
        let pockets = (self.rules == Rules::Crazyhouse).then_some(self.pockets)?;
        let kinds = Color::ALL.map(|color| Role::ALL.map(|role| Piece::new(color, role)));
        let piles =
            kinds.as_flattened().iter().rev().map(|&it| repeat_n(it.char(), pockets.count(it)));
        Some(piles.flatten().collect())
    }
}
