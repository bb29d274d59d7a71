//! A match from any PGN file.

use std::{
    io::{self, Read},
    num::NonZeroUsize,
    path::Path,
    time::Duration,
};

use tabiya::{
    Color, Language,
    pgn::{GameResult, Reader, VariantTree},
    play::VariantMatch,
    toolkit::Input,
};

use super::{StartError, archive, record::resume, sides, wording};
use crate::cli::{reading::letters_in, status::counted, widgets::sentence};

/// A game of any PGN file, ready to be played on, and what to tell the players about it.
pub(super) fn import(
    path: &Path,
    number: Option<NonZeroUsize>,
    language: Language,
) -> Result<(VariantMatch, Vec<String>), StartError> {
    let damaged = |cause| StartError::Damaged { path: path.to_owned(), cause };
    let found = Input::open(path)
        .and_then(|mut file| Ok((find_game(&mut file, number, language)?, file.note())));
    let (mut tree, guess) = found.map_err(|cause| match cause.kind() {
        io::ErrorKind::InvalidData => damaged(cause.to_string()),
        _ => StartError::Unreadable { path: path.to_owned(), cause },
    })?;
    let result = tree.result();
    tree.set_result(GameResult::Unknown);
    let mut game = resume(path, &tree)?;
    // A game that is taken from another file must leave the archive as it is.
    game.tags_mut().remove(archive::REPLACES);
    let mut notes = vec![format!("Loaded the {}.", wording::summary(&game, language))];
    notes.extend(guess.map(sentence));
    if game.outcome().is_none() {
        if result != GameResult::Unknown {
            notes.push(format!("It had ended {result}, and is now open again."));
        }
        let names = ["TimeControl", "WhiteTimeControl", "BlackTimeControl"];
        let controls = names.map(|name| game.tags_mut().remove(name).unwrap_or_default());
        if controls.concat().contains(|it: char| it.is_ascii_digit()) {
            notes.push("Its time control is not supported, so play is without clocks.".to_owned());
        }
        if Color::ALL.map(|color| game.player(color).clock).contains(&Some(Duration::ZERO)) {
            game.set_time_controls(None);
            notes.push("A flag had fallen, so play is without clocks.".to_owned());
        }
    }
    sides::wait_for_players(&mut game);
    Ok((game, notes))
}

/// The game with this number, or the last. No other game is replayed.
fn find_game(
    source: impl Read,
    number: Option<NonZeroUsize>,
    language: Language,
) -> io::Result<VariantTree> {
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
    let language = letters_in(&last, language).unwrap_or(language);
    let mut reader = Reader::new(last.as_slice()).language(language);
    let game = reader.next_game()?.ok_or_else(|| invalid("it has no game".to_owned()))?;
    game.variant_tree().map_err(|cause| {
        invalid(format!("game {count}, line {}: {}", line + cause.line() - 1, cause.message()))
    })
}
