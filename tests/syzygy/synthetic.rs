//! Writes well-formed tables of random values, for endings whose true tables are too large to keep.

use std::{fs, path::Path};

use tabiya::{Color, Piece, Role};
use tempfile::TempDir;

use crate::{
    compressed::{self, Shares},
    random::{Random, men},
};

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    SingleValues,
    Compressed,
}

/// The names of all endings of three to `max_men` men.
pub fn endings(max_men: usize) -> Vec<String> {
    let mut sides = vec![String::from("K")];
    for letter in ["Q", "R", "B", "N", "P"] {
        let extend = |side: &String| -> Vec<String> {
            (0..max_men - side.len()).map(|count| side.clone() + &letter.repeat(count)).collect()
        };
        sides = sides.iter().flat_map(extend).collect();
    }
    let strength = |side: &str| -> Vec<Role> { side.chars().filter_map(Role::from_char).collect() };
    sides.sort_by_key(|side| (side.len(), strength(side)));
    let mut endings = Vec::new();
    for (index, stronger) in sides.iter().enumerate() {
        let fits = |weaker: &&String| (3..=max_men).contains(&(stronger.len() + weaker.len()));
        let weaker_sides = sides[..=index].iter().filter(fits);
        endings.extend(weaker_sides.map(|weaker| format!("{stronger}v{weaker}")));
    }
    endings
}

/// Tables for up to `max_men` men. All but the `compressed` ones have a single value.
pub fn set(max_men: usize, compressed: &[&str]) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    for ending in endings(max_men) {
        write(directory.path(), &ending, Contents::SingleValues);
    }
    for ending in compressed {
        write(directory.path(), ending, Contents::Compressed);
    }
    directory
}

/// Writes the `.rtbw` and the `.rtbz` file, which depend only on the ending and the contents.
fn write(directory: &Path, ending: &str, contents: Contents) {
    for (extension, has_distances) in [("rtbw", false), ("rtbz", true)] {
        let name = format!("{ending}.{extension}");
        let bytes = table(&mut Random::new(&name), ending, has_distances, contents);
        fs::write(directory.join(name), bytes).unwrap();
    }
}

fn table(random: &mut Random, ending: &str, has_distances: bool, contents: Contents) -> Vec<u8> {
    let men = men(ending);
    let has_pawns = ending.contains('P');
    let is_symmetric = ending.split_once('v').is_some_and(|(white, black)| white == black);
    let sides = if has_distances || is_symmetric { 1 } else { 2 };
    let signature = if has_distances { 0xa50c_66d7_u32 } else { 0x5d23_e871 };
    let mut bytes = signature.to_le_bytes().to_vec();
    bytes.push(u8::from(!is_symmetric) | u8::from(has_pawns) << 1 | (men.len() as u8) << 4);

    let (mut subtables, mut sizes) = (Vec::new(), Vec::new());
    for file in 0..if has_pawns { 4 } else { 1 } {
        let layouts = [(); 2].map(|()| layout(random, &men, file));
        bytes.extend(layouts[0].0.iter().zip(&layouts[1].0).map(|(low, high)| low | high << 4));
        sizes.extend(layouts[..sides].iter().map(|(_, size)| *size));
    }
    align(&mut bytes, 2);

    let mut map_shapes = Vec::new();
    for size in sizes {
        let flags = if has_distances { random.below(32) as u8 } else { 0 };
        let (has_maps, is_wide) = (flags & 2 != 0, flags & 16 != 0);
        let bound = if has_distances { 20 + 280 * usize::from(is_wide) } else { 5 };
        if has_maps {
            map_shapes.push((bound, is_wide));
        }
        if contents == Contents::SingleValues {
            bytes.extend([flags | 128, random.below(5) as u8]);
        } else {
            let shares = compressed::values(random, size, bound);
            bytes.push(flags);
            bytes.extend(&shares.header);
            subtables.push(shares);
        }
    }
    for (bound, is_wide) in map_shapes {
        write_maps(random, &mut bytes, bound, is_wide);
    }
    align(&mut bytes, 2);

    bytes.extend(subtables.iter().flat_map(|shares| &shares.signposts));
    bytes.extend(subtables.iter().flat_map(|shares| &shares.lengths));
    for Shares { data, .. } in subtables {
        align(&mut bytes, 64);
        bytes.extend(data);
    }
    align(&mut bytes, 64);
    bytes.extend([0; 16]);
    bytes
}

fn write_maps(random: &mut Random, bytes: &mut Vec<u8>, bound: usize, is_wide: bool) {
    let (width, limit) = if is_wide { (2, 600) } else { (1, 60) };
    align(bytes, width);
    for _ in 0..4 {
        let length = bound + random.below(4);
        for number in [length].into_iter().chain((0..length).map(|_| random.below(limit))) {
            bytes.extend(&number.to_le_bytes()[..width]);
        }
    }
}

/// A random order of digits and of men, as half-bytes, and the number of indices.
fn layout(random: &mut Random, men: &[Piece], file: u64) -> (Vec<u8>, u64) {
    let (mut pawns, mut pieces): (Vec<_>, Vec<_>) =
        men.chunk_by(Piece::eq).partition(|group| group[0].role == Role::Pawn);
    pawns.sort_by_key(|group| group.len());
    random.shuffle(&mut pieces);

    let (leaders, mut size) = if let Some(leading) = pawns.first() {
        let followers = leading.len() as u64 - 1;
        let placements = (0..6).map(|rank| binomial(47 - 12 * file - 2 * rank, followers)).sum();
        (leading.to_vec(), placements)
    } else {
        let unique = pieces.iter().filter(|group| group.len() == 1).count().min(3);
        let leaders = pieces.extract_if(.., |group| group.len() == 1).take(unique);
        (leaders.map(|group| group[0]).collect(), if unique == 3 { 31_332 } else { 462 })
    };
    let mut order = leaders;
    let groups: Vec<&[Piece]> = pawns.iter().skip(1).chain(&pieces).copied().collect();
    for group in &groups {
        let squares = if group[0].role == Role::Pawn { 48 } else { 64 };
        size *= binomial(squares - order.len() as u64, group.len() as u64);
        order.extend(*group);
    }

    let mut halves: Vec<u8> = (0..=groups.len() as u8).collect();
    random.shuffle(&mut halves);
    halves.truncate(pawns.len().max(1));
    let code = |man: &Piece| man.role.index() as u8 + 1 + 8 * u8::from(man.color == Color::Black);
    halves.extend(order.iter().map(code));
    (halves, size)
}

fn binomial(squares: u64, men: u64) -> u64 {
    (0..men).fold(1, |ways, placed| ways * squares.saturating_sub(placed) / (placed + 1))
}

fn align(bytes: &mut Vec<u8>, multiple: usize) {
    bytes.resize(bytes.len().next_multiple_of(multiple), 0);
}
