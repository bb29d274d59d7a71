//! Says why a word is not a move, where the cause may be the language of its piece letter.

use crate::{
    IllegalMove, Language,
    pgn::{
        ErrorKind,
        syntax::{characters::character, token::token},
    },
};

pub(super) fn unknown_word(written: &[u8], language: Language) -> ErrorKind {
    let word = String::from_utf8_lossy(written);
    let is_move = |text: String| token(text.as_bytes()).1.is_move();
    let target = word.trim_start_matches(|it: char| it.is_uppercase() || it == 'р');
    let leading = || word.chars().next().filter(|_| is_move(format!("N{target}")));
    let promoted = || {
        let (at, letter) = word.char_indices().find(|(_, it)| it.is_uppercase())?;
        let is_promotion = word[..at].ends_with(['1', '8']);
        (is_promotion && is_move(format!("{}Q", &word[..at]))).then_some(letter)
    };
    let letter = if target.len() < word.len() { leading() } else { promoted() };
    letter.and_then(|letter| foreign(letter, language)).unwrap_or(ErrorKind::NotAMove)
}

/// `rest` follows the move. In `e8=D` the move seems to end before its promotion.
pub(super) fn illegal_move(cause: IllegalMove, rest: &[u8], language: Language) -> ErrorKind {
    if let (IllegalMove::PromotionNeeded { .. }, [b'=' | b'(' | b'/', after @ ..]) = (&cause, rest)
        && let Ok((_, letter)) = character(after)
        && let Some(kind) = foreign(letter, language)
    {
        return kind;
    }
    ErrorKind::IllegalMove(cause)
}

fn foreign(letter: char, language: Language) -> Option<ErrorKind> {
    let is_own = letter == 'P' || language.letters().iter().any(|it| it.starts_with(letter));
    (letter.is_uppercase() && !is_own).then_some(match language {
        Language::English => ErrorKind::ForeignPieceLetter(letter),
        _ => ErrorKind::WrongLanguage { letter, language },
    })
}
