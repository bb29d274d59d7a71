//! Matches from PGN files: strictly from a save, which will be rewritten, and freely from others.

use std::{
    io::{self, Read},
    num::NonZeroUsize,
    path::Path,
};

use crate::{
    Color,
    cli::{
        play::{StartError, wording},
        status::counted,
    },
    pgn::{Annotations, GameResult, GameTree, Node, Reader},
    play::{Match, ResumeError},
    toolkit::Input,
};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What a save holds.
pub(in crate::cli::play) struct Saved {
    pub(in crate::cli::play) game: Match,
    /// Whether this program wrote it.
    pub(in crate::cli::play) is_ours: bool,
}

/// The game in a save, provided that writing it out again would drop nothing.
pub(in crate::cli::play) fn read_save(
    path: &Path,
    bytes: &[u8],
) -> Result<Option<Saved>, StartError> {
    let damaged = |cause: String| StartError::Damaged { path: path.to_owned(), cause };
    let would_drop = |what| Err(StartError::WouldDrop { path: path.to_owned(), what });
    let mut reader = Reader::new(bytes);
    let Some(raw) = reader.next_game().map_err(|cause| damaged(cause.to_string()))? else {
        return Ok(None);
    };
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).trim_ascii();
    let (tree, is_all_of_the_file) = (raw.tree(), raw.bytes() == text);
    if tree.is_ok() && !matches!(reader.next_game(), Ok(None)) {
        return would_drop("other games");
    }
    let tree = tree.map_err(|cause| damaged(format!("line {cause}")))?;
    let game = resume(path, &tree)?;
    let nodes = || tree.mainline().chain([GameTree::ROOT]).map(|node| &tree[node]);
    let has_escape = text.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"%"));
    let keeps_clock = |node: &Node| game.time_control().is_some() && node.ply().is_some();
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

fn resume(path: &Path, tree: &GameTree) -> Result<Match, StartError> {
    Match::try_from(tree).map_err(|cause| match cause {
        ResumeError::LaterVersion => StartError::LaterVersion { path: path.to_owned() },
        _ => StartError::Damaged { path: path.to_owned(), cause: cause.to_string() },
    })
}

fn is_annotated(node: &Node, keeps_clock: bool) -> bool {
    let mut rest = node.annotations().clone();
    if keeps_clock && rest.clock().is_some() {
        rest.set_clock(None);
    }
    rest != Annotations::default()
}

/// A game of any PGN file, ready to be played on, and what to tell the players about it.
pub(in crate::cli::play) fn import(
    path: &Path,
    number: Option<NonZeroUsize>,
) -> Result<(Match, Vec<String>), StartError> {
    let damaged = |cause| StartError::Damaged { path: path.to_owned(), cause };
    let found = Input::open(path).and_then(|file| find_game(file, number));
    let mut tree = found.map_err(|cause| match cause.kind() {
        io::ErrorKind::InvalidData => damaged(cause.to_string()),
        _ => StartError::Unreadable { path: path.to_owned(), cause },
    })?;
    let result = tree.result();
    tree.set_result(GameResult::Unknown);
    let mut game = resume(path, &tree)?;
    let mut notes = vec![format!("Loaded the game {}.", wording::summary(&game))];
    if game.outcome().is_none() {
        if result != GameResult::Unknown {
            notes.push(format!("It had ended {result}, and is now open again."));
        }
        let names = ["TimeControl", "WhiteTimeControl", "BlackTimeControl"];
        let controls = names.map(|name| game.tags_mut().remove(name).unwrap_or_default());
        if controls.concat().contains(|it: char| it.is_ascii_digit()) {
            notes.push("Its time control is not supported, so play is without clocks.".to_owned());
        }
        if Color::ALL
            .into_iter()
            .any(|color| game.player(color).clock.is_some_and(|it| it.is_zero()))
        {
            game.set_time_controls(None);
            notes.push("A flag had fallen, so play is without clocks.".to_owned());
        }
    }
    game.wait_for_players();
    Ok((game, notes))
}

/// The game with this number, or the last. No other game is replayed.
fn find_game(source: impl Read, number: Option<NonZeroUsize>) -> io::Result<GameTree> {
    let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
    let mut reader = Reader::new(source);
    let (mut count, mut last, mut line) = (0, Vec::new(), 1);
    while number.is_none_or(|number| count < number.get())
        && let Some(game) = reader.next_game()?
    {
        game.bytes().clone_into(&mut last);
        (count, line) = (count + 1, game.line());
    }
    if count > 0 && number.is_some_and(|number| count < number.get()) {
        return Err(invalid(format!("it has only {}", counted(count as u64, "game"))));
    }
    let mut reader = Reader::new(last.as_slice());
    let game = reader.next_game()?.ok_or_else(|| invalid("it has no game".to_owned()))?;
    game.tree().map_err(|cause| {
        invalid(format!("game {count}, line {}: {}", line + cause.line() - 1, cause.message()))
    })
}
