use tabiya::{
    Score,
    pgn::{GameTree, Nag},
};

use super::*;

const REVIEW: &str = "review --nodes 2000 --limit 1";

#[test]
fn a_blunder_gets_its_mark_and_a_better_line_and_notes_stay() {
    let text = pgn(REVIEW, CLUB);
    let tree: GameTree = text.parse().unwrap();
    let line: Vec<_> = tree.mainline().map(|node| &tree[node]).collect();
    assert_eq!(
        (&line[5].annotations().nags[..], line[5].annotations().eval()),
        (&[Nag::BLUNDER][..], Some(Score::Mate(1)))
    );
    assert!(
        line[5].annotations().comments.concat().contains("Oops")
            && line[5].annotations().comments.concat().contains("Blunder. ")
    );
    assert_eq!(line[4].children().len(), 2);
    assert!(
        line[0].annotations().clock().is_some()
            && line[6].annotations().nags.is_empty()
            && line[6].annotations().eval().is_none()
    );
    let accuracy = |tag| tree.tags().get(tag).unwrap().parse::<f64>().unwrap();
    assert!(accuracy("BlackAccuracy") < 60.0 && 70.0 < accuracy("WhiteAccuracy"));
    assert_eq!(pgn(REVIEW, &text).parse::<GameTree>().unwrap().mainline().count(), 7);
    for words in ["Blunder.", "Allows mate in 1"] {
        assert_eq!(pgn(REVIEW, &text).matches(words).count(), text.matches(words).count());
    }
}

#[test]
fn any_number_of_engines_gives_the_same_review() {
    let [one, three] = [1, 3].map(|jobs| pgn(&format!("review --nodes 500 -j {jobs}"), CLUB));
    assert_eq!(one, three);
}

#[test]
fn another_engine_is_used_or_refused_by_name() {
    let review =
        tabiya(&["pgn", "review", "--depth", "3", "--limit", "1", "--engine", TABIYA], CLUB);
    assert!(review.out.contains("Nf6 $4"));
    Folder::new().refuses("pgn review --engine ./no-such-engine", CLUB, 2, "no-such-engine");
}

#[test]
fn null_moves_empty_games_and_no_games_are_no_obstacle() {
    let games = "1. e4 -- 2. d4 *\n\n[Round \"2\"]\n\n*";
    assert_eq!(pgn("review --depth 1", games).matches("[%eval").count(), 4);
    assert_eq!(pgn("review --depth 1 --html", games).matches("<section ").count(), 2);
    assert!(pgn("review --html --player nobody", games).contains("No games"));
}

#[test]
fn a_list_has_only_the_named_players_faults() {
    let list = pgn(&format!("{REVIEW} --list blunders --player петров"), CLUB);
    let lines: Vec<_> = list.lines().collect();
    assert!(lines[0].starts_with("Lind, Ada - Петров (1-0), 2024.03"), "{list}");
    assert!(lines[1].starts_with("  3... Nf6?? ") && lines[1].contains("→ #1 "), "{list}");
    assert!(
        lines[1].contains("better: 3... ") && lines[1].ends_with("Allows mate in 1: 4. Qxf7#.")
    );
    assert_eq!(lines[2..], ["", "1 such move in 1 game"]);
    let winner = pgn(&format!("{REVIEW} --list blunders --player lind,ada"), CLUB);
    assert_eq!(winner, "0 such moves in 1 game\n");
}

#[test]
fn a_summary_counts_the_players_faults_by_phase_kind_and_time_left() {
    let game = "[White \"Ada\"]\n\n1. e4 { [%clk 0:06:00] } e5 2. Ba6 { [%clk 0:00:09] } *\n\n";
    let summary = pgn("review --depth 4 --summary --player ada", &game.repeat(2));
    let rows: Vec<_> =
        summary.lines().map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for row in [
        "4 moves in 2 games",
        "opening 4 0 0 2 50.0",
        "hanging piece 2 0 0 2",
        "5 min or more 2 0 0 0 0.0",
        "under 10 s 2 0 0 2 100.0",
    ] {
        assert!(rows.iter().any(|it| it == row), "{row} in\n{summary}");
    }
}

