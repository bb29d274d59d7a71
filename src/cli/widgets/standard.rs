//! The screens hold every game as a variant's. The engine takes only standard chess and Chess960.

use tabiya::{
    CastlingStyle, Game, Move, Position, UciMove,
    pgn::VariantTree,
    variant::{Rules, VariantGame, VariantMove, VariantPosition},
};

/// The game as the engine takes it, or the sentence that says why it does not.
pub(crate) fn for_engine(game: &VariantGame) -> Result<Game, String> {
    let tree = VariantTree::from(game).to_standard();
    tree.map(|tree| tree.game_to(tree.end())).ok_or_else(|| why_no_engine(game.position()))
}

pub(crate) fn why_no_engine(position: &VariantPosition) -> String {
    match position.rules {
        Rules::Standard => "That needs a legal position.".to_owned(),
        rules => format!("That works only in standard chess and Chess960, not in {rules}."),
    }
}

/// The same move, for the general position.
pub(crate) fn general_move(position: &Position, mv: Move) -> VariantMove {
    let UciMove { from, to, promotion } = position.uci(mv, CastlingStyle::Chess960);
    // What is legal in a `Position` is legal in the general one.
    VariantPosition::from(*position).move_between(from, to, promotion).unwrap_or(VariantMove::Null)
}
