//! Files and indexes that change.

use std::{io, ops::ControlFlow};

use rand::SeedableRng;
use tabiya::{analysis::IndexError, toolkit::Event};

use super::*;
use crate::support::pgn;

const TWO: &str = "[White \"Tobin\"]\n\n1. e4 e5 1-0\n\n[White \"Ada\"]\n\n1. d4 d5 0-1\n";
/// Where the header has the format's number, and then the digest of the code that read the games.
const FORMAT: usize = 8;
const READER: std::ops::Range<usize> = 12..20;

#[test]
fn an_index_that_cannot_be_used_costs_one_line() {
    type Spoil = fn(&Path, &mut Vec<u8>);
    let same_size_and_time: Spoil = |games, _| {
        let modified = fs::metadata(games).unwrap().modified().unwrap();
        fs::write(games, TWO.replace("d4 d5", "e4 d5")).unwrap();
        fs::File::options().write(true).open(games).unwrap().set_modified(modified).unwrap();
    };
    let spoils: [(Spoil, &str); 7] = [
        (|games, _| append(games, "\n1. e4 *"), "has changed"),
        (same_size_and_time, "has changed"),
        (|_, index| index.truncate(index.len() - 1), "damaged"),
        (|_, index| index.clear(), "damaged"),
        (|_, index| index[READER.end] ^= 1, "damaged"),
        (|_, index| index[FORMAT] += 1, "another version"),
        (|_, index| index[READER.start] ^= 1, "another version"),
    ];
    for (spoil, cause) in spoils {
        let folder = TempDir::new().unwrap();
        let path = save(&folder, "a.pgn", TWO);
        index(&path);
        let mut bytes = fs::read(Index::path_for(&path)).unwrap();
        spoil(&path, &mut bytes);
        fs::write(Index::path_for(&path), bytes).unwrap();
        let list =
            |more: &[&str]| pgn(folder.path(), &[&["list", "--moves=e4", "a.pgn"], more].concat());
        let (run, expected) = (list(&[]), list(&["--no-index"]));
        assert_eq!((run.status, &run.out, &*expected.errors), (0, &expected.out, ""));
        assert!(run.errors.lines().count() == 1 && run.errors.contains(cause), "{run:?}");
        index(&path);
        assert_eq!(list(&[]), expected);
    }
}

#[test]
fn no_damage_gives_a_wrong_answer() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "a.pgn", TWO);
    index(&path);
    let (sidecar, filters) = (Index::path_for(&path), filters());
    let answers = || -> Result<_, IndexError> {
        let index = Index::open(&path)?.unwrap();
        let found: Result<Vec<_>, _> = filters.iter().map(|it| index.search(it)).collect();
        Ok((found?, index.game(2, describe)?))
    };
    let (sound, expected) = (fs::read(&sidecar).unwrap(), answers().unwrap());
    for at in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[at] ^= 1 << (at % 8);
        fs::write(&sidecar, flipped).unwrap();
        assert!(answers().ok().is_none_or(|found| found == expected), "byte {at}");
        fs::write(&sidecar, &sound[..at]).unwrap();
        assert!(matches!(answers(), Err(IndexError::Damaged)), "cut at {at}");
    }
}

#[test]
fn an_index_of_the_first_format_is_not_misread_and_is_built_again() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "a.pgn", include_bytes!("../fixtures/index-v1.pgn"));
    index(&path);
    let mut stored = include_bytes!("../fixtures/index-v1.bin").to_vec();
    stored[READER].copy_from_slice(&fs::read(Index::path_for(&path)).unwrap()[READER]);
    fs::write(Index::path_for(&path), stored).unwrap();
    assert!(matches!(Index::open(&path), Err(IndexError::OtherVersion)));
    index(&path);
    assert_true_to_file(&path, 1);
}

