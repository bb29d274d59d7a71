//! The line view, through the real program.

use crate::support::{FOOLS_MATE, Home, PROMOTION, Run, SHUFFLE};

const OPENING_SCREEN: &str = "   a b c d e f g h
8  r n b q k b n r
7  p p p p p p p p
6  . . . . . . . .
5  . . . . . . . .
4  . . . . . . . .
3  . . . . . . . .
2  P P P P P P P P
1  R N B Q K B N R

Player 1 (white) to move. Enter your move (e.g., e2e4):
> ";

fn play(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    Home::new().play(arguments, input)
}

#[test]
fn the_board_and_the_prompts_are_exact() {
    let run = play(&[], "e2e4\n");
    assert!(run.out.starts_with(OPENING_SCREEN), "{}", run.out);
    run.says("\n4  . . . . P . . .\n")
        .says("\n\nPlayer 2 (black) to move. Enter your move (e.g., e7e5):\n> ");
    assert_eq!(run.err, "");
}

#[test]
fn names_and_layouts() {
    play(&["--white", "Ann", "--black", "Боб", "--board", "top-down"], "e4\n")
        .says("   a b c d e f g h\n1  r n b q k b n r\n")
        .says("Ann (white) to move.")
        .says("Боб (black) to move.");
    play(&[], "flip\n").says("   h g f e d c b a\n1  R N B K Q B N R\n");
    play(&["--auto-flip"], "e4\n").says("1  R N B K Q B N R\n2  P P P . P P P P\n");
}

#[test]
fn moves_are_read_as_people_type_them() {
    let input = "\u{feff}E2E4\r\n  e7 e5\n\nn f3\nb8-c6\nbc4\nBc5\n0-0\nnf6\nb3\ne8g8\npgn";
    play(&[], input).says("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. b3 O-O *");
}

#[test]
fn a_rejected_move_gives_the_reason_and_keeps_the_turn() {
    let run = play(&[], b"e2e5\nBc4\nxyzzy\n\xff\x1b[2J\nundo now\nsave\n");
    run.says("Illegal move: a pawn does not move from e2 to e5.")
        .says("the path is blocked on e2")
        .says("\"xyzzy\" is not a move or a command.")
        .says("Type undo by itself.")
        .says("Name a file");
    assert!(!run.out.contains("Player 2") && !run.out.contains('\x1b'));
}

#[test]
fn a_promotion_without_a_piece_asks_for_one() {
    for (answer, row) in [("q", "Q"), ("N", "N"), ("Rook", "R"), ("b", "B"), ("what\n=r", "R")] {
        play(&["--fen", PROMOTION], format!("e7e8\n{answer}\n"))
            .says("Promote on e8 to queen, rook, bishop or knight?")
            .says(&format!("8  . . . . {row} . . ."));
    }
    play(&["--fen", PROMOTION], "e8\nking\nq\n")
        .says("a pawn cannot promote to a king")
        .says("8  . . . . Q . . .");
    play(&["--fen", PROMOTION], "e8\nKf2\n").says("2  k . . . . K . p");
}

#[test]
fn check_and_every_ending_are_announced() {
    play(&[], "e4\nf5\nQh5\n").says("\nCheck!\nPlayer 2 (black) to move.");
    play(&[], format!("{FOOLS_MATE}a3\n"))
        .says("Checkmate! Player 2 (black) wins.")
        .says("Game over, 0-1.")
        .says("The game is over.");
    play(&[], "resign\ny\n").says("Player 1 (white) resigns. Player 2 (black) wins.");
    play(&[], SHUFFLE.repeat(4)).says("Draw by fivefold repetition.");
    play(&[], SHUFFLE.repeat(2) + "draw\n")
        .says("Type draw to claim a draw by threefold repetition.")
        .says("Draw by threefold repetition.");
    for (fen, input, announcement) in [
        ("7k/8/8/6Q1/8/8/8/K7 w - -", "Qg6", "Stalemate!"),
        ("7k/8/8/8/8/8/1p6/K7 w - -", "Kxb2", "Draw by insufficient material."),
        ("7k/8/8/8/8/8/8/KR6 w - - 149 99", "Ka2", "Draw by the 75-move rule."),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 99", "draw Ka2", "Draw by the fifty-move rule."),
    ] {
        play(&["--fen", fen], input).says(announcement);
    }
}

