//! Writes the large attack tables, which the compiler would otherwise evaluate at every build.
//!
//! Each file is a run of 64-bit words, low byte first. `src/board/tables.rs` reads them.
//! The script also sets two variables for `env!`, and the size of the stack on Windows.

use std::{
    collections::BTreeSet,
    env, fs,
    hash::{DefaultHasher, Hasher},
    io,
    iter::successors,
    path::{self, Path},
};

#[allow(dead_code)]
#[path = "src/board/direction.rs"]
mod direction;
#[path = "src/board/magics.rs"]
mod magics;

use direction::Direction::{self, *};
use magics::Magics;

fn main() -> io::Result<()> {
    // Without such a line, Cargo would run the script again after any edit.
    println!("cargo::rerun-if-changed=build.rs");
    name_network()?;
    reserve_stack();
    if env::var_os("CARGO_FEATURE_SCAN").is_some() {
        digest_reader()?;
    }
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let write = |name: &str, words: Vec<u64>| {
        let bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        fs::write(Path::new(&folder).join(name), bytes)
    };
    write("rook", slider([North, East, South, West], &magics::ROOK))?;
    write("bishop", slider([NorthEast, SouthEast, SouthWest, NorthWest], &magics::BISHOP))?;
    write("between", between())
}

/// Tells the engine which network to embed: `TABIYA_EVALFILE`, or else the crate's own.
fn name_network() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=TABIYA_EVALFILE");
    let chosen = env::var_os("TABIYA_EVALFILE").filter(|name| !name.is_empty());
    let path = path::absolute(chosen.unwrap_or("data/network.bin".into()))?;
    println!("cargo::rustc-env=TABIYA_NETWORK={}", path.display());
    Ok(())
}

/// The command searches on its main thread, which Windows would give an eighth of the usual stack.
fn reserve_stack() {
    const BYTES: usize = 8 << 20;
    let target = env::var("TARGET").unwrap_or_default();
    if target.ends_with("-windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{BYTES}");
    } else if target.contains("-windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{BYTES}");
    }
}

/// Tells the index which code reads PGN, since it must not trust what other code has read.
fn digest_reader() -> io::Result<()> {
    let mut digest = DefaultHasher::new();
    let readers = ["analysis/facts", "board", "notation", "pgn", "rules", "text", "toolkit/input"];
    for folder in readers.map(|name| format!("src/{name}")) {
        println!("cargo::rerun-if-changed={folder}");
        hash_sources(Path::new(&folder), &mut digest)?;
    }
    println!("cargo::rustc-env=TABIYA_READER_DIGEST={}", digest.finish());
    Ok(())
}

fn hash_sources(path: &Path, digest: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        for child in entries.collect::<io::Result<BTreeSet<_>>>()? {
            hash_sources(&child, digest)?;
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        digest.write(&fs::read(path)?);
    }
    Ok(())
}

/// The squares from `from` to the edge of the board, nearest first.
fn ray(from: usize, direction: Direction) -> Vec<usize> {
    let (files, ranks) = direction.offset();
    let step = |&(file, rank): &(i8, i8)| Some((file + files, rank + ranks));
    successors(Some((from as i8 % 8, from as i8 / 8)), step)
        .skip(1)
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| (8 * rank + file) as usize)
        .collect()
}

fn bitboard(squares: &[usize]) -> u64 {
    squares.iter().fold(0, |set, square| set | 1 << square)
}

/// The attacks along `rays`, each up to and including its first occupied square.
fn slide(rays: &[Vec<usize>], occupied: u64) -> u64 {
    let mut attacks = 0;
    for ray in rays {
        for square in ray {
            attacks |= 1 << square;
            if attacks & occupied & 1 << square != 0 {
                break;
            }
        }
    }
    attacks
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// For each square its rays, then its possible blockers, then its multiplier, then its attacks.
fn slider(directions: [Direction; 4], magics: &Magics) -> Vec<u64> {
    let (mut reach, mut blockers, mut attacks) = (Vec::new(), Vec::new(), Vec::new());
    for (square, multiplier) in magics.multipliers.into_iter().enumerate() {
        let rays = directions.map(|direction| ray(square, direction));
        // A piece on the last square of a ray hides nothing.
        let inner = rays.iter().filter_map(|ray| ray.split_last());
        let mask = inner.fold(0, |mask, (_, inner)| mask | bitboard(inner));
        let mut slots = vec![0; 1 << magics.bits];
        for occupied in subsets(mask) {
            slots[magics::slot(occupied, multiplier, magics.bits)] = slide(&rays, occupied);
        }
        reach.push(slide(&rays, 0));
        blockers.push(mask);
        attacks.extend(slots);
    }
    [reach, blockers, magics.multipliers.to_vec(), attacks].concat()
}

fn between() -> Vec<u64> {
    let mut table = vec![0; 64 * 64];
    for from in 0..64 {
        for ray in Direction::ALL.map(|direction| ray(from, direction)) {
            for (passed, to) in ray.iter().enumerate() {
                table[64 * from + to] = bitboard(&ray[..passed]);
            }
        }
    }
    table
}
