//! Two people play a variant, in the line view.

use tabiya::variant::Rules;

use crate::support::Home;

#[test]
fn each_variant_is_played_to_its_own_end_and_archived() {
    for (name, fen, moves, ending) in [
        ("crazyhouse", "k7/8/1K6/8/8/8/8/8[R] w", "R@h8", "Checkmate! Player 1 (white) wins."),
        ("atomic", "startpos", "Nf3 a6 Ne5 a5 Nxf7", "(white) wins by exploding the king."),
        ("antichess", "8/8/8/3p4/8/8/4P3/8 w", "e4 dxe4", "(white) wins by losing every man."),
        ("3check", "startpos", "e4 e5 Bc4 a6 Bxf7 Kxf7 Qh5 g6 Qxg6", "wins by the third check."),
        ("kingofthehill", "startpos", "e3 a6 Ke2 a5 Kd3 a4 Ke4", "wins by reaching the hill."),
        ("horde", "k7/8/P7/8/8/8/8/8 w", "a7 Kxa7", "(black) wins by capturing every man."),
        ("racingkings", "8/7K/8/8/8/8/k7/8 w", "Kh8", "wins by finishing the race first."),
    ] {
        let (home, input) = (Home::new(), moves.replace(' ', "\n") + "\nundo\nredo\n");
        home.play(&["--variant", name, "--fen", fen], input).says(ending);
        let tag = format!("[Variant \"{}\"]", name.parse::<Rules>().unwrap());
        assert!(home.save().contains(&tag) && home.save().contains("[SaveVersion \"3\"]"));
        assert_eq!(home.archive(), [home.save()]);
    }
}

#[test]
fn a_killed_game_of_crazyhouse_resumes_with_its_pockets() {
    let home = Home::new();
    let mut program = home.converse(&["--variant", "crazyhouse", "--clock", "90"]);
    for mv in ["e4", "d5", "exd5"] {
        program.enter(mv);
    }
    let shown = program.enter("Qxd5");
    assert!(shown.contains("[P]") && shown.contains("(e.g., @"), "{shown}");
    drop(program);
    home.play(&["--variant", "atomic"], "").fails(2, "is of Crazyhouse").fails(2, "--new");
    home.play(&["--variant", "zh"], "N@f3\nP@e4\n")
        .says("Resumed the game of Crazyhouse")
        .says("Illegal move");
    home.play(&[], "new\ne4\nrematch\n").says("after 3. @e4");
    assert!(home.save().contains("Crazyhouse") && home.archive().len() == 2);
    home.play(&[], "").says("Resumed the game of Crazyhouse");
    home.play(&["--variant", "horde"], "").says("Horde: ").says("1  P P P P P P P P");
    assert_eq!(home.archive().len(), 2);
}

#[test]
fn a_pawn_may_become_a_king_and_checks_are_counted() {
    Home::new()
        .play(&["--variant", "antichess", "--fen", "8/P6p/8/8/8/8/8/8 w"], "a8\nking\n")
        .says("knight or king? (q/r/b/n/k)")
        .says("8  K . .");
    Home::new().play(&["--variant", "3check"], "e4\nf6\nQh5\n").says("given: white 1, black 0.");
}

#[test]
fn the_engine_keeps_to_standard_chess_and_says_so() {
    let home = Home::new();
    home.write("atomic.pgn", "[Variant \"Atomic\"]\n\n1. Nf3 *");
    for flags in [
        ["--variant", "atomic", "--computer", "black"],
        ["--variant", "atomic", "--elo", "800"],
        ["--from", "atomic.pgn", "--computer", "white"],
    ] {
        home.play(&flags, "").fails(2, "only standard chess and Chess960, so Atomic needs two");
    }
    let run = home.play(&["--from", "atomic.pgn"], "hint\nresign\ny\nreview\n");
    assert_eq!(run.out.matches("only in standard chess and Chess960").count(), 2);
    home.play(&["--variant", "chess960", "--computer", "white", "--clock", "0.2"], "")
        .says("plays");
    assert!(home.save().contains("fischerandom"));
}

#[test]
fn a_start_that_the_rules_forbid_is_refused() {
    let home = Home::new();
    home.write("lesson.pgn", "[FEN \"8/8/8/8/8/8/8/N7 w - - 0 1\"]\n\n*");
    home.play(&["--from", "lesson.pgn"], "").fails(1, "no king");
    for name in ["chess", "atomic"] {
        home.play(&["--variant", name, "--fen", "8/8/8/8/8/8/8/N7 w"], "").fails(1, "no king");
    }
    home.play(&["--variant", "bughouse"], "").fails(2, "crazyhouse");
}
