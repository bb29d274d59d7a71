//! Moves whose first letter is not what the standard asks for.

use crate::{
    File, IllegalMove, Move, Position, Role, San, SanMove,
    pgn::{
        ErrorKind,
        syntax::{
            characters::decode,
            token::{Token, token},
        },
    },
};

/// The move that `san` names, where a small `b` may also stand for a bishop.
pub(crate) fn resolve(
    san: San,
    position: &Position,
    has_small_letters: bool,
) -> Result<Move, IllegalMove> {
    match as_bishop_move(san, position, has_small_letters) {
        Some((bishop, true)) => bishop.to_move(position),
        Some((bishop, false)) => san.to_move(position).or_else(|_| bishop.to_move(position)),
        None => san.to_move(position),
    }
}

/// What a small `b` means as a bishop, and whether no pawn's move is written so.
///
/// Where a pawn's is, the bishop is a second reading only if the game writes its pieces small
/// or there is nothing to capture: a wrong `bxc6` must not turn into `Bxc6`.
fn as_bishop_move(san: San, position: &Position, has_small_letters: bool) -> Option<(San, bool)> {
    let SanMove::Normal {
        role: None,
        file: Some(File::B),
        rank: None,
        separator,
        to,
        promotion: None,
    } = san.body
    else {
        return None;
    };
    let role = Some(Role::Bishop);
    let body = SanMove::Normal { role, file: None, rank: None, separator, to, promotion: None };
    let is_certain = !matches!(to.file(), File::A | File::C);
    let is_quiet = separator.is_none() && !position.board().occupied().contains(to);
    (is_certain || is_quiet || has_small_letters).then_some((San { body, ..san }, is_certain))
}

/// Why a word is not a move.
pub(crate) fn unknown_word(written: &[u8]) -> ErrorKind {
    let word = decode(written);
    let target = word.trim_start_matches(|it: char| it.is_uppercase() || it == 'р');
    match word.chars().next() {
        Some(letter) if !"KQRBNP".contains(letter) && target.len() < word.len() => {
            match token(format!("N{target}").as_bytes()).1 {
                Token::Move(_) => ErrorKind::ForeignPieceLetter(letter),
                _ => ErrorKind::NotAMove,
            }
        }
        _ => ErrorKind::NotAMove,
    }
}
