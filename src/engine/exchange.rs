//! Static exchange evaluation: what a run of captures on one square comes to.

use super::value::Value;
use crate::{Color, Move, Position, Role, attacks};

#[inline(always)]
pub(super) fn worth(role: Role) -> Value {
    const WORTH: &[Value; 6] = &[100, 330, 340, 540, 1000, 0];
    WORTH[role.index()]
}

/// The material that `mv` wins before any reply.
#[inline(always)]
pub(super) fn gain(position: &Position, mv: Move) -> Value {
    position.captured(mv).map_or(0, worth)
        + mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// Whether `mv` wins at least `threshold` when both sides take back for as long as it pays.
#[inline(always)]
pub(super) fn wins_at_least(position: &Position, mv: Move, threshold: Value) -> bool {
    // The surplus of the side that captured last, should it lose nothing more.
    let mut surplus = gain(position, mv) - threshold;
    let mut exposed = worth(mv.promotion().unwrap_or(mv.role()));
    if surplus < 0 || surplus >= exposed {
        return surplus >= 0;
    }
    let (board, to) = (position.board(), mv.to());
    let mut occupied = board.occupied() ^ mv.from();
    if mv.is_en_passant() {
        occupied ^= mv.en_passant_victim();
    }
    let mut attackers =
        board.attackers(to, Color::White, occupied) | board.attackers(to, Color::Black, occupied);
    let mut ahead = position.turn();
    while surplus < exposed {
        attackers &= occupied;
        let takers = attackers & board.by_color(!ahead);
        if takers.is_empty() {
            break;
        }
        let role = Role::ALL
            .into_iter()
            .find(|&role| (takers & board.by_role(role)).any())
            .unwrap_or(Role::King);
        if role == Role::King && (attackers & board.by_color(ahead)).any() {
            break;
        }
        occupied ^= (takers & board.by_role(role)).first_or_a1();
        attackers |= attacks::bishop(to, occupied) & board.diagonal_sliders()
            | attacks::rook(to, occupied) & board.straight_sliders();
        (ahead, surplus, exposed) = (!ahead, exposed - surplus - 1, worth(role));
    }
    ahead == position.turn()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_come_to_the_expected_material() {
        for (fen, text, expected) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "Rxd5", -440),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
            ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "exd6", 0),
            ("r3k3/3p4/8/8/8/8/8/2Q1K3 w - -", "Qc6", -1000),
        ] {
            let position: Position = fen.parse().unwrap();
            let mv = position.parse_move(text).unwrap();
            assert!(wins_at_least(&position, mv, expected), "{fen}");
            assert!(!wins_at_least(&position, mv, expected + 1), "{fen}");
        }
    }
}