#[test]
fn a_draw_is_offered_declined_and_accepted() {
    play(&[], "accept\ndraw e4\ndraw\nno\ne4\ndraw\naccept\n")
        .says("No draw has been offered.")
        .says("e4 gives no draw to claim.")
        .says("Player 1 (white) offers a draw. Player 2 (black), accept or decline?")
        .says("Player 2 (black) declines the draw.")
        .says("Draw by agreement.");
    play(&[], "draw\ne4\n").says("A move declines.\nPlayer 2 (black) to move.");
}

#[test]
fn a_flag_falls_while_nobody_types() {
    let home = Home::new();
    let mut program = home.converse(&["--clock", "0.002"]);
    program.enter("e4");
    let said = program.until_prompt();
    assert!(said.contains("Player 2 (black) is out of time. Player 1 (white) wins."), "{said}");
    assert!(home.save().contains("[Termination \"time forfeit\"]"));
}

#[test]
fn commands_inform_and_take_back() {
    play(&[], "help\nmoves\nmoves G1\nmoves a1\nmoves e5\ne4\nundo\nundo\nredo\nfen\npause\n")
        .says("save FILE")
        .says("Legal moves: Na3 Nc3 Nf3 Nh3 a3 a4")
        .says("The knight on g1 can play: Nf3 Nh3\n")
        .says("The rook on a1 has no legal move.")
        .says("There is no piece on e5.")
        .says("Took back 1. e4.")
        .says("There is no move to take back.")
        .says("\nrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n")
        .says("This game has no clock");
    play(&["--clock", "5+3"], "pause\n")
        .says("Clocks: white 5:00, black 5:00. They start with the first move.\n")
        .says("Paused");
    assert!(!play(&[], "quit\ne4\n").out.contains("Player 2"));
}

#[test]
fn a_hint_finds_the_mate() {
    play(&[], "f3\ne5\ng4\nhint\n").says("Hint: Qh4# (d8 to h4).");
}

#[test]
fn the_computer_plays_its_side() {
    let home = Home::new();
    let fen = "6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1";
    home.play(&["--fen", fen, "--computer", "white", "--clock", "0.5"], "draw\nKh8\nundo\nredo\n")
        .says("Computer (white) declines the draw.")
        .says("Computer (white) plays Ra8#.")
        .says("Checkmate! Computer (white) wins.")
        .says("Took back 1... Kh8 and 2. Ra8#.")
        .says("Played 1... Kh8 and 2. Ra8# again.");
    home.play(&["--fen", fen.replace(" b ", " w ").as_str(), "--computer", "black"], "draw\n")
        .says("Draw by agreement.");
}

#[test]
fn a_weakened_computer_is_resumed_too() {
    let home = Home::new();
    home.play(&["--computer", "white", "--elo", "800", "--clock", "0.2"], "").says("plays");
    home.play(&[], "Nf6\nresign\ny\n")
        .says("Computer (white) plays")
        .says("Player 2 (black) resigns.");
    assert!(home.save().contains("[ComputerElo \"800\"]"));
}

#[test]
fn a_strength_alone_asks_for_the_computer() {
    play(&["--elo", "800", "--clock", "0.2"], "e4\n").says("Computer (black) plays");
}

#[test]
fn moves_are_typed_and_shown_in_the_players_language_and_saved_in_english() {
    let home = Home::new();
    home.play(&["--language", "ru"], "1.Кf3\ne7 to e5\nу4\nundp\nmoves f3\n")
        .says("Did you mean e4? Check the keyboard's layout.")
        .says("Did you mean undo?")
        .says("Кxe5");
    assert!(home.save().contains("1. Nf3 e5 *"));
    home.write("english.pgn", home.save());
    home.play(&["--language", "ru", "--from", "english.pgn"], "").says("after 1... e5");
    home.play(&["--language", "ru", "--fen", PROMOTION], "e8\nЛ\n")
        .says("(ф/л/с/к)")
        .says("8  . . . . R");
}

#[test]
fn chess960_starts_from_a_number_or_by_chance() {
    play(&["--chess960", "0"], "pgn\n")
        .says("1  B B Q N N R K R")
        .says("[Variant \"fischerandom\"]");
    play(&["--chess960"], "new\npgn\n").says("[Variant \"fischerandom\"]");
}

#[test]
fn bad_options_are_refused_with_the_cause() {
    play(&["--fen", "8/8/8/8/8/8/8/8 w - -"], "").fails(1, "invalid FEN");
    play(&["--clock", "fast"], "").fails(2, "such as 5+3");
    play(&["--chess960", "960"], "").fails(2, "960");
    play(&["--computer", "black", "--elo", "5"], "").fails(2, "expected a rating from");
    play(&["--game", "2"], "").fails(2, "--from");
}
