//! The bridge to Fathom, the C library that decodes the tables and keeps them in global state.

#![allow(unsafe_code)]

use std::{
    ffi::{CStr, CString, c_char, c_uint},
    sync::{Mutex, MutexGuard, PoisonError},
};

// Only linked for its C code: its own bindings send every probe through the slow root search,
// and free memory that a later initialisation uses.
use fathom_syzygy_sys as _;

use super::Wdl;
use crate::{Bitboard, Color, Position, Role, Setup, Square};

const FAILED: c_uint = c_uint::MAX;
/// Fathom writes at most 192 moves and an end mark.
const ROOT_RESULTS: usize = 256;

unsafe extern "C" {
    static mut TB_LARGEST: c_uint;

    fn tb_init(paths: *const c_char) -> bool;

    fn tb_probe_wdl_impl(
        white: u64,
        black: u64,
        kings: u64,
        queens: u64,
        rooks: u64,
        bishops: u64,
        knights: u64,
        pawns: u64,
        en_passant: c_uint,
        white_to_move: bool,
    ) -> c_uint;

    fn tb_probe_root_impl(
        white: u64,
        black: u64,
        kings: u64,
        queens: u64,
        rooks: u64,
        bishops: u64,
        knights: u64,
        pawns: u64,
        halfmove_clock: c_uint,
        en_passant: c_uint,
        white_to_move: bool,
        results: *mut c_uint,
    ) -> c_uint;
}

/// What Fathom has loaded. It is initialised only while no [`Lease`] exists.
struct Loaded {
    paths: Option<CString>,
    leases: usize,
}

fn loaded() -> MutexGuard<'static, Loaded> {
    static LOADED: Mutex<Loaded> = Mutex::new(Loaded { paths: None, leases: 0 });
    LOADED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the tables loaded, so that probing needs no lock.
#[derive(Debug)]
pub(super) struct Lease {
    max_pieces: usize,
}

/// What the tables say of one move at the root.
pub(super) struct RootMove {
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) promotion: Option<Role>,
    /// For the side that moves, with the halfmove clock taken into account.
    pub(super) wdl: Wdl,
    /// Plies to the next capture, pawn move or mate, this move included.
    pub(super) distance: u32,
}

impl Lease {
    /// Loads the tables in `paths`, unless other ones are in use.
    pub(super) fn take(paths: &CStr) -> Option<Lease> {
        let mut loaded = loaded();
        if loaded.leases == 0 {
            // SAFETY: the string is terminated, the lock is held, and nobody has a lease to probe.
            unsafe { tb_init(paths.as_ptr()) };
            loaded.paths = Some(paths.to_owned());
        } else if loaded.paths.as_deref() != Some(paths) {
            return None;
        }
        loaded.leases += 1;
        // SAFETY: only `tb_init` writes this, under the lock that is held.
        Some(Lease { max_pieces: unsafe { TB_LARGEST } as usize })
    }

    pub(super) fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    pub(super) fn probe_wdl(&self, position: &Position) -> Option<Wdl> {
        let ([w, b, k, q, r, bi, n, p], en_passant, turn) = self.arguments(position)?;
        // SAFETY: the lease keeps the tables loaded, the position has been checked, and Fathom
        // allows this probe from any number of threads.
        let result = unsafe { tb_probe_wdl_impl(w, b, k, q, r, bi, n, p, en_passant, turn) };
        wdl(result)
    }

    pub(super) fn probe_root(&self, position: &Position) -> Option<Vec<RootMove>> {
        let ([w, b, k, q, r, bi, n, p], en_passant, turn) = self.arguments(position)?;
        // While play goes on, a mate or a capture on the very next move still counts.
        let clock = position.halfmove_clock().min(99);
        let mut results = [FAILED; ROOT_RESULTS];
        let out = results.as_mut_ptr();
        let _one_at_a_time = loaded();
        // SAFETY: as for `probe_wdl`; the lock keeps root probes apart, and `results` has room.
        let summary =
            unsafe { tb_probe_root_impl(w, b, k, q, r, bi, n, p, clock, en_passant, turn, out) };
        if summary == FAILED {
            return None;
        }
        results.into_iter().take_while(|&result| result != FAILED).map(root_move).collect()
    }

    /// The position as Fathom takes it, if the tables can hold it.
    fn arguments(&self, position: &Position) -> Option<([u64; 8], c_uint, bool)> {
        let board = position.board();
        if board.occupied().count() > self.max_pieces
            || position.castling_rooks().any()
            || !is_sound(position)
        {
            return None;
        }
        let [white, black] = Color::ALL.map(|color| board.by_color(color).0);
        let [pawns, knights, bishops, rooks, queens, kings] =
            Role::ALL.map(|role| board.by_role(role).0);
        Some((
            [white, black, kings, queens, rooks, bishops, knights, pawns],
            position.en_passant().map_or(0, |square| square as c_uint),
            position.turn() == Color::White,
        ))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut loaded = loaded();
        loaded.leases -= 1;
        if loaded.leases == 0 {
            // SAFETY: as in `take`. An empty path unmaps every table.
            unsafe { tb_init(c"".as_ptr()) };
        }
    }
}

/// Illegal unchecked moves can garble a position, and Fathom would then read out of bounds.
fn is_sound(position: &Position) -> bool {
    let board = position.board();
    let roles = Role::ALL.map(|role| board.by_role(role));
    (board.by_color(Color::White) & board.by_color(Color::Black)).is_empty()
        && roles.into_iter().fold(Bitboard::EMPTY, |all, set| all | set) == board.occupied()
        && roles.into_iter().map(Bitboard::count).sum::<usize>() == board.occupied().count()
        && Position::try_from(Setup::from(*position))
            .is_ok_and(|checked| checked.en_passant() == position.en_passant())
}

fn wdl(code: c_uint) -> Option<Wdl> {
    [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win].get(code as usize).copied()
}

fn root_move(result: c_uint) -> Option<RootMove> {
    let promotion = (result >> 16 & 7).checked_sub(1);
    Some(RootMove {
        wdl: wdl(result & 15)?,
        to: Square::from_low_bits((result >> 4) as u8),
        from: Square::from_low_bits((result >> 10) as u8),
        promotion: promotion.and_then(|index| Role::PROMOTIONS.get(index as usize).copied()),
        distance: result >> 20,
    })
}
