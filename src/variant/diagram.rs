//! Diagrams of the general position.

use super::{Rules, VariantMove, VariantPosition};
use crate::{
    Material,
    diagram::{SvgDiagram, TextDiagram, Tint},
};

impl VariantPosition {
    /// The board as text, in Crazyhouse with the pockets.
    ///
    /// ```
    /// use tabiya::variant::VariantPosition;
    ///
    /// let position: VariantPosition = "k7/8/8/8/8/8/8/K7[QPP] w".parse()?;
    /// assert!(position.text_diagram().to_string().ends_with("\n   [Q P P]"));
    /// # Ok::<(), tabiya::FenError>(())
    /// ```
    pub fn text_diagram(&self) -> TextDiagram {
        TextDiagram::new(self.board()).pockets(self.pockets_in_use())
    }

    /// The board as a picture, in Crazyhouse with the pockets. The squares of the last move are
    /// yellow, and that of a king in check is red.
    pub fn svg_diagram(&self, last_move: Option<VariantMove>) -> SvgDiagram {
        let mut diagram = SvgDiagram::new(self.board()).pockets(self.pockets_in_use());
        for square in last_move.iter().flat_map(|mv| [mv.from(), mv.to()]).flatten() {
            diagram = diagram.highlight(square, Tint::Yellow);
        }
        match self.king(self.turn()) {
            Some(king) if self.is_check() => diagram.highlight(king, Tint::Red),
            _ => diagram,
        }
    }

    fn pockets_in_use(&self) -> Option<Material> {
        (self.rules == Rules::Crazyhouse).then(|| self.normalized().pockets)
    }
}
