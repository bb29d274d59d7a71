//! `go perft`, which `stop` can interrupt.

use super::output::{Output, note};
use crate::{CastlingStyle, Position, engine::Control, perft};

/// Counts this shallow are over in a moment, and never look whether they should stop.
const UNBROKEN_PERFT_DEPTH: u8 = 5;

/// Prints the count after each move and then their sum, unless it is stopped.
pub(super) fn divide(
    position: &Position,
    depth: u8,
    style: CastlingStyle,
    control: &Control,
    output: &Output<'_>,
) {
    let count_after = |mv| {
        let leaves = count(&position.after(mv), depth - 1, control)?;
        output.say(format!("{}: {leaves}", position.uci(mv, style)));
        Some(leaves)
    };
    let total: Option<u64> = if depth == 0 {
        Some(1)
    } else {
        position.legal_moves().into_iter().map(count_after).sum()
    };
    control.stop();
    output.say(total.map_or(note("perft was stopped"), |it| format!("\nNodes searched: {it}")));
}

fn count(position: &Position, depth: u8, control: &Control) -> Option<u64> {
    if depth <= UNBROKEN_PERFT_DEPTH {
        return Some(perft(position, depth));
    }
    let count_after =
        |mv| (!control.is_stopped()).then(|| count(&position.after(mv), depth - 1, control))?;
    position.legal_moves().into_iter().map(count_after).sum()
}
