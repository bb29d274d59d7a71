//! Ordinary files: written whole, and never at the cost of an input or another output.

use std::os::unix::fs::PermissionsExt;

use super::*;

#[test]
fn a_link_to_a_file_stays_a_link() {
    let folder = Folder::new();
    folder.succeed(
        "mkdir d; echo old > d/old; ln -s old d/near; ln -s d/near far; ln -s d/new ahead",
    );
    for (link, file) in [("far", "d/old"), ("ahead", "d/new")] {
        folder.succeed(&format!("pgn filter in.pgn -o {link}"));
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(file), GAME);
    }
    assert_eq!(folder.names("d"), ["near", "new", "old"]);
}

#[test]
fn a_name_that_leads_to_no_file_is_refused_and_left() {
    let folder = Folder::new();
    folder.succeed("ln -s loop loop; ln -s nowhere/file lost; mkdir d");
    for name in ["loop", "lost", "d", "new/", "in.pgn/x"] {
        folder.assert_refuses(&format!("pgn filter in.pgn -o {name}"), name);
    }
    assert!(folder.path("loop").is_symlink() && folder.path("lost").is_symlink());
    assert_eq!(folder.names("."), ["d", "in.pgn", "loop", "lost"]);
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_a_read_only_one_stays() {
    let folder = Folder::new();
    folder.succeed("echo old | tee private > locked; chmod 600 private; chmod 444 locked");
    folder.succeed("pgn filter in.pgn -o private");
    assert_eq!(fs::metadata(folder.path("private")).unwrap().permissions().mode() & 0o777, 0o600);
    folder.assert_refuses("pgn filter in.pgn -o locked", "read-only");
    assert_eq!(folder.read("locked"), "old\n");
}

#[test]
fn no_command_writes_to_its_input() {
    let folder = Folder::new();
    folder.succeed("cp in.pgn in; ln in hard; ln -s in soft; ln in.pgn member");
    for command in WRITERS {
        for rest in [
            "in -o in",
            "in >> in",
            "in -o - >> hard",
            "< in >> soft",
            "-o hard < soft",
            ". -o member",
            ". >> in.pgn",
        ] {
            folder.assert_refuses(&format!("pgn {command} {rest}"), "also an input");
        }
    }
    folder.assert_refuses("\"$TABIYA\" fen check < in >> hard", "also an input");
    for rest in ["in -o soft", "in >> in", "- < in >> hard"] {
        folder.assert_refuses(&format!("\"$TABIYA\" show {rest}"), "also an input");
    }
    folder.assert_refuses("pgn dedup in --dropped soft", "also an input");
    assert_eq!([folder.read("in"), folder.read("in.pgn")], [GAME; 2]);
}

#[test]
fn an_output_in_an_input_folder_is_not_read_back() {
    let folder = Folder::new();
    folder.succeed("pgn filter . -o out.pgn");
    assert_eq!(folder.read("out.pgn"), GAME);
    folder.assert_refuses("pgn filter . -o out.pgn", "also an input");
}

#[test]
fn every_output_stays_when_no_game_can_be_read() {
    let folder = Folder::new();
    folder.succeed("echo old | tee kept > dropped; echo Dear all > prose; : > empty");
    for input in ["prose", "empty", "missing"] {
        for command in WRITERS.into_iter().chain(["dedup --dropped dropped"]) {
            let run = folder.run(&format!("pgn {command} {input} -o kept"));
            assert_eq!(run.status, if input == "missing" { 2 } else { 1 }, "{command}");
            assert_eq!([folder.read("kept"), folder.read("dropped")], ["old\n"; 2], "{command}");
        }
    }
    folder.write("illegal", "[White \"Ada\"]\n\n1. e4 Ke7 *");
    for script in ["pgn fmt illegal -o kept", "pgn dedup prose --dropped dropped"] {
        let run = folder.run(script);
        assert!(run.status == 1 && run.errors.contains("left as it was"), "{run:?}");
    }
    assert_eq!([folder.read("kept"), folder.read("dropped")], ["old\n"; 2]);
}

#[test]
fn an_empty_choice_is_written_only_where_nothing_is_lost() {
    let folder = Folder::new();
    folder.succeed("echo old > out; echo Dear all > prose");
    assert_eq!(folder.run("pgn filter --player Nobody in.pgn prose -o out").status, 1);
    assert_eq!(folder.read("out"), "old\n");
    assert_eq!(folder.run("pgn filter --player Nobody in.pgn -o out").status, 1);
    folder.succeed("pgn filter --player Nobody in.pgn -o new");
    assert_eq!([folder.read("out"), folder.read("new")], ["old\n", ""]);
}

#[test]
fn the_two_outputs_of_dedup_are_never_one() {
    let folder = Folder::new();
    folder.succeed("echo old > old; ln old hard; ln -s new ahead");
    for outputs in [
        "-o new --dropped ./new",
        "-o new --dropped ahead",
        "-o old --dropped hard",
        "--dropped old >> old",
        "--dropped -",
    ] {
        folder.assert_refuses(&format!("pgn dedup in.pgn in.pgn {outputs}"), "the same file");
    }
    assert_eq!(folder.read("old"), "old\n");
    assert_eq!(folder.succeed("pgn dedup in.pgn in.pgn -o new --dropped -"), GAME);
}

#[test]
fn a_failed_write_names_the_file_and_leaves_the_old_one() {
    let folder = Folder::new();
    folder.write("in.pgn", &GAME.repeat(5000));
    folder.write("out", "old");
    folder.assert_refuses("ulimit -f 20; pgn filter in.pgn -o out", "\"out\": ");
    assert_eq!((&*folder.read("out"), folder.names(".").len()), ("old", 2));
}

#[test]
fn bare_moves_from_several_files_read_back_as_so_many_games() {
    let script =
        "echo '1. d4' > a; echo 'c4 e6 ; a note' > b; echo Nf3 > c; pgn filter a b c | pgn check";
    assert!(Folder::new().succeed(script).starts_with("3 valid"));
}
