//! Names with `*` and `?` that no shell has expanded.

use super::*;

/// Each file has one game, whose White is the file's name.
fn with_games(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        fs::create_dir_all(folder.0.path().join(name).parent().unwrap()).unwrap();
        folder.write(name, &format!("[White \"{name}\"]\n[Result \"*\"]\n\n1. e4 *\n"));
    }
    folder
}

fn files_read(folder: &Folder, arguments: &str) -> Vec<String> {
    let run = folder.run(&format!("pgn filter {arguments}"), "");
    assert_eq!(run.status, 0, "{arguments}: {}", run.errors);
    let name = |line: &str| Some(line.strip_prefix("[White \"")?.strip_suffix("\"]")?.to_owned());
    run.out.lines().filter_map(name).collect()
}

#[test]
fn wildcards_give_the_files_in_order_but_no_hidden_ones() {
    let folder = with_games(&["b.pgn", "a.pgn", "ab.pgn", ".c.pgn", "[1]/d.pgn", "e/f.txt"]);
    for (arguments, files) in [
        ("*.pgn", &["a.pgn", "ab.pgn", "b.pgn"][..]),
        ("b.pgn ?.pgn", &["b.pgn", "a.pgn", "b.pgn"]),
        (".*.pgn", &[".c.pgn"]),
        ("[1]/*", &["[1]/d.pgn"]),
        ("*/*", &["[1]/d.pgn", "e/f.txt"]),
        ("*/f.txt", &["e/f.txt"]),
        ("--result * a.pgn", &["a.pgn"]),
    ] {
        assert_eq!(files_read(&folder, arguments), files, "{arguments}");
    }
    assert_eq!(folder.run("pgn index a*.pgn", "").out.lines().count(), 2);
}

#[test]
fn a_wildcard_must_match_and_cannot_hide_that_the_output_is_an_input() {
    let folder = with_games(&["a.pgn"]);
    folder.refuses("pgn check a.pgn *.pgn.zst", "", 2, "\"*.pgn.zst\": no file matches");
    folder.refuses("pgn filter *.pgn -o a.pgn", "", 2, "also an input");
    folder.refuses("pgn add *.pgn --to a.pgn", "", 2, "also an input");
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_may_have_a_wildcard_in_it_or_bytes_that_are_not_text() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let folder = with_games(&["who?.pgn", "whom.pgn", "old"]);
    let path = folder.0.path();
    fs::rename(path.join("old"), path.join(OsStr::from_bytes(b"\xfc.pgn"))).unwrap();
    assert_eq!(files_read(&folder, "who?.pgn"), ["who?.pgn"]);
    assert_eq!(files_read(&folder, "*.pgn"), ["who?.pgn", "whom.pgn", "old"]);
}
