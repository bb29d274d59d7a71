//! Writes a review's verdicts into a game, in place of those of an earlier review.

use std::ops::Range;

use super::{Fault, Step};
use crate::pgn::{Annotations, GameTree, Nag, NodeId};

const BETTER: &str = " was better.";
/// How the sentences of an [`Explanation`](super::Explanation) start.
#[rustfmt::skip]
const EXPLANATIONS: [&str; 10] = [
    "A losing capture", "Allows ", "Fails to take ", "Leaves ", "Lets a pawn ", "Loses ", "Misses ",
    "Overlooks en passant", "Puts ", "Stalemates the opponent, which is a draw",
];

/// Annotates the move of `step`, whose evaluation comes from a search of this `depth`.
pub(super) fn write(tree: &mut GameTree, step: &Step, depth: u32) {
    erase_earlier(tree, step.node);
    let notes = tree.annotations_mut(step.node);
    if stated_depth(notes).is_none_or(|stated| stated <= depth) {
        notes.set_eval(step.after.eval());
    }
    if let Some(fault) = step.fault() {
        mark(notes, step, fault);
        add_better_line(tree, step);
    }
}

/// The 40 of `[%eval 0.31,40]`.
fn stated_depth(notes: &Annotations) -> Option<u32> {
    notes.eval()?;
    notes.commands("eval").next()?.rsplit_once([',', '/', ' '])?.1.parse().ok()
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
    let is_best = |&child: &NodeId| tree[child].ply() == Some(step.best[0].into());
    if !tree[parent].children().iter().any(is_best)
        && let Ok(end) = step.better().iter().try_fold(parent, |node, &mv| tree.add_move(node, mv))
    {
        tree.annotations_mut(end).set_eval(step.before.eval());
    }
}

/// What [`mark`] has written, in a comment that people may have added to since.
struct Verdict {
    place: Range<usize>,
    glyph: Option<Nag>,
    best: String,
}

impl Verdict {
    fn find(comment: &str) -> Option<Verdict> {
        comment.match_indices(BETTER).find_map(|(at, _)| {
            let (before, best) = comment[..at].rsplit_once(' ')?;
            let name = before.strip_suffix(['.', ':'])?;
            let (fault, earlier) = Fault::ALL
                .into_iter()
                .find_map(|it| Some((it, name.strip_suffix(&it.to_string())?)))?;
            let end = at + BETTER.len();
            Some(Verdict {
                place: earlier.len()..end + explanation_length(&comment[end..]).unwrap_or(0),
                glyph: before.ends_with('.').then(|| fault.nag()),
                best: best.to_owned(),
            })
        })
    }
}

/// Of the space and the explanation that `text` starts with.
fn explanation_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(' ')?;
    let start = EXPLANATIONS.iter().find(|&start| rest.starts_with(start))?;
    let is_number = |word: &str| word.trim_end_matches('.').parse::<u32>().is_ok();
    let (mut length, mut has_moves) = (0, start.starts_with("Stalemates"));
    for word in rest.split(' ') {
        length += 1 + word.len();
        match word.ends_with('.') {
            true if is_number(word) => has_moves = true,
            true => return has_moves.then_some(length),
            false => {}
        }
    }
    None
}

fn erase_earlier(tree: &mut GameTree, node: NodeId) {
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
        let san = tree[first].ply().map(|ply| ply.text(tree[parent].position()));
        verdicts.iter().any(|it| san.as_deref() == Some(&*it.best)) && is_untouched(tree, first)
    };
    let lines: Vec<_> = tree[parent].children().iter().skip(1).copied().filter(is_ours).collect();
    lines.into_iter().for_each(|first| tree.remove(first));
}

/// Whether a variation is as [`add_better_line`] leaves it: bare moves, and an evaluation.
fn is_untouched(tree: &GameTree, mut node: NodeId) -> bool {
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
