//! An argument that is a file's name or a FEN.

use std::path::Path;

use tabiya::variant::VariantPosition;

/// The argument, if it names no file and is a FEN or looks meant as one.
pub(super) fn as_fen(source: &Path) -> Option<&str> {
    let text = source.to_str().filter(|_| !source.exists())?;
    let ranks: Vec<_> = text.split_whitespace().next()?.split('/').collect();
    let is_rank = |rank: &&&str| {
        !rank.is_empty() && rank.chars().all(|it| "12345678pnbrqkPNBRQK~".contains(it))
    };
    let is_like_board = ranks.len() > 3 && 2 * ranks.iter().filter(is_rank).count() > ranks.len();
    (is_like_board || text.parse::<VariantPosition>().is_ok()).then_some(text)
}

#[test]
fn a_mistyped_fen_is_told_from_a_mistyped_path() {
    for fen in ["8/8/8/8 w", "rnbqkbnr/ppppxppp/8/8/8/9/PPPPPPPP/RNBQKBNR w KQkq -"] {
        assert_eq!(as_fen(fen.as_ref()), Some(fen));
    }
    for path in ["games.pgn", "club/2024/round/1/board/2/game", "/a/b/c/d.pgn", ""] {
        assert_eq!(as_fen(path.as_ref()), None);
    }
}
