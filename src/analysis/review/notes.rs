//! Writes a review's verdicts into a game, in place of those of an earlier review.

use std::ops::Range;

use super::{Explanation, Fault, Standing, Step};
use crate::{
    ByColor, Color, Move, Score,
    pgn::{Annotations, GameTree, Nag, Node, NodeId},
};

pub(super) const ACCURACY_TAGS: ByColor<&str> = ByColor::new("WhiteAccuracy", "BlackAccuracy");
const BETTER: &str = " was better.";
/// The command for our evaluation, where `[%eval]` has another that stays.
const BESIDE: &str = "review";

/// The engine that has reviewed a game, if its tags say that one has.
pub(super) fn engine_of(tree: &GameTree) -> Option<&str> {
    let tags = tree.tags();
    Color::ALL.into_iter().find_map(|side| tags.get(ACCURACY_TAGS[side]))?;
    tags.get("Analyzer").or(tags.get("Annotator"))
}

pub(super) fn name_engine(tree: &mut GameTree, engine: &str) {
    let tags = tree.tags_mut();
    let is_taken = tags.get("Annotator").is_some_and(|it| it != engine);
    let is_second = is_taken || tags.get("Analyzer").is_some();
    tags.set(if is_second { "Analyzer" } else { "Annotator" }, engine);
}

/// Writes the result of a search of this `depth`. An evaluation that is there stays if it states a
/// greater depth, or if it states none and is not of an earlier review.
pub(super) fn write_eval(
    notes: &mut Annotations,
    standing: Standing,
    depth: u32,
    was_reviewed: bool,
) {
    let is_ours = was_reviewed && notes.commands(BESIDE).next().is_none();
    let stays = notes.commands("eval").next().is_some()
        && stated_depth(notes, "eval").map_or(!is_ours, |stated| stated > depth);
    let argument = standing.eval().map(|eval| match depth {
        0 => eval.to_string().replace('+', ""),
        _ => format!("{eval},{depth}").replace('+', ""),
    });
    notes.set_command(BESIDE, None);
    notes.set_command(if stays { BESIDE } else { "eval" }, argument);
}

/// What [`write_eval`] has written.
pub(super) fn own_eval(notes: &Annotations) -> Option<(Score, Option<u32>)> {
    match notes.commands(BESIDE).next() {
        Some(argument) => Some((argument.parse().ok()?, stated_depth(notes, BESIDE))),
        None => Some((notes.eval()?, stated_depth(notes, "eval"))),
    }
}

/// The 40 of `[%eval 0.31,40]`.
fn stated_depth(notes: &Annotations, command: &str) -> Option<u32> {
    notes.commands(command).next()?.rsplit_once([',', '/', ' '])?.1.parse().ok()
}

/// Gives a faulty move its mark, its sentences and the better line.
pub(super) fn write_verdict(tree: &mut GameTree, step: &Step) {
    if let Some(fault) = step.fault() {
        mark(tree.annotations_mut(step.node), step, fault);
        add_better_line(tree, step);
    }
}

/// A full stop after the fault's name tells a later review that the glyph is ours too.
fn mark(notes: &mut Annotations, step: &Step, fault: Fault) {
    let has_glyph = notes.nags.iter().any(|nag| (Nag::GOOD..=Nag::DUBIOUS).contains(nag));
    if !has_glyph {
        notes.nags.insert(0, fault.nag());
    }
    let (stop, best) = (if has_glyph { ':' } else { '.' }, step.position.san(step.best[0]));
    let why = step.explanation().map(|why| format!(" {why}")).unwrap_or_default();
    notes.comments.push(format!("{fault}{stop} {best}{BETTER}{why}"));
}

fn add_better_line(tree: &mut GameTree, step: &Step) {
    let Some(parent) = tree[step.node].parent() else { return };
    let better = step.better();
    let has_all =
        |&first: &NodeId| line_from(tree, first).take(better.len()).eq(better.iter().copied());
    if !tree[parent].children().iter().any(has_all)
        && let Ok(end) = better.iter().try_fold(parent, |node, &mv| tree.add_move(node, mv))
    {
        tree.annotations_mut(end).set_eval(step.before.eval());
    }
}

/// The moves of the variation that starts with `first`, up to any pass.
pub(super) fn line_from(tree: &GameTree, first: NodeId) -> impl Iterator<Item = Move> {
    let nodes = std::iter::successors(Some(first), |&node| tree[node].children().first().copied());
    nodes.map_while(|node| tree[node].ply()?.to_move())
}

/// What [`mark`] has written, in a comment that people may have added to since.
pub(super) struct Verdict {
    place: Range<usize>,
    glyph: Option<Nag>,
    pub(super) fault: Fault,
    pub(super) best: String,
    pub(super) explanation: Option<Explanation>,
}

impl Verdict {
    pub(super) fn of(node: &Node) -> Option<Verdict> {
        node.annotations().comments.iter().find_map(|comment| Verdict::find(comment))
    }

    fn find(comment: &str) -> Option<Verdict> {
        comment.match_indices(BETTER).find_map(|(at, _)| {
            let (before, best) = comment[..at].rsplit_once(' ')?;
            let name = before.strip_suffix(['.', ':'])?;
            let (fault, earlier) = Fault::ALL
                .into_iter()
                .find_map(|it| Some((it, name.strip_suffix(&it.to_string())?)))?;
            let end = at + BETTER.len();
            let explanation = comment[end..].strip_prefix(' ').and_then(Explanation::starting);
            let length = explanation.as_ref().map_or(0, |it| 1 + it.text.len());
            Some(Verdict {
                place: earlier.len()..end + length,
                glyph: before.ends_with('.').then(|| fault.nag()),
                fault,
                best: best.to_owned(),
                explanation,
            })
        })
    }
}

/// Takes away what [`write_verdict`] has added, but no line that people have added to.
pub(super) fn erase_verdict(tree: &mut GameTree, node: NodeId) {
    let (notes, mut verdicts) = (tree.annotations_mut(node), Vec::new());
    for comment in &mut notes.comments {
        while let Some(verdict) = Verdict::find(comment) {
            let parts = [&comment[..verdict.place.start], &comment[verdict.place.end..]];
            *comment = parts.map(str::trim).join(" ").trim().to_owned();
            verdicts.push(verdict);
        }
    }
    notes.comments.retain(|comment| !comment.is_empty());
    notes.nags.retain(|&nag| verdicts.iter().all(|it| it.glyph != Some(nag)));
    let Some(parent) = tree[node].parent() else { return };
    let is_ours = |&first: &NodeId| {
        let san = tree[first].ply().map(|ply| ply.word(tree[parent].position()).to_str());
        verdicts.iter().any(|it| san.as_deref() == Some(&*it.best)) && is_untouched(tree, first)
    };
    let lines: Vec<_> = tree[parent].children().iter().skip(1).copied().filter(is_ours).collect();
    lines.into_iter().for_each(|first| tree.remove(first));
}

/// Whether a variation is as [`add_better_line`] leaves it: bare moves, and an evaluation.
pub(super) fn is_untouched(tree: &GameTree, mut node: NodeId) -> bool {
    let is_bare = |notes: &Annotations| *notes == Annotations::default();
    while let &[next] = tree[node].children()
        && is_bare(tree[node].annotations())
    {
        node = next;
    }
    let mut notes = tree[node].annotations().clone();
    let has_eval = notes.eval().is_some();
    notes.set_eval(None);
    has_eval && is_bare(&notes) && tree[node].children().is_empty()
}
