//! `genfens N seed S book B`: the random openings from which OpenBench makes training games.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::output::{Output, note};
use crate::{
    EpdReader, Position,
    engine::{Engine, Limits, opening},
    text::excerpt,
    uci::split_at_word,
};

const MOST_POSITIONS: u32 = 1_000_000;
const JUDGING_NODES: u64 = 4000;

/// Answers `genfens` with these `arguments`, outside a UCI session.
///
/// # Errors
/// The arguments or their book cannot be used, or `writer` fails.
pub fn print_openings(arguments: &str, mut writer: impl Write + Send) -> io::Result<()> {
    let output = Output::new(&mut writer);
    run(arguments, &mut Engine::new(), &output).map_err(io::Error::other)?;
    output.finish()
}

/// Prints the positions, or says why not. The same arguments give the same positions.
pub(super) fn run(arguments: &str, engine: &mut Engine, output: &Output<'_>) -> Result<(), String> {
    let (numbers, book) = split_at_word(arguments, "book").unwrap_or((arguments, "None"));
    let (count, seed) = split_at_word(numbers, "seed").unwrap_or((numbers, "0"));
    let [count, seed] =
        [count, seed].map(|words| words.split_whitespace().next().unwrap_or_default());
    let count =
        count.parse().ok().filter(|&count| count <= MOST_POSITIONS).ok_or_else(|| {
            format!("{:?} is not a count of up to {MOST_POSITIONS}", excerpt(count))
        })?;
    let seed = seed.parse().map_err(|_| format!("{:?} is not a seed", excerpt(seed)))?;
    let starts = match book.split_whitespace().next() {
        None | Some("None") => vec![Position::default()],
        Some(_) => {
            // A path may have spaces, and OpenBench may pass further words after it.
            let mut shorter = book.rmatch_indices(' ').map(|(end, _)| &book[..end]);
            let exists = |path: &&str| Path::new(path).is_file();
            let book = Some(book).filter(exists).or_else(|| shorter.find(exists)).unwrap_or(book);
            read_book(book).map_err(|cause| format!("cannot use {book:?}: {cause}"))?
        }
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    engine.set_strength(None);
    engine.new_game();
    for _ in (0..count).take_while(|_| !output.has_failed()) {
        let start = |rng: &mut _| starts.choose(rng).copied();
        let game =
            opening::random(start, &mut rng, engine, &Limits::default().nodes(JUDGING_NODES))
                .ok_or("the book has no position in which a game goes on")?;
        output.say(note(format_args!("genfens {}", game.position())));
    }
    Ok(())
}

fn read_book(path: &str) -> Result<Vec<Position>, String> {
    let file = File::open(path).map_err(|cause| cause.to_string())?;
    let mut positions = Vec::new();
    for line in EpdReader::new(file) {
        let line = line.map_err(|cause| cause.to_string())?;
        positions
            .push(line.epd.map_err(|cause| format!("line {}: {cause}", line.number))?.position);
    }
    Ok(positions)
}
