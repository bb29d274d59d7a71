//! What `tabiya pgn index` says and leaves behind.

use super::*;
use crate::support::{pgn, tabiya};

const GAME: &str = "[White \"Tobin\"]\n\n1. e4 e5 1-0\n\n";

fn names(folder: &TempDir) -> Vec<String> {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(name).collect();
    names.sort();
    names
}

#[test]
fn each_file_of_a_folder_gets_an_index_unless_it_is_unreadable() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "a.pgn", format!("{GAME}[White \"Ada\"]\n\n1. e5 *"));
    let before = fs::read(&path).unwrap();
    save(&folder, "b.pgn", "No games today.");
    let packed = fs::read(save(&folder, "c.pgn.gz", GAME)).unwrap();
    fs::write(folder.path().join("d.pgn.gz"), &packed[..packed.len() - 9]).unwrap();
    let run = pgn(folder.path(), &["index", "."]);
    assert_eq!(run.status, 1);
    assert!(run.out.contains("a.pgn.tabiya-index: 2 games, "), "{run:?}");
    for part in ["read 1 game with faults", "b.pgn: no game", "or not UTF-8", "is cut off"] {
        assert!(run.errors.contains(part), "{part}: {run:?}");
    }
    let indexes: Vec<_> = names(&folder).into_iter().filter(|it| it.contains("tabiya")).collect();
    assert_eq!(indexes, ["a.pgn.tabiya-index", "c.pgn.gz.tabiya-index"]);
    assert_eq!(fs::read(&path).unwrap(), before);
    assert_eq!(pgn(folder.path(), &["index", "-"]).status, 2);
    assert_eq!(pgn(folder.path(), &["index", "missing.pgn"]).status, 2);
}

#[test]
fn every_command_looks_for_the_index_by_itself() {
    let commands = [
        "pgn check",
        "pgn fmt",
        "pgn filter",
        "pgn list",
        "pgn export",
        "pgn dedup",
        "pgn split --by White -o parts",
        "pgn stats",
        "pgn tree",
        "pgn merge",
        "pgn book -o a.bin",
        "pgn review --depth 1",
        "show",
    ];
    for command in commands {
        let words: Vec<_> = command.split(' ').chain(["--game=2", "a.pgn"]).collect();
        let run = |prepare: &dyn Fn(&Path)| {
            let folder = TempDir::new().unwrap();
            prepare(&save(&folder, "a.pgn", format!("{GAME}1. d4 d5 0-1\n\n{GAME}")));
            tabiya(folder.path(), &words)
        };
        let plain = run(&|_| {});
        assert_eq!(plain.status, 0, "{command}: {plain:?}");
        assert_eq!(run(&|path| _ = index(path)), plain, "{command}");
        let damaged = run(&|path| fs::write(Index::path_for(path), "").unwrap());
        assert_eq!(damaged.errors.matches("not using the index").count(), 1, "{command}");
    }
}

#[test]
fn an_index_is_for_one_language() {
    let folder = TempDir::new().unwrap();
    save(&folder, "a.pgn", "1. Sf3 d5 2. Tg1 *");
    let run = |words: &[&str]| pgn(folder.path(), &[words, &["a.pgn"]].concat());
    assert_eq!(run(&["index", "--language=de"]).errors, "");
    let found = run(&["filter", "--count", "--where=Rg1", "--language=de"]);
    assert_eq!((&*found.out, &*found.errors), ("1\n", ""));
    assert!(run(&["filter", "--count", "--where=Rg1"]).errors.contains("another language"));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = TempDir::new().unwrap();
    let (path, link) = (save(&folder, "a.pgn", GAME), folder.path().join("link.pgn"));
    let notes = save(&folder, "notes.txt", "mine");
    symlink(&path, &link).unwrap();
    symlink(&notes, Index::path_for(&path)).unwrap();
    assert!(pgn(folder.path(), &["index", "a.pgn"]).errors.contains("is no index"));
    assert_eq!(fs::read(&notes).unwrap(), b"mine");
    fs::remove_file(Index::path_for(&path)).unwrap();

    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    index(&link);
    assert!(Index::open(&link).unwrap().is_some() && Index::open(&path).unwrap().is_none());
    assert_eq!(fs::metadata(Index::path_for(&link)).unwrap().permissions().mode() & 0o77, 0);
    fs::rename(Index::path_for(&link), Index::path_for(&path)).unwrap();
    assert_true_to_file(&link, 1);
}

#[cfg(unix)]
#[test]
fn an_index_follows_its_file_into_privacy() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let folder = TempDir::new().unwrap();
    let path = save(&folder, "a.pgn", GAME);
    index(&path);
    // Only some users may give a file to another group.
    let _ = chown(&path, None, Some(12345));
    for mode in [0o640, 0o600] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        index(&path);
        let [games, own] = [&path, &Index::path_for(&path)].map(|it| fs::metadata(it).unwrap());
        assert_eq!((own.gid(), own.mode() & 0o044 & !mode), (games.gid(), 0));
    }
    fs::set_permissions(Index::path_for(&path), fs::Permissions::from_mode(0o644)).unwrap();
    Index::open(&path).unwrap();
    assert_eq!(fs::metadata(Index::path_for(&path)).unwrap().mode() & 0o044, 0);
}
