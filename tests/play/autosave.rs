//! No game is ever lost: resuming, archiving, crashes, damage and failed writes.

use std::{fs, thread, time::Duration};

use tabiya::pgn::GameTree;

use crate::support::{FOOLS_MATE, Home, SHUFFLE};

#[test]
fn starting_again_resumes_names_clocks_and_repetitions() {
    let home = Home::new();
    home.play(&["--white", "Ann \"A\\\" Lee", "--clock", "90+30"], SHUFFLE).says("is saved in");
    home.play(&["--clock", "90+30"], format!("{SHUFFLE}draw\n"))
        .says("Resumed the game between Ann \"A\\\" Lee (white) and Player 2 (black), after 2... Ng8.")
        .says("Clocks: white 1:3")
        .says("Paused")
        .says("Draw by threefold repetition.");
}

#[test]
fn repeating_the_command_resumes_its_game() {
    for variant in ["chess", "crazyhouse"] {
        let home = Home::new();
        let arguments = ["--variant", variant, "--white", "Ann", "--clock", "5+3", "--auto-flip"];
        home.play(&arguments, "e4\n").says("is saved in");
        home.play(&arguments, "").says("Resumed").says("after 1. e4");
        assert!(home.archive().is_empty());
    }
}

#[test]
fn options_that_differ_point_to_new() {
    let home = Home::new();
    home.play(&["--white", "Ann", "--clock", "5+3"], "e4\n").says("saved");
    let saved = home.save();
    for (arguments, cause) in [
        (["--white", "Bea"], "has Ann playing white, not Bea"),
        (["--clock", "3+2"], "has a 5+3 clock"),
        (["--computer", "black"], "is between two people"),
    ] {
        home.play(&arguments, "e5\n").fails(2, cause).fails(2, "--new");
    }
    assert_eq!(home.save(), saved);
}

#[test]
fn a_game_without_moves_is_no_obstacle() {
    let home = Home::new();
    home.play(&["--white", "Ann"], "").says("Ann");
    home.play(&[], "").says("Resumed").says("Ann (white) to move");
    home.play(&["--white", "Bea"], "").says("Bea (white) to move");
    assert!(home.archive().is_empty());
}

#[test]
fn every_fresh_start_archives_the_abandoned_game() {
    let home = Home::new();
    home.write("other.pgn", "1. c4 *");
    home.play(&[], "e4\n").says("saved");
    let fen = "4k3/8/8/8/8/8/8/R3K3 w - -";
    let starts: [&[&str]; 4] =
        [&["--fen", fen], &["--chess960"], &["--from", "other.pgn"], &["--new"]];
    for (earlier, arguments) in starts.into_iter().enumerate() {
        let abandoned = home.save();
        home.play(arguments, "").says("The last game is archived as");
        assert!(home.archive().contains(&abandoned));
        assert_eq!(home.archive().len(), earlier + 1);
    }
    home.play(&[], "d4\nnew\nb3\nload other.pgn\n").says("archived");
    for moves in ["1. d4 *", "1. b3 *"] {
        assert!(home.archive().iter().any(|game| game.contains(moves)), "{moves}");
    }
}

#[test]
fn a_finished_game_is_archived_once_where_the_program_says() {
    let home = Home::new();
    let run = home.play(&[], FOOLS_MATE);
    let named = run.out.lines().find_map(|line| line.strip_prefix("This game is archived as "));
    let archived = fs::read_to_string(named.unwrap().trim_end_matches('.')).unwrap();
    assert!(archived.contains("2. g4 Qh4# 0-1"));
    home.play(&[], "e4\n").says("Player 2 (black) to move");
    assert_eq!(home.archive(), [archived]);
}

#[test]
fn a_kill_at_any_moment_loses_no_move_that_was_shown() {
    let home = Home::new();
    let moves = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O", "Be7", "Re1", "b5"];
    let mut saved = 0;
    while saved + 1 < moves.len() {
        let mut program = home.converse(&[]);
        assert!(program.enter(moves[saved]).contains("a b c d e f g h"));
        program.send(moves[saved + 1]);
        thread::sleep(Duration::from_micros(150 * saved as u64));
        drop(program);
        let found = home.save().parse::<GameTree>().unwrap().mainline().count();
        assert!((saved + 1..=saved + 2).contains(&found), "{found} after {saved}");
        saved = found;
    }
}

