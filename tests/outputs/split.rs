//! A split writes all of its files or none, and replaces nothing.

use std::{io, num::NonZeroU64};

use tabiya::{
    analysis::{SplitBy, Splitter},
    pgn::Reader,
};

use super::*;

fn splitter(folder: &Folder, by: &SplitBy, games: &str) -> Splitter {
    let mut splitter = Splitter::new(folder.path("parts"), None).unwrap();
    let mut reader = Reader::new(games.as_bytes());
    while let Some(game) = reader.next_game().unwrap() {
        splitter.add(by.copy(&game).unwrap()).unwrap();
    }
    splitter
}

#[test]
fn of_two_splits_that_want_one_name_the_later_leaves_nothing() {
    let (folder, by) = (Folder::new(), SplitBy::Tag("White".into()));
    let [ada, zoe] = [GAME.to_owned(), GAME.replace("Ada", "Zoe")];
    let slow = splitter(&folder, &by, &(ada + &zoe.replace("e4", "d4")));
    let quick = splitter(&folder, &by, &zoe);
    assert_eq!(quick.finish().unwrap(), [folder.path("parts/Zoe.pgn")]);
    assert_eq!(slow.finish().unwrap_err().kind(), io::ErrorKind::AlreadyExists);
    assert_eq!(folder.names("parts"), ["Zoe.pgn"]);
    assert_eq!(folder.read("parts/Zoe.pgn"), zoe);
}

#[test]
fn an_unfinished_split_leaves_nothing() {
    let folder = Folder::new();
    drop(splitter(&folder, &SplitBy::Games(NonZeroU64::MIN), &GAME.repeat(3)));
    assert_eq!(folder.names("parts"), [""; 0]);
}

#[test]
fn a_folder_is_not_named_like_a_file_by_mistake() {
    let folder = Folder::new();
    for name in ["parts.zip", "parts.pgn", "parts.csv", "-"] {
        folder
            .assert_refuses(&format!("pgn split --games 1 in.pgn -o {name}"), "a folder of files");
    }
    assert_eq!(folder.names("."), ["in.pgn"]);
    folder.succeed("pgn split --games 1 --compress bz2 in.pgn -o parts.pgn/");
    assert_eq!(folder.names("parts.pgn"), ["00001.pgn.bz2"]);
    assert_eq!(folder.succeed("pgn filter parts.pgn"), GAME);
}

#[test]
fn a_tag_that_no_game_has_gets_a_warning_with_the_nearest_name() {
    let run = Folder::new().run("pgn split --by Whte in.pgn");
    assert!(run.errors.starts_with("warning: ") && run.errors.contains("White"), "{run:?}");
}
