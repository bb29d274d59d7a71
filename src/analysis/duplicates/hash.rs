//! The quick hash by which copies are compared.

use std::hash::{Hash, Hasher};

/// A hash of `value` that goes on from an earlier one.
#[inline(always)]
pub(super) fn chain(hash: u64, value: impl Hash) -> u64 {
    struct Chain(u64);
    impl Hasher for Chain {
        #[inline(always)]
        fn write(&mut self, bytes: &[u8]) {
            for chunk in bytes.chunks(8) {
                self.write_u64(chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
            }
        }

        #[inline(always)]
        fn write_u64(&mut self, word: u64) {
            let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }
    let mut chain = Chain(hash);
    value.hash(&mut chain);
    chain.finish()
}
