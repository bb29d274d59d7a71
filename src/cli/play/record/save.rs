//! The match in a save, which is read strictly because it will be rewritten.
//!
//! A fuzz target includes this file, so it uses nothing of the command but its errors.

use std::path::Path;

use tabiya::{
    pgn::{Annotations, Node, Reader, VariantTree},
    play::{Match, MatchError, VariantMatch},
    variant::{Rules, VariantPosition},
};

use super::StartError;

/// What a save holds.
pub(crate) struct Saved {
    pub(crate) game: VariantMatch,
    /// Whether this program wrote it.
    pub(crate) is_ours: bool,
}

/// The game in a save, provided that writing it out again would drop nothing.
pub(crate) fn read_save(path: &Path, bytes: &[u8]) -> Result<Option<Saved>, StartError> {
    let damaged = |cause: String| StartError::Damaged { path: path.to_owned(), cause };
    let would_drop = |what| Err(StartError::WouldDrop { path: path.to_owned(), what });
    let text = str::from_utf8(bytes).map_err(|_| damaged("it is not UTF-8 text".to_owned()))?;
    let mut reader = Reader::new(bytes);
    let Some(raw) = reader.next_game().map_err(|cause| damaged(cause.to_string()))? else {
        return Ok(None);
    };
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes().trim_ascii();
    let (tree, is_all_of_the_file) = (raw.variant_tree(), raw.bytes() == text);
    if tree.is_ok() && !matches!(reader.next_game(), Ok(None)) {
        return would_drop("other games");
    }
    let tree = tree.map_err(|cause| damaged(format!("line {cause}")))?;
    let game = resume(path, &tree)?;
    let nodes = || tree.mainline().chain([VariantTree::ROOT]).map(|node| &tree[node]);
    let has_escape = text.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"%"));
    let keeps_clock =
        |node: &Node<VariantPosition>| game.time_controls().is_some() && node.ply().is_some();
    if nodes().any(|node| node.children().len() > 1) {
        return would_drop("variations");
    } else if has_escape || nodes().any(|node| is_annotated(node, keeps_clock(node))) {
        return would_drop("comments");
    } else if !is_all_of_the_file {
        return would_drop("other text");
    } else if !text.ends_with(tree.result().as_str().as_bytes()) {
        return Err(damaged("it does not end with its result, so it may be cut short".to_owned()));
    }
    Ok(Some(Saved { game, is_ours: Match::is_save(&tree) }))
}

pub(crate) fn resume(path: &Path, tree: &VariantTree) -> Result<VariantMatch, StartError> {
    let damaged = |cause: String| StartError::Damaged { path: path.to_owned(), cause };
    let game = VariantMatch::try_from(tree).map_err(|cause| match cause {
        MatchError::LaterVersion => StartError::LaterVersion { path: path.to_owned() },
        _ => damaged(cause.to_string()),
    })?;
    let start = tree.start();
    match start.faults().first() {
        _ if start.to_standard().is_some() => Ok(game),
        Some(fault) if start.rules == Rules::Standard => Err(damaged(fault.to_string())),
        _ if game.computer.is_some() => Err(damaged(MatchError::Tag("Computer").to_string())),
        _ => Ok(game),
    }
}

fn is_annotated(node: &Node<VariantPosition>, keeps_clock: bool) -> bool {
    let mut rest = node.annotations().clone();
    if keeps_clock && rest.clock().is_some() {
        rest.set_clock(None);
    }
    rest != Annotations::default()
}
