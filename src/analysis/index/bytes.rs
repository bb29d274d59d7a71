//! Numbers and strings as an index stores them.

use super::error::{IndexError::Damaged, Result};

/// Appends to stored bytes.
pub(super) trait Put {
    /// Seven bits a byte, lowest first. The top bit says that more follow.
    fn number(&mut self, number: u64);
    /// A length, and so many bytes.
    fn string(&mut self, bytes: &[u8]);
}

impl Put for Vec<u8> {
    #[inline]
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.push(number as u8);
    }

    fn string(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.extend_from_slice(bytes);
    }
}

/// Reads what [`Put`] wrote.
pub(super) struct Cursor<'a>(pub(super) &'a [u8]);

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub(super) fn number(&mut self) -> Result<u64> {
        if let [byte @ ..0x80, rest @ ..] = self.0 {
            self.0 = rest;
            return Ok((*byte).into());
        }
        self.long_number()
    }

    fn long_number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Damaged)
    }

    /// A number that is no greater than `most`.
    #[inline]
    pub(super) fn up_to(&mut self, most: usize) -> Result<usize> {
        match self.number()? {
            number if number <= most as u64 => Ok(number as usize),
            _ => Err(Damaged),
        }
    }

    #[inline]
    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((array, rest)) = self.0.split_first_chunk() else { return Err(Damaged) };
        self.0 = rest;
        Ok(*array)
    }

    #[inline]
    pub(super) fn string(&mut self) -> Result<&'a [u8]> {
        let length = self.up_to(self.0.len())?;
        self.0.split_off(..length).ok_or(Damaged)
    }

    pub(super) fn text(&mut self) -> Result<String> {
        str::from_utf8(self.string()?).map(str::to_owned).map_err(|_| Damaged)
    }

    /// A count of at most `most`, and so many items.
    pub(super) fn list<T>(
        &mut self,
        most: usize,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..self.up_to(most.min(self.0.len()))?).map(|_| item(self)).collect()
    }
}
