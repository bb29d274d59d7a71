//! The criteria on positions, in a game's main line or in its variations too.

use super::{Target, Test};
use crate::{
    Board, Material, Move, Position,
    analysis::facts::main_line,
    pgn::{Error, GamePosition, NodeId, RawGame, Tree, replay::memo::Interest},
    variant::{Rules, VariantMove, VariantPosition},
};

impl Test {
    /// Whether a variation can make it true.
    pub(in crate::analysis) fn is_of_positions(&self) -> bool {
        matches!(self, Test::Reaches(_) | Test::Moves(_) | Test::Material(_) | Test::Pattern(_))
    }

    /// Whether it [is of positions](Test::is_of_positions), and true of any of the game's lines.
    pub(super) fn holds_in_any_line(&self, game: &RawGame<'_>) -> Result<bool, Error> {
        Ok(match self {
            Test::Pattern(pattern) => pattern.find_in_variations(&game.tree()?).is_some(),
            Test::Reaches(target) if game.is_variant() => {
                any_position(&game.variant_tree()?, |it| matches_variant(target, it))
            }
            Test::Reaches(target) => any_position(&game.tree()?, |it| target.matches(it)),
            // These two are the same under any rules.
            Test::Material(material) => {
                let has_it = has_either_way(*material);
                any_position(&game.variant_tree()?, |it| has_it(it.board()))
            }
            Test::Moves(moves) => {
                let tree = game.variant_tree()?;
                let follow = |nodes: Vec<NodeId>, mv: &Move| {
                    let children = nodes.into_iter().flat_map(|node| tree[node].children());
                    children
                        .filter(|&&it| tree[it].ply().is_some_and(|ply| is_same(mv, ply)))
                        .copied()
                        .collect()
                };
                let root = Tree::<VariantPosition>::ROOT;
                is_usual_start(tree.start()) && !moves.iter().fold(vec![root], follow).is_empty()
            }
            _ => false,
        })
    }
}

fn any_position<P: GamePosition>(tree: &Tree<P>, is_wanted: impl Fn(&P) -> bool) -> bool {
    let mut waiting = vec![Tree::<P>::ROOT];
    while let Some(node) = waiting.pop() {
        if is_wanted(tree[node].position()) {
            return true;
        }
        waiting.extend(tree[node].children());
    }
    false
}

pub(super) fn reaches(game: &RawGame<'_>, target: &Target) -> Result<bool, Error> {
    let men = target.position().board().occupied().count();
    has_position(game, men, |it| target.matches(it), &|it| matches_variant(target, it))
}

fn matches_variant(target: &Target, position: &VariantPosition) -> bool {
    let as_standard = || VariantPosition { rules: Rules::Standard, ..*position }.to_standard();
    position.board() == target.position().board()
        && as_standard().is_some_and(|it| target.matches(&it))
}

pub(super) fn has_material(game: &RawGame<'_>, material: Material) -> Result<bool, Error> {
    let has_it = has_either_way(material);
    has_position(game, material.men(), |it| has_it(it.board()), &|it| has_it(it.board()))
}

/// The test of whether a board has `material`, with either side as White.
#[inline(always)]
pub(in crate::analysis) fn has_either_way(material: Material) -> impl Fn(&Board) -> bool {
    let (men, either) = (material.men(), [material, material.swap_colors()]);
    #[inline(always)]
    move |board| board.occupied().count() == men && either.contains(&board.material())
}

/// A wanted position has so many `men`.
fn has_position(
    game: &RawGame<'_>,
    men: usize,
    is_wanted: impl Fn(&Position) -> bool,
    is_wanted_in_variant: &dyn Fn(&VariantPosition) -> bool,
) -> Result<bool, Error> {
    let mut is_found = false;
    if game.is_variant() {
        main_line::each_variant_position(game, |it| is_found |= is_wanted_in_variant(it))?;
    } else {
        let end = game.skim(&mut |position, _| {
            is_found = is_wanted(position);
            if is_found { Interest::NONE } else { Interest::in_men(men, position) }
        })?;
        is_found |= is_wanted(&end);
    }
    Ok(is_found)
}

pub(super) fn starts_with(game: &RawGame<'_>, moves: &[Move]) -> Result<bool, Error> {
    let (mut wanted, mut agrees) = (moves.iter(), true);
    let has_usual_start = if game.is_variant() {
        game.variant_replay(|_, ply| agrees &= wanted.next().is_none_or(|mv| is_same(mv, ply)))?;
        is_usual_start(&game.variant_start()?)
    } else {
        game.skim(&mut |_, ply| {
            agrees &= wanted.next().is_none_or(|&mv| ply == mv.into());
            Interest::all_if(agrees && wanted.len() > 0)
        })?;
        game.start()?.repeats(&Position::default())
    };
    Ok(agrees && wanted.len() == 0 && has_usual_start)
}

fn is_usual_start(start: &VariantPosition) -> bool {
    let usual = Position::default();
    (start.board(), start.turn()) == (usual.board(), usual.turn())
}

fn is_same(ours: &Move, theirs: VariantMove) -> bool {
    (Some(ours.from()), Some(ours.to()), ours.promotion())
        == (theirs.from(), theirs.to(), theirs.promotion())
}