#[test]
fn a_second_instance_is_refused_until_the_first_is_gone() {
    let home = Home::new();
    let mut first = home.converse(&["--save", "ours.pgn"]);
    first.enter("e4");
    home.play(&["--new", "--save", "./ours.pgn"], "d4\n").fails(2, "already playing");
    home.play(&[], "save ours.pgn\n").says("another tabiya is playing there");
    drop(first);
    home.play(&["--save", "ours.pgn"], "").says("after 1. e4");
}

#[test]
fn a_damaged_save_is_reported_and_left_untouched() {
    let home = Home::new();
    home.play(&["--clock", "5"], "e4\ne5\nNf3\n").says("saved");
    let good = home.save();
    for damaged in [
        good.replace("Nf3", "Nf6"),
        good[..good.find("2. Nf3").unwrap()].to_owned(),
        good[..good.find("[White").unwrap()].to_owned(),
        good[..20].to_owned(),
        good.replace("300+0", "soon"),
        good.replace("[WhiteTimeLeft \"", "[WhiteTimeLeft \"x"),
        "\0".repeat(100),
        "Buy milk.\n".to_owned(),
    ] {
        home.write("tabiya/game.pgn", &damaged);
        home.play(&[], "d4\n").fails(1, "game.pgn is damaged");
        home.play(&["--new", "--save", "tabiya/game.pgn"], "").fails(1, "left untouched");
        assert_eq!(home.save(), damaged);
    }
    home.play(&["--new"], "").says("damaged.pgn");
    assert_eq!(home.archive(), ["Buy milk.\n"]);
}

#[test]
fn a_failed_write_is_reported_and_play_goes_on() {
    let home = Home::new();
    home.write("folder", "A file, so that nothing can be written below it.");
    let run = home.play(&["--save", "folder/game.pgn"], "e4\nnew\nd4\nsave copy.pgn\n");
    run.fails(2, "Could not save to").fails(2, "Play goes on");
    assert!(run.out.contains("1. e4 *") && run.out.contains("1. d4 *"), "{}", run.out);
    assert!(home.read("copy.pgn").contains("1. d4 *"));
}

#[test]
fn saving_recovers_when_the_obstacle_is_gone() {
    let home = Home::new();
    let mut program = home.converse(&[]);
    program.enter("e4");
    home.write("tabiya/game-archive", "in the way");
    program.enter("new");
    assert!(home.save().contains("1. e4 *"), "a game is not replaced before it is archived");
    fs::remove_file(home.path("tabiya/game-archive")).unwrap();
    assert!(program.enter("d4").contains("being saved again"));
    assert!(home.save().contains("1. d4 *") && home.archive()[0].contains("1. e4 *"));
}

#[test]
fn a_file_changed_during_play_is_not_overwritten() {
    let home = Home::new();
    let mut program = home.converse(&[]);
    let edited = home.save() + "\n1. d4 {mine} *\n";
    home.write("tabiya/game.pgn", &edited);
    assert!(program.enter("e4").contains("Player 2"));
    assert_eq!(home.save(), edited);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = Home::new();
    let set_mode =
        |mode| fs::set_permissions(home.path("real.pgn"), PermissionsExt::from_mode(mode));
    symlink("real.pgn", home.path("link.pgn")).unwrap();
    home.play(&["--save", "link.pgn"], "e4\n").says("real.pgn");
    set_mode(0o600).unwrap();
    home.play(&["--save", "link.pgn"], "e5\n").says("Resumed");
    assert!(home.path("link.pgn").is_symlink());
    assert_eq!(fs::metadata(home.path("real.pgn")).unwrap().permissions().mode() & 0o777, 0o600);
    set_mode(0o400).unwrap();
    home.play(&["--save", "link.pgn"], "Nf3\n").fails(2, "read-only");
    assert!(home.read("real.pgn").contains("1. e4 e5 *"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_the_program_in_good_order() {
    let home = Home::new();
    let mut program = home.converse(&[]);
    let id = program.child.id().to_string();
    let sent = std::process::Command::new("sh").args(["-c", "kill -INT $0", &id]).status();
    assert!(sent.unwrap().success());
    assert!(program.until_prompt().contains("The game is saved in"));
    assert!(program.child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_leaves_the_last_good_save() {
    let home = Home::new();
    home.play(&[], "e4\n").says("saved");
    let saved = home.save();
    let script = "ulimit -f 0; printf 'e5\\nNf3\\n' | \"$0\" play --save \"$1\"";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_tabiya")]).arg(home.path("tabiya/game.pgn"));
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Could not save"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("1. e4 e5 2. Nf3 *"));
    assert_eq!(home.save(), saved);
    assert_eq!(fs::read_dir(home.path("tabiya")).unwrap().count(), 2, "the save and its lock");
}
