//! Puts the notes of several copies of a game into the text of one.

use std::collections::HashSet;

use super::{
    notes::READINGS,
    tags::{add_tags, lines_below},
};
use crate::{
    Language,
    pgn::{Annotations, Error, GamePosition, NodeId, RawGame, Reader, Tree, commands},
    toolkit::{original_text, with_text_below},
};

/// A move with more comments and variations takes no further ones, which keeps the time linear.
const MOST_NOTES_ON_MOVE: usize = 300;

/// The text of `fullest` with the notes, tags and result of the other copies, and for each of those
/// whether it is in there. There is none if the notes do not fit into the text.
pub(super) fn combine(
    fullest: &str,
    others: &mut dyn Iterator<Item = String>,
    language: Language,
) -> Option<(String, Vec<bool>)> {
    read(fullest, language, |game| match game.is_variant() {
        true => combine_trees(game, others, |game| game.variant_tree()),
        false => combine_trees(game, others, |game| game.tree()),
    })
}

fn read<T>(
    text: &str,
    language: Language,
    work: impl FnOnce(&RawGame<'_>) -> Option<T>,
) -> Option<T> {
    work(&Reader::new(text.as_bytes()).language(language).next_game().ok()??)
}

fn combine_trees<P: GamePosition>(
    game: &RawGame<'_>,
    others: &mut dyn Iterator<Item = String>,
    tree_of: fn(&RawGame<'_>) -> Result<Tree<P>, Error>,
) -> Option<(String, Vec<bool>)> {
    let mut tree = tree_of(game).ok()?;
    let (mut are_in, mut below) = (Vec::new(), String::new());
    let mut said: HashSet<String> = lines_below(game).into_iter().collect();
    for text in others {
        let other = read(&text, game.language(), |it| Some((tree_of(it).ok()?, lines_below(it))));
        let other = other.filter(|(other, _)| readings_agree(&tree, other));
        are_in.push(other.is_some());
        if let Some((other, lines)) = other {
            add_notes(&mut tree, &other)?;
            add_tags(tree.tags_mut(), other.tags());
            for line in lines.into_iter().filter(|line| said.insert(line.clone())) {
                below.extend([&line, game.line_end()]);
            }
        }
    }
    let edited = String::from_utf8(game.with_edits(&tree, game.line_end())?).ok()?;
    let whole = with_text_below(&edited, game) + &below;
    // Below a game without a result, the lines would be read as moves.
    let copy = |it: &RawGame<'_>| original_text(it).ok().filter(|_| it.text() == edited.trim_end());
    let text = read(&whole, game.language(), copy)?;
    Some((text, are_in))
}

/// A move cannot have two clock times, or two evaluations.
fn readings_agree<P: GamePosition>(ours: &Tree<P>, theirs: &Tree<P>) -> bool {
    ours.mainline().zip(theirs.mainline()).all(|(a, b)| {
        let (a, b) = (ours[a].annotations(), theirs[b].annotations());
        READINGS.iter().all(|name| a.commands(name).zip(b.commands(name)).all(|(a, b)| a == b))
    })
}

fn add_notes<P: GamePosition>(ours: &mut Tree<P>, theirs: &Tree<P>) -> Option<()> {
    let mut waiting: Vec<(NodeId, NodeId, bool)> = vec![(Tree::<P>::ROOT, Tree::<P>::ROOT, true)];
    while let Some((our, their, is_main_line)) = waiting.pop() {
        let (said, variations) = (ours[our].annotations(), ours[our].children().len());
        let notes = said.comments.len() + said.comments_before.len() + said.nags.len();
        if notes + variations > MOST_NOTES_ON_MOVE {
            return None;
        }
        add_annotations(ours.annotations_mut(our), theirs[their].annotations());
        for (rank, &child) in theirs[their].children().iter().enumerate() {
            // A variation that repeats the game's move must not run into the game.
            let skipped = usize::from(is_main_line && rank > 0);
            let mut own = ours[our].children().iter().skip(skipped).copied();
            let same = own.find(|&it| ours[it].ply() == theirs[child].ply());
            let node = same.or_else(|| ours.add_ply(our, theirs[child].ply()?))?;
            waiting.push((node, child, is_main_line && rank == 0));
        }
    }
    Some(())
}

fn add_annotations(ours: &mut Annotations, theirs: &Annotations) {
    for &nag in &theirs.nags {
        ours.nags.extend((!ours.nags.contains(&nag)).then_some(nag));
    }
    add_comments(&mut ours.comments_before, &theirs.comments_before);
    add_comments(&mut ours.comments, &theirs.comments);
}

/// Adds of each comment the commands and the words that are not there yet.
fn add_comments(ours: &mut Vec<String>, theirs: &[String]) {
    let (mut added, prose) = (Vec::new(), |it: &str| commands::without(it, |_| true));
    let words = |command: commands::Command<'_>| command.words().collect::<Vec<_>>().join(" ");
    let known: HashSet<String> = ours.iter().flat_map(|it| commands::all(it).map(words)).collect();
    let said: HashSet<String> = ours.iter().map(|it| prose(it)).collect();
    for comment in theirs {
        let rest = commands::without(comment, |command| known.contains(&words(command)));
        added.push(if said.contains(&prose(comment)) { commands::only(&rest) } else { rest });
    }
    ours.extend(added.into_iter().filter(|comment| !comment.is_empty()));
}
