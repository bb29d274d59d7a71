//! Streams and pipes are written to, and never replaced.

use std::os::unix::fs::FileTypeExt;

use super::*;

#[test]
fn a_pipe_is_written_to_by_name_or_through_a_link() {
    let folder = Folder::new();
    folder.succeed("mkfifo pipe; ln -s pipe link");
    for command in WRITERS {
        let expected = folder.succeed(&format!("pgn {command} in.pgn"));
        for name in ["pipe", "link"] {
            let script = format!("cat pipe & pgn {command} in.pgn -o {name} && wait");
            assert_eq!(folder.succeed(&script), expected, "{command}");
        }
    }
    assert!(folder.path("link").is_symlink());
    assert!(fs::metadata(folder.path("link")).unwrap().file_type().is_fifo());
}

#[test]
fn a_pipe_is_compressed_as_its_name_says() {
    let folder = Folder::new();
    for name in ["pipe.zip", "pipe.gz", "pipe.zst", "pipe.bz2"] {
        folder.succeed(&format!(
            "mkfifo {name}; cat {name} > got & pgn filter in.pgn -o {name}; wait"
        ));
        assert!(fs::read(folder.path("got")).unwrap() != GAME.as_bytes());
        assert_eq!(folder.succeed("pgn filter got"), GAME, "{name}");
    }
}

#[test]
fn a_pipe_is_not_both_input_and_output() {
    Folder::new().assert_refuses("mkfifo pipe; pgn filter pipe -o pipe", "also an input");
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_for_an_open_file_keeps_what_is_around_the_output() {
    let folder = Folder::new();
    folder.succeed("for n in 1 2 7; do ln -s /proc/self/fd/$n fd$n; done; ln -s /proc/self/fd all");
    for script in [
        "{ echo old; pgn filter in.pgn -o fd1; echo new; } > log",
        "{ echo old; pgn filter in.pgn -o all/1; echo new; } > log",
        "{ echo old >&2; pgn filter in.pgn -o fd2; echo new >&2; } 2> log",
        "echo old > log; { pgn filter in.pgn -o fd7; echo new >&7; } 7>> log",
    ] {
        folder.succeed(script);
        assert_eq!(folder.read("log"), format!("old\n{GAME}new\n"), "{script}");
    }
    folder.assert_refuses("pgn filter in.pgn -o fd1 >> in.pgn", "also an input");
    folder.assert_refuses("pgn filter in.pgn -o fd7 7< log", "only open for reading");
    folder.assert_refuses("pgn dedup in.pgn --dropped fd1", "the same file");
    assert!(folder.path("fd1").is_symlink());
}

#[test]
fn a_reader_that_leaves_one_output_of_dedup_does_not_cost_the_other() {
    let folder = Folder::new();
    let games: String = (0..9000).map(|it| GAME.replace("Ada", &format!("Ada {it}"))).collect();
    folder.write("in.pgn", &games.repeat(2));
    for outputs in ["--dropped file", "--dropped - -o file"] {
        folder.succeed(&format!("rm -f file; pgn dedup in.pgn {outputs} | head -1"));
        assert!(folder.read("file") == games, "{outputs}");
    }
}
