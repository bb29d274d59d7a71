//! The network: (768 → width) × 2 → 1, with squared clipped ReLU, and its file format.

use std::{
    error::Error,
    fmt, fs,
    io::{self, Read},
    path::Path,
    sync::{Arc, LazyLock},
};

use crate::{Color, File, Piece, Square};

/// One for each piece on each square.
pub(crate) const INPUTS: usize = 768;
/// Sets of output weights, chosen by the number of men.
pub(crate) const BUCKETS: usize = 8;
/// Neurons are stored and computed in blocks of this many.
pub(crate) const LANES: usize = 64;
/// What 1.0 is in the hidden layer, and in the output weights.
pub(crate) const HIDDEN_ONE: i32 = 255;
pub(crate) const OUTPUT_ONE: i32 = 64;
pub(crate) const CENTIPAWNS_PER_UNIT: i32 = 400;

const MAGIC: &[u8] = b"TBN\x01";

/// `data/network.bin`, unless the build was given another file.
const BUILT_IN: &[u8] = include_bytes!(env!("TABIYA_NETWORK"));
const _: () = assert!(
    matches!(BUILT_IN, [b'T', b'B', b'N', 1, low, high, ..]
        if Width(u16::from_le_bytes([*low, *high]) as usize).file_length() == BUILT_IN.len()),
    "the file to build in is not a whole network"
);

#[inline(always)]
pub(crate) fn bucket(men: usize) -> usize {
    (men.saturating_sub(1) / 4).min(BUCKETS - 1)
}

/// How one side sees the board: its own men as White's, and its king on the left half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Viewpoint {
    color: Color,
    flip: u8,
}

impl Viewpoint {
    pub(super) const COUNT: usize = 4;

    #[inline(always)]
    pub(crate) fn new(color: Color, king: Square) -> Viewpoint {
        let mirror = if king.file() > File::D { Square::H1 } else { Square::A1 };
        Viewpoint { color, flip: mirror.relative_to(color) as u8 }
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.color.index() * 2 + usize::from(self.flip & 1)
    }

    #[inline(always)]
    pub(crate) fn input(self, piece: Piece, square: Square) -> usize {
        (usize::from(piece.color != self.color) * 6 + piece.role.index()) * 64
            + (square.index() ^ usize::from(self.flip))
    }
}

/// The number of hidden neurons for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Width(usize);

impl Width {
    /// What a network is trained at, unless it is wider already.
    #[cfg(feature = "train")]
    pub(crate) const USUAL: Width = Width(256);

    pub(crate) fn new(neurons: u16) -> Option<Width> {
        (neurons > 0 && usize::from(neurons).is_multiple_of(LANES)).then_some(Width(neurons.into()))
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    pub(crate) fn neurons(self) -> usize {
        self.0
    }

    #[inline(always)]
    pub(crate) fn blocks(self) -> usize {
        self.0 / LANES
    }

    /// A row for each input, one of biases, two output rows for each bucket, and the output biases.
    pub(crate) const fn parameters(self) -> usize {
        (INPUTS + 1 + 2 * BUCKETS) * self.0 + BUCKETS
    }

    const fn file_length(self) -> usize {
        MAGIC.len() + 2 + 2 * self.parameters()
    }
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
    width: Width,
    rows: Vec<Block>,
    output_biases: [i16; BUCKETS],
}

impl Network {
    pub(crate) fn built_in() -> Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::read(BUILT_IN);
            Arc::new(network.expect("the built-in network is well formed"))
        });
        Arc::clone(&NETWORK)
    }

    pub(crate) fn open(path: &Path) -> Result<Network, NetworkError> {
        // Opening a pipe would wait for a writer.
        if !fs::metadata(path).map_err(NetworkError::Unreadable)?.is_file() {
            return Err(NetworkError::Foreign);
        }
        Network::read(fs::File::open(path).map_err(NetworkError::Unreadable)?)
    }

    /// Reads no more than the header promises, so that a huge wrong file is refused at once.
    fn read(mut input: impl Read) -> Result<Network, NetworkError> {
        let mut read = |length: usize| {
            let mut bytes = Vec::new();
            let outcome = input.by_ref().take(length as u64).read_to_end(&mut bytes);
            outcome.map(|_| bytes).map_err(NetworkError::Unreadable)
        };
        let header = read(MAGIC.len() + 2)?;
        let Some(&[low, high]) = header.strip_prefix(MAGIC) else {
            return Err(NetworkError::Foreign);
        };
        let width = Width::new(u16::from_le_bytes([low, high])).ok_or(NetworkError::Damaged)?;
        let body = read(2 * width.parameters() + 1)?;
        if header.len() + body.len() != width.file_length() {
            return Err(NetworkError::Damaged);
        }
        let parameters: Vec<i16> =
            body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        Ok(Network::from_parameters(width, &parameters))
    }

    pub(crate) fn from_parameters(width: Width, parameters: &[i16]) -> Network {
        let (rows, biases) = parameters.as_chunks();
        Network {
            width,
            rows: rows.iter().copied().map(Block).collect(),
            output_biases: std::array::from_fn(|bucket| biases[bucket]),
        }
    }

    #[cfg(feature = "train")]
    pub(crate) fn parameters(&self) -> impl Iterator<Item = i16> {
        self.rows.iter().flat_map(|block| block.0).chain(self.output_biases)
    }

    #[cfg(feature = "train")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let header = MAGIC.iter().copied().chain((self.width.neurons() as u16).to_le_bytes());
        header.chain(self.parameters().flat_map(i16::to_le_bytes)).collect()
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> Width {
        self.width
    }

    /// The weights of one input; after the last input, the biases.
    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &[Block] {
        &self.rows[input * self.width.blocks()..][..self.width.blocks()]
    }

    /// The output weights for the side to move and for the other side, and the bias.
    #[inline(always)]
    pub(super) fn output(&self, men: usize) -> ([&[Block]; 2], i32) {
        let first = INPUTS + 1 + 2 * bucket(men);
        ([self.row(first), self.row(first + 1)], self.output_biases[bucket(men)].into())
    }
}

/// Why a network file is not used.
#[derive(Debug)]
#[non_exhaustive]
pub enum NetworkError {
    /// It cannot be read.
    Unreadable(io::Error),
    /// It is some other file, or of a later version.
    Foreign,
    /// It is cut short, or too long.
    Damaged,
}

impl fmt::Display for NetworkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NetworkError::Unreadable(cause) => cause.fmt(f),
            NetworkError::Foreign => f.write_str("it is not a network file of this version"),
            NetworkError::Damaged => f.write_str("its length does not fit the network's width"),
        }
    }
}

impl Error for NetworkError {}
