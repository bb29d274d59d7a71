//! The network's weights: (768 for each king zone → width) × 2 → 1, with squared clipped ReLU.

use std::{
    fs,
    io::{self, Read},
    path::Path,
    sync::{Arc, LazyLock},
};

use super::shape::{BUCKETS, FOREIGN, LANES, Shape};
use crate::engine::huge_pages::HugeSlice;

/// What 1.0 is in the hidden layer, and in the output weights.
pub(super) const HIDDEN_ONE: i32 = 255;
pub(super) const OUTPUT_ONE: i32 = 64;
pub(super) const CENTIPAWNS_PER_UNIT: i32 = 400;

/// `data/network.bin`, unless the build was given another file.
const BUILT_IN: &[u8] = include_bytes!(env!("TABIYA_NETWORK"));
pub(super) const BUILT_IN_SHAPE: Shape = match Shape::read(BUILT_IN, BUILT_IN.len() as u64) {
    Ok(shape) => shape,
    Err(_) => panic!("the file to build in is not a whole network"),
};

#[inline(always)]
pub(super) fn bucket(men: usize) -> usize {
    (men.saturating_sub(1) / 4).min(BUCKETS - 1)
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [i16; LANES]);

impl Block {
    #[inline(always)]
    pub(super) fn add(&mut self, other: &Block) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, other: &Block) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_sub(other.0[lane]);
        }
    }
}

pub(crate) struct Network {
    pub(super) shape: Shape,
    rows: HugeSlice<Block>,
    pub(super) output_biases: [i16; BUCKETS],
}

impl Network {
    pub(crate) fn built_in() -> Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Arc::new(Network::new(BUILT_IN_SHAPE, BUILT_IN)));
        Arc::clone(&NETWORK)
    }

    pub(crate) fn open(path: &Path) -> io::Result<Network> {
        let invalid = |cause: &str| io::Error::new(io::ErrorKind::InvalidData, cause);
        let metadata = fs::metadata(path)?;
        // Opening a pipe would wait for a writer.
        if !metadata.is_file() {
            return Err(invalid(FOREIGN));
        }
        let read = |length: u64| {
            let mut bytes = Vec::new();
            fs::File::open(path)?.take(length).read_to_end(&mut bytes).map(|_| bytes)
        };
        // The header alone refuses a huge wrong file at once.
        Shape::read(&read(Shape::LONGEST_HEADER as u64)?, metadata.len()).map_err(invalid)?;
        let bytes = read(metadata.len())?;
        Ok(Network::new(Shape::read(&bytes, bytes.len() as u64).map_err(invalid)?, &bytes))
    }

    fn new(shape: Shape, file: &[u8]) -> Network {
        let (blocks, biases) = file[shape.header_length..].as_chunks().0.as_chunks();
        Network {
            shape,
            rows: HugeSlice::new(blocks.len(), |index| {
                Block(blocks[index].map(i16::from_le_bytes))
            }),
            output_biases: std::array::from_fn(|bucket| i16::from_le_bytes(biases[bucket])),
        }
    }

    /// `blocks` is the shape's, from the caller so that it can be a constant.
    #[inline(always)]
    pub(super) fn row(&self, row: usize, blocks: usize) -> &[Block] {
        &self.rows[row * blocks..][..blocks]
    }
}
