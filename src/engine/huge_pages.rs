//! Large pages for the hash table, whose scattered reads would each miss the address cache.

#![allow(unsafe_code)]

/// Asks Linux to back `memory`, which is not yet touched, with large pages. It may decline.
pub(super) fn request<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().next_multiple_of(PAGE) - start.addr();
        let length = size_of_val(memory).saturating_sub(skipped) / PAGE * PAGE;
        // SAFETY: the range is empty or lies within `memory`, and this advice changes no contents.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}
