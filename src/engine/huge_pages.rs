//! Memory on large pages, for tables whose scattered reads would each miss the address cache.

#![allow(unsafe_code)]

use std::{
    alloc::{self, Layout},
    ops::{Deref, DerefMut},
    ptr::NonNull,
};

const PAGE: usize = 2 << 20;

/// A boxed slice that starts and ends on a large page. Linux may still give small ones.
pub(super) struct HugeSlice<T> {
    elements: NonNull<[T]>,
    layout: Layout,
}

// SAFETY: it owns its elements, as a `Box` does.
unsafe impl<T: Send> Send for HugeSlice<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for HugeSlice<T> {}

impl<T> HugeSlice<T> {
    /// Ends the program if the memory cannot be had, as `Vec` does.
    pub(super) fn new(len: usize, element: impl FnMut(usize) -> T) -> HugeSlice<T> {
        HugeSlice::try_new(len, element)
            .unwrap_or_else(|| alloc::handle_alloc_error(Layout::new::<T>()))
    }

    pub(super) fn try_new(len: usize, mut element: impl FnMut(usize) -> T) -> Option<HugeSlice<T>> {
        const { assert!(!std::mem::needs_drop::<T>()) };
        let layout = Layout::array::<T>(len).ok()?.align_to(PAGE).ok()?.pad_to_align();
        if layout.size() == 0 {
            return None;
        }
        // SAFETY: the size is not zero.
        let start = NonNull::new(unsafe { alloc::alloc(layout) })?.cast::<T>();
        #[cfg(target_os = "linux")]
        // SAFETY: the range is the allocation, and this advice changes no contents.
        unsafe {
            libc::madvise(start.as_ptr().cast(), layout.size(), libc::MADV_HUGEPAGE)
        };
        for index in 0..len {
            // SAFETY: the allocation is aligned for `T` and has room for `len` of them.
            unsafe { start.add(index).write(element(index)) };
        }
        Some(HugeSlice { elements: NonNull::slice_from_raw_parts(start, len), layout })
    }
}

impl<T> Deref for HugeSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: every element has been written, and lives as long as `self`.
        unsafe { self.elements.as_ref() }
    }
}

impl<T> DerefMut for HugeSlice<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and nothing else points to the elements.
        unsafe { self.elements.as_mut() }
    }
}

impl<T> Drop for HugeSlice<T> {
    fn drop(&mut self) {
        // SAFETY: this is the allocation and its layout, and the elements need no drop.
        unsafe { alloc::dealloc(self.elements.as_ptr().cast(), self.layout) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_its_elements_from_the_start_of_a_page() {
        let mut numbers = HugeSlice::new(5, |index| index as u32);
        numbers[4] = 9;
        assert_eq!(*numbers, [0, 1, 2, 3, 9]);
        assert!(numbers.as_ptr().addr().is_multiple_of(PAGE));
        assert!(HugeSlice::try_new(usize::MAX / 4, |_| 0_u32).is_none());
    }
}
