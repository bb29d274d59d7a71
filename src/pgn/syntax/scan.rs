//! Searches that end within a few dozen bytes, where calling `memchr` costs more than searching.
//!
//! SSE2 is part of every x86-64 processor, so it needs no detection.

#![allow(unsafe_code)]

use super::characters::is_printable;
use crate::pgn::{NO_MATCH, Parsed};

const BLOCK: usize = 16;

/// A bit for each byte that is in `first..=last`, the first byte's lowest.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn within(block: &[u8; BLOCK], first: u8, last: u8) -> u32 {
    use std::arch::x86_64::*;
    // SAFETY: the `cfg` guarantees SSE2, and the load reads exactly `block`, at any alignment.
    unsafe {
        let bytes = _mm_loadu_si128(block.as_ptr().cast());
        let matches = if first == last {
            _mm_cmpeq_epi8(bytes, _mm_set1_epi8(first.cast_signed()))
        } else {
            let offsets = _mm_sub_epi8(bytes, _mm_set1_epi8(first.cast_signed()));
            let width = _mm_set1_epi8((last - first).cast_signed());
            _mm_cmpeq_epi8(offsets, _mm_min_epu8(offsets, width))
        };
        _mm_movemask_epi8(matches).cast_unsigned()
    }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[inline(always)]
fn within(block: &[u8; BLOCK], first: u8, last: u8) -> u32 {
    block.iter().rev().fold(0, |bits, byte| bits << 1 | u32::from((first..=last).contains(byte)))
}

/// nom's `take`, but with a branch where that has a conditional move for the next token to wait on.
#[inline(always)]
pub(crate) fn exactly(input: &[u8], length: usize) -> Parsed<'_, &[u8]> {
    input.split_at_checked(length).map(|(taken, rest)| (rest, taken)).ok_or(NO_MATCH)
}

/// One byte that fits. nom's own parsers of a byte are only inlined by link-time optimisation.
#[inline(always)]
pub(crate) fn byte(input: &[u8], fits: impl Fn(u8) -> bool) -> Parsed<'_, ()> {
    match input {
        [first, rest @ ..] if fits(*first) => Ok((rest, ())),
        _ => Err(NO_MATCH),
    }
}

#[inline(always)]
pub(crate) fn contains(block: &[u8; BLOCK], byte: u8) -> bool {
    within(block, byte, byte) != 0
}

/// The index of the first byte that is one of the three, which need not differ.
#[inline(always)]
pub(crate) fn find(text: &[u8], [a, b, c]: [u8; 3]) -> Option<usize> {
    let bits = |block| within(block, a, a) | within(block, b, b) | within(block, c, c);
    let mut searched = 0;
    while cfg!(target_arch = "x86_64")
        && searched < 6 * BLOCK
        && let [low, high, ..] = text[searched..].as_chunks().0
    {
        let found = bits(low) | bits(high) << BLOCK;
        if found != 0 {
            return Some(searched + found.trailing_zeros() as usize);
        }
        searched += 2 * BLOCK;
    }
    Some(searched + memchr::memchr3(a, b, c, &text[searched..])?)
}

/// Whether a byte may be part of a tag's name.
#[inline(always)]
pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// How many bytes at the start may be part of a tag's name.
#[inline(always)]
pub(crate) fn name_length(text: &[u8]) -> usize {
    let letters = text.first_chunk().map_or(0, |block| {
        (within(block, b'a', b'z') | within(block, b'A', b'Z')).trailing_ones() as usize
    });
    if text.get(letters) == Some(&b' ') {
        return letters;
    }
    letters + text[letters..].iter().take_while(|&&byte| is_name_byte(byte)).count()
}

/// The first `length` bytes, if they are printable ASCII without a backslash.
#[inline(always)]
pub(crate) fn plain_text(text: &[u8], length: usize) -> Option<&str> {
    #[inline(never)]
    fn is_plain(text: &[u8]) -> bool {
        is_printable(text) && !text.contains(&b'\\')
    }
    let plain = |block| within(block, b' ', b'~') & !within(block, b'\\', b'\\');
    let is_plain = match text.as_chunks().0 {
        [low, high, ..] if length <= 2 * BLOCK => {
            (plain(low) | plain(high) << BLOCK).trailing_ones() as usize >= length
        }
        _ => is_plain(&text[..length]),
    };
    // SAFETY: these bytes are ASCII. Checking again would double the cost of reading a tag.
    is_plain.then(|| unsafe { str::from_utf8_unchecked(&text[..length]) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_judged_rightly_at_every_place() {
        for byte in 0..=u8::MAX {
            for at in 0..130 {
                let mut text = [b'a'; 130];
                text[at] = byte;
                assert_eq!(find(&text, *b"\n\"}"), b"\n\"}".contains(&byte).then_some(at));
                assert_eq!(name_length(&text), if is_name_byte(byte) { 130 } else { at });
                let is_plain = (b' '..=b'~').contains(&byte) && byte != b'\\';
                assert_eq!(plain_text(&text, at + 1).is_some(), is_plain);
                assert_eq!(plain_text(&text, at).map(str::len), Some(at));
            }
        }
    }
}
