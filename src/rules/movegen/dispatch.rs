//! Chooses the code that lists or counts the moves on this processor.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::{MoveList, Selection, generator::generate, sink::Count};
#[cfg(target_arch = "x86_64")]
use super::{count_avx2, count_avx512, list_avx512};
use crate::{Position, cpu::Cpu};

impl Position {
    #[inline(always)]
    pub(in crate::rules) fn list_on(&self, cpu: Cpu) -> MoveList {
        // With one call that does all the writing, the compiler builds the list where the caller
        // wants it. Otherwise it copies the list's whole capacity.
        let mut moves = MaybeUninit::uninit();
        write_list(self, cpu, &mut moves);
        // SAFETY: `write_list` has initialised it.
        unsafe { moves.assume_init() }
    }

    /// The generator for a search, which is inside [`Cpu::run`] and may know the `threats`.
    #[cfg(any(test, feature = "engine"))]
    #[inline(always)]
    pub(crate) fn add_moves(
        &self,
        cpu: Cpu,
        selection: Selection,
        threats: Option<crate::Bitboard>,
        moves: &mut MoveList,
    ) {
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx512() && matches!(selection, Selection::Noisy | Selection::Quiet) {
            let add = if selection == Selection::Noisy {
                list_avx512::add_part::<true>
            } else {
                list_avx512::add_part::<false>
            };
            // SAFETY: `cpu` is proof that the processor has these instructions.
            return unsafe { add(self, threats, moves) };
        }
        let _ = cpu;
        super::generator::generate_knowing(self, selection, threats, moves);
    }

    #[inline(always)]
    pub(in crate::rules) fn count_on(&self, cpu: Cpu) -> usize {
        #[cfg(target_arch = "x86_64")]
        if cpu.is_tuned() {
            use crate::Color::{Black, White};
            // SAFETY: `cpu` is proof that the processor has these instructions.
            let count = unsafe {
                match (cpu.has_avx512(), self.turn()) {
                    (true, White) => count_avx512::count_for::<true>(self),
                    (true, Black) => count_avx512::count_for::<false>(self),
                    (false, White) => count_avx2::count_for::<true>(self),
                    (false, Black) => count_avx2::count_for::<false>(self),
                }
            };
            return count + self.en_passant().map_or(0, |square| count_en_passant(self, square));
        }
        let _ = cpu;
        count_with_generator(self)
    }
}

#[inline(never)]
fn write_list(position: &Position, cpu: Cpu, place: &mut MaybeUninit<MoveList>) {
    let moves = place.write(MoveList::default());
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx512() {
        // SAFETY: `cpu` is proof that the processor has these instructions.
        return unsafe { list_avx512::add_legal_moves(position, moves) };
    }
    cpu.run(
        #[inline(always)]
        move || generate(position, Selection::All, moves),
    );
}

#[cfg(target_arch = "x86_64")]
#[cold]
#[inline(never)]
fn count_en_passant(position: &Position, square: crate::Square) -> usize {
    position.en_passant_capturers(square).count()
}

#[inline(never)]
fn count_with_generator(position: &Position) -> usize {
    let mut count = Count(0);
    generate(position, Selection::All, &mut count);
    count.0
}
