//! Short words that are built without a branch.

use std::hint::select_unpredictable;

use arrayvec::ArrayString;

const CAPACITY: usize = 16;

/// Up to fifteen ASCII characters, such as a move. Which parts a move has cannot be predicted, and
/// nor can its length, so it is built in registers and copied whole.
#[derive(Clone, Copy, Default)]
pub(crate) struct ShortText {
    /// The first character is the lowest byte.
    bytes: u128,
    length: usize,
}

impl ShortText {
    /// The word with `first` before it.
    #[inline(always)]
    pub(crate) fn after(self, first: char) -> ShortText {
        self.after_if(true, first)
    }

    #[inline(always)]
    pub(crate) fn after_if(self, is_there: bool, first: char) -> ShortText {
        let longer = self.bytes << 8 | u128::from(first as u8);
        let bytes = select_unpredictable(is_there, longer, self.bytes);
        ShortText { bytes, length: self.length + usize::from(is_there) }
    }

    /// The word with two characters before it, of which the first is the low byte.
    #[inline(always)]
    pub(crate) fn after_two(self, pair: u16) -> ShortText {
        ShortText { bytes: self.bytes << 16 | u128::from(pair), length: self.length + 2 }
    }

    /// The word with `text` before it.
    #[inline(always)]
    pub(crate) fn after_all(self, text: &str) -> ShortText {
        text.chars().rfold(self, ShortText::after)
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.length
    }

    /// The characters, and zeros after them.
    #[inline(always)]
    pub(crate) fn padded(self) -> [u8; CAPACITY] {
        self.bytes.to_le_bytes()
    }

    /// For a word of one to eight characters.
    #[inline(always)]
    pub(crate) fn ends_with(self, last: char) -> bool {
        (self.bytes as u64).wrapping_shr(8 * (self.length as u32).wrapping_sub(1)) as u8
            == last as u8
    }

    #[inline(always)]
    pub(crate) fn append_to(self, out: &mut Vec<u8>) {
        let length = out.len() + self.length;
        out.extend_from_slice(&self.padded());
        out.truncate(length);
    }

    #[inline]
    pub(crate) fn to_str(self) -> ArrayString<CAPACITY> {
        let mut text = ArrayString::from_byte_string(&self.padded()).unwrap_or_default();
        text.truncate(self.length);
        text
    }
}
