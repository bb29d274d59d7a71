//! Pawn structures, as patterns.

use super::Pattern;
use crate::{
    Board, Color, Role,
    analysis::{ValueError, facts::names::words},
};

/// In the middle of an exchange the pawns may stand so by chance.
const LASTING_POSITIONS: usize = 6;

/// Each structure's names, and what makes it, with the colours as they usually are.
#[rustfmt::skip]
const STRUCTURES: [(&[&str], &str); 14] = [
    (&["benoni"], "Pd5 and Pe2-4 and not Pc1-8 and pc5 and pd6 and not pe1-8"),
    (&["boleslavsky"], "Pe4 and not Pd1-8 and pd6 and pe5 and not pc1-8"),
    (&["carlsbad", "karlsbad"], "Pd4 and Pe2-3 and not Pc1-8 and pd5 and pc6-7 and not pe1-8"),
    (&["caro-kann", "caro"], "Pd4 and Pc2-4 and not Pe1-8 and pc6 and pe6 and not pd1-8"),
    (&["dragon"], "Pe4 and Pc2-3 and not Pd1-8 and pd6 and pe7 and pg6 and not pc1-8"),
    (&["french"], "Pd4 and Pe5 and pd5 and pe6"),
    (&["hanging-pawns", "hanging"], "Pc4 and Pd4 and not P[b1-8,e1-8] and not pc-d1-8"),
    (&["hedgehog"], "Pc4 and not Pd1-8 and pa6 and pb6 and pd6 and pe6 and not pc1-8"),
    (&["isolani", "iqp", "isolated-queens-pawn", "isolated-queen-pawn"], "Pd4 and not P[c1-8,e1-8] and not pd1-8"),
    (&["kings-indian"], "Pc4 and Pd5 and Pe4 and pd6 and pe5"),
    (&["maroczy", "maroczy-bind"], "Pc4 and Pe4 and not Pd1-8 and pd6-7 and pe6-7 and not pc1-8"),
    (&["scheveningen"], "Pe4 and Pc2-3 and not Pd1-8 and pd6 and pe6 and not pc1-8"),
    (&["slav"], "Pd4 and Pe2-4 and not Pc1-8 and pc6 and pe6 and not pd1-8"),
    (&["stonewall"], "Pd4 and Pe3 and Pf4 and Pc2-3"),
];

impl Pattern {
    /// A pawn structure. A name such as `Carlsbad` or `Maróczy` matches with either colour, once
    /// the structure has lasted for three moves. A FEN of pawns alone matches just those pawns.
    ///
    /// # Errors
    /// The text is neither, and the error lists the names.
    pub fn structure(text: &str) -> Result<Pattern, ValueError> {
        let source = if text.contains('/') {
            const FORM: &str = "a structure is a name, or a FEN that has only pawns";
            exactly(&pawns_alone(text).ok_or(ValueError::Malformed(FORM))?)
        } else {
            let name = words(text).join("-");
            let name = name.trim_end_matches("-structure");
            let unknown = || ValueError::UnknownName(STRUCTURES.map(|(names, _)| names[0]).into());
            let (_, test) =
                STRUCTURES.iter().find(|it| it.0.contains(&name)).ok_or_else(unknown)?;
            format!("flipcolor {test} for {LASTING_POSITIONS}")
        };
        source.parse().map_err(|cause: super::PatternError| ValueError::Pattern(cause.to_string()))
    }

    /// Whether a text is a FEN of pawns alone, which [`Pattern::structure`] takes.
    #[must_use]
    pub fn is_structure(fen: &str) -> bool {
        pawns_alone(fen).is_some()
    }
}

fn pawns_alone(fen: &str) -> Option<Board> {
    let board: Board = fen.split_whitespace().next()?.parse().ok()?;
    (board.occupied() == board.by_role(Role::Pawn)).then_some(board)
}

fn exactly(board: &Board) -> String {
    let tests = [(Color::White, 'P'), (Color::Black, 'p')].map(|(color, letter)| {
        let pawns = board.pieces(color, Role::Pawn);
        let each = pawns.into_iter().map(|square| format!(" and {letter}{square}"));
        format!("#{letter} == {}{}", pawns.count(), each.collect::<String>())
    });
    tests.join(" and ")
}