#[test]
fn a_file_that_changes_during_a_run_gives_the_old_games_or_an_error() {
    let old = TWO.repeat(8_000);
    let new = old.replace("e4 e5", "c4 e5");
    let run = |name: &str, change: &dyn Fn(&TempDir)| -> io::Result<usize> {
        let folder = TempDir::new().unwrap();
        let path = save(&folder, name, &old);
        index(&path);
        let filter = Filter::default().require(Criterion::player("Tobin"));
        let mut games = 0;
        Scan::new([path]).threads(1.try_into().unwrap()).query(filter).run(
            |game, _| Ok(Some(game.text().contains("e4 e5"))),
            |event| {
                if let Event::Game(is_old, _) = event {
                    assert!(is_old);
                    games += 1;
                    if games == 1 {
                        change(&folder);
                    }
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(games)
    };
    let overwrite = |name, bytes: &str| {
        let change = |folder: &TempDir| fs::write(folder.path().join(name), bytes).unwrap();
        run("a.pgn", &change).unwrap_err().to_string()
    };
    if cfg!(unix) {
        for name in ["a.pgn", "a.pgn.gz"] {
            let replace = |folder: &TempDir| _ = index(&save(folder, name, &new));
            assert_eq!(run(name, &replace).unwrap(), 8_000);
        }
    }
    assert_eq!(run("a.pgn", &|it| append(&it.path().join("a.pgn"), &new)).unwrap(), 8_000);
    assert!(overwrite("a.pgn", &new).contains("the file changed"));
    assert!(overwrite("a.pgn", "").contains("the file changed"));
    assert!(overwrite("a.pgn.tabiya-index", "").contains("its index changed"));
}

#[test]
fn a_file_that_changes_while_it_is_indexed_gets_no_index() {
    let folder = TempDir::new().unwrap();
    let (path, mut has_changed) = (save(&folder, "a.pgn", TWO), false);
    let written = Indexer::new(&path).write(|_| {
        if !std::mem::replace(&mut has_changed, true) {
            append(&path, "\n1. c4 *");
        }
    });
    assert!(matches!(written, Err(IndexError::Changed)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn only_the_end_is_replayed_after_games_are_appended() {
    let (rng, folder) = (&mut StdRng::seed_from_u64(4), TempDir::new().unwrap());
    let (old, new) = (random_games(rng, 1_000), random_games(rng, 400));
    let packed = |text: &str| fs::read(save(&folder, "part.zst", text)).unwrap();
    // The cut falls within a game, which then grows.
    let (start, end) = new.split_at(new.find("Nf3").unwrap());
    for (name, start, end) in [
        ("plain.pgn", (old.clone() + start).into_bytes(), end.into()),
        ("latin.pgn", latin(&old), latin(&new)),
        ("mixed.pgn", old.clone().into_bytes(), latin(&new)),
        ("packed.pgn", packed(&old), packed(&new)),
    ] {
        let path = save(&folder, name, start);
        let first = index(&path);
        append(&path, end);
        let second = index(&path);
        assert!(first.kept_games == 0 && second.kept_games > 600, "{name}: {second:?}");
        assert_true_to_file(&path, 37);
        let list =
            |more: &[&str]| pgn(folder.path(), &[&["list", "--plies=..3", name], more].concat());
        assert_eq!(list(&[]), list(&["--no-index"]));
        assert!(!cfg!(unix) || index(&path).kept_games == second.games);
    }
}

#[test]
fn an_edit_before_the_appended_games_is_not_missed() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "a.pgn", TWO.repeat(8_000));
    index(&path);
    fs::write(&path, TWO.repeat(8_001).replacen("d4 d5", "e4 d5", 1)).unwrap();
    assert_eq!(index(&path).kept_games, 0);
    assert_true_to_file(&path, 1_000);
}

#[test]
fn many_additions_do_not_leave_many_segments() {
    let folder = TempDir::new().unwrap();
    let games = format!("[Event \"?\"]\n\n1. e4 {{{}}} *\n\n", "long ".repeat(8_000)).repeat(7);
    let path = save(&folder, "a.pgn", "");
    let kept: Vec<_> = (0..20)
        .map(|_| {
            append(&path, &games);
            index(&path).kept_games
        })
        .collect();
    assert!(kept[10] > 60 && kept[11..].contains(&0), "{kept:?}");
    assert_true_to_file(&path, 10);
}
