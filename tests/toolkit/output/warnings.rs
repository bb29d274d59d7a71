//! What a game has lost is told by every command, and what it holds is kept.

use super::*;

#[test]
fn every_command_warns_once_of_a_game_that_is_cut_off() {
    let folder = Folder::new();
    folder.write("cut", &format!("{GAME}[White \"Zoe\"]\n[Result \"1-0\"]\n\n1. d4 d5 2."));
    for command in WRITERS.into_iter().chain(["split --games 9 -o parts", "filter --white Ada"]) {
        let run = folder.run(&format!("pgn {command} cut"));
        let warnings = run.errors.matches("cut:9:12: warning: game 2 (Zoe - ?)").count();
        assert_eq!((run.status, warnings), (0, 1), "{command}: {run:?}");
    }
}

#[test]
fn a_diagram_is_no_error_and_is_copied() {
    let (folder, diagram) =
        (Folder::new(), "[FEN \"8/pp6/8/8/8/8/PP6/8 w - - 0 1\"]\n\n{Note} *\n\n");
    folder.write("lesson", &format!("{diagram}{GAME}{diagram}"));
    for command in WRITERS {
        let run = folder.run(&format!("pgn {command} lesson"));
        // The engine cannot judge them, which takes one line to say.
        let lines = usize::from(command.starts_with("review"));
        assert_eq!(
            (run.status, run.errors.matches("warning").count()),
            (0, lines),
            "{command}: {run:?}"
        );
    }
    assert_eq!(folder.succeed("pgn dedup lesson"), format!("{diagram}{GAME}"));
}

#[test]
fn every_command_reads_another_language_only_when_told_to() {
    let folder = Folder::new();
    folder.write("german", "1. Sf3 Sf6 *");
    for command in WRITERS {
        folder.succeed(&format!("pgn {command} --plies 2 --language de german"));
        assert_eq!(folder.run(&format!("pgn {command} --plies 2 german")).status, 1, "{command}");
    }
}