#[test]
fn puzzles_are_the_players_mistakes_with_one_answer() {
    // Only Qh4# will do for Black, whereas White had many good moves in place of g4.
    let (folder, game) =
        (Folder::new(), "[White \"Ada\"]\n[Black \"Bo\"]\n\n1. f3 e5 2. g4 d6 1-0");
    let run = folder.run("pgn review --depth 4 --puzzles all.pgn", game);
    assert!(run.out.replace('\n', " ").contains("2. g4 $4"), "{}", run.out);
    assert_eq!(run.errors, "1 puzzle found\n");
    let puzzle: GameTree = folder.read("all.pgn").parse().unwrap();
    assert_eq!((puzzle.tags().get("Black"), puzzle.tags().get("Result")), (Some("Bo"), Some("*")));
    // The move played must not give the solution away.
    let moves = "2... Qh4# { The game went 2... d6?? Misses mate in 1: 2... Qh4#. } \
        (2... d6 $4 { Played in the game. }) *";
    let saved = folder.read("all.pgn").replace('\n', " ");
    assert!(saved.contains(moves), "{saved}");
    let run = folder.run("pgn review --depth 4 --player Ada --puzzles all.pgn", game);
    assert!(run.errors.starts_with("0 puzzles found"), "{}", run.errors);
    assert_eq!(folder.read("all.pgn").replace('\n', " "), saved);
}

#[test]
fn puzzles_are_added_to_their_file_once() {
    for name in ["mine.pgn", "mine.pgn.gz"] {
        let folder = Folder::new();
        folder.run(&format!("pgn filter -o {name}"), "[White \"Mine\"]\n\n1.d4 {Kept} *");
        let review = |game| folder.run(&format!("pgn review --depth 4 --puzzles {name}"), game);
        let [first, second] = ["1. f3 e5 2. g4 d6 *", "1. f3 e6 2. g4 d6 *"];
        let said = [first, second, first].map(|game| review(game).errors);
        assert_eq!(
            said,
            ["1 puzzle found\n", "1 puzzle found\n", "1 puzzle found, 0 of them new\n"]
        );
        let file = folder.run(&format!("pgn filter {name}"), "").out;
        assert!(file.contains("1.d4 {Kept} *") && file.matches("[FEN").count() == 2, "{file}");
    }
}

#[test]
fn a_second_review_replaces_its_own_notes_and_keeps_those_of_people() {
    // The last move mates, so no review finds a fault in it.
    let last = |notes: &str| {
        let text = pgn("review --depth 3", &format!("1. f3 e5 2. g4 Qh4# {notes} 0-1"));
        text.split_once("Qh4# $7").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let ours = "Blunder. d5 was better. Loses a pawn: 2... Qh4 3. a3 dxe5.";
    assert_eq!(last(&format!("$7 $4 {{{ours}}} (2... d5 3. a3 {{[%eval 0.1]}})")), "0-1");
    assert_eq!(
        last(&format!("$7 $4 {{Oh. {ours} Loses nothing.}} (2... d5 {{Solid}})")),
        "{ Oh. Loses nothing. } (2... d5 { Solid }) 0-1"
    );
    assert_eq!(last("$7 $4 {Blunder: d5 was better.}"), "$4 0-1");
    let marked = pgn("review --depth 3", "1. f3 e5 2. g4?? *");
    assert!(marked.contains("Blunder: ") && pgn("review --depth 3", &marked) == marked, "{marked}");
}

#[test]
fn only_a_deeper_evaluation_stays() {
    let text = pgn("review --depth 3", "1. e4 {[%eval 7.31,40]} e5 {[%eval 7.32,2]} *");
    assert!(text.contains("[%eval 7.31,40]") && !text.contains("7.32"), "{text}");
}

#[test]
fn outputs_are_obeyed_or_refused_and_old_ones_stay() {
    let folder = Folder::new();
    folder.write("old.pgn", "1. e4 *");
    for (flags, input, status, cause) in [
        ("-o new.csv", CLUB, 2, ".csv"),
        ("--html -o new.pgn", CLUB, 2, "HTML"),
        ("--list blunders -o new.html", CLUB, 2, "text"),
        ("--puzzles new.html", CLUB, 2, "PGN"),
        ("--puzzles new.pgn -o ./new.pgn", CLUB, 2, "same file"),
        ("--puzzles old.pgn old.pgn", "", 2, "input"),
        ("--puzzles old.pgn", "Dear all,", 1, "none is written"),
    ] {
        folder.refuses(&format!("pgn review --depth 1 {flags}"), input, status, cause);
    }
    assert_eq!(
        (folder.read("old.pgn"), fs::read_dir(&folder.0).unwrap().count()),
        ("1. e4 *".into(), 1)
    );
    folder.run("pgn review --depth 1 old.pgn -o new.HTM", "");
    assert!(folder.read("new.HTM").starts_with("<!doctype html>"));
}
