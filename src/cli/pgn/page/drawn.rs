//! What the page asks of a position, standard or of a variant.

use std::{
    fmt::{self, Display, Write},
    iter::repeat_n,
};

use tabiya::{
    Board, Color, Language, Piece, Position, Role, Square,
    diagram::SvgDiagram,
    openings::Opening,
    pgn::{GamePosition, Ply},
    variant::{Rules, VariantMove, VariantPosition},
};

pub(crate) trait Drawn: GamePosition {
    fn notation(&self, ply: Self::Ply) -> impl Display;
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

    /// `12. ` or `12... `
    fn write_number(&self, out: &mut String) {
        out.push_str(itoa::Buffer::new().format(self.fullmove_number()));
        out.push_str(if self.turn() == Color::White { ". " } else { "... " });
    }

    fn write_ply(&self, ply: Self::Ply, language: Language, out: &mut String) -> fmt::Result {
        match language {
            Language::English => write!(out, "{}", self.notation(ply)),
            _ => out.write_str(&language.translate(&self.notation(ply).to_string())),
        }
    }

    /// The attributes by which the script draws this position after that of `before`. `data-c` has
    /// each square that changes, with its piece or `-`, and that of a king in check with `+`.
    fn write_changes(&self, before: &Board, out: &mut String) {
        let board = self.board();
        let of_role = |role| board.by_role(role) ^ before.by_role(role);
        let of_color = board.by_color(Color::White) ^ before.by_color(Color::White);
        let changed = Role::ALL.into_iter().fold(of_color, |all, role| all | of_role(role));
        out.push_str(" data-c=\"");
        let mut write = |square: Square, change: char| {
            out.push(square.file().char());
            out.push(square.rank().char());
            out.push(change);
        };
        // Nearly every move empties one square and fills one, so these loops are predictable.
        (changed & !board.occupied()).into_iter().for_each(|square| write(square, '-'));
        for square in changed & board.occupied() {
            write(square, board.piece_at(square).map_or('-', |man| man.char()));
        }
        if let Some(king) = self.checked_king() {
            write(king, '+');
        }
        out.push('"');
        if let Some(pieces) = self.in_hand() {
            out.extend([" data-h=\"", &pieces, "\""]);
        }
    }
}

impl Drawn for Position {
    fn notation(&self, ply: Ply) -> impl Display {
        ply.san(self)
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
    fn notation(&self, ply: VariantMove) -> impl Display {
        self.san(ply)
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
