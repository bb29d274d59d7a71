use tabiya::pgn::{Eval, GameTree, Nag};

use super::*;

const REVIEW: &str = "review --nodes 2000 --limit 1";

#[test]
fn a_blunder_gets_its_mark_and_a_better_line_and_notes_stay() {
    let text = pgn(REVIEW, CLUB);
    let tree: GameTree = text.parse().unwrap();
    let line: Vec<_> = tree.mainline().map(|node| &tree[node]).collect();
    assert_eq!(
        (&line[5].annotations().nags[..], line[5].annotations().eval()),
        (&[Nag::BLUNDER][..], Some(Eval::Mate(1)))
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
    assert_eq!(pgn(REVIEW, &text).matches("Blunder.").count(), text.matches("Blunder.").count());
}

#[test]
fn any_number_of_engines_gives_the_same_review() {
    let [one, three] = [1, 3].map(|jobs| pgn(&format!("review --nodes 500 -j {jobs}"), CLUB));
    assert_eq!(one, three);
}

#[test]
fn another_engine_is_used_or_refused_by_name() {
    let review =
        pgn(&format!("review|--depth|3|--limit|1|--engine|{}", env!("CARGO_BIN_EXE_tabiya")), CLUB);
    assert!(review.contains("Nf6 $4"));
    let run = try_pgn("review --engine ./no-such-engine", CLUB);
    assert!(run.status == 2 && run.errors.contains("no-such-engine"));
}

#[test]
fn null_moves_empty_games_and_no_games_are_no_obstacle() {
    let games = "1. e4 -- 2. d4 *\n\n[Round \"2\"]\n\n*";
    assert_eq!(pgn("review --depth 1", games).matches("[%eval").count(), 3);
    assert_eq!(pgn("review --depth 1 --html", games).matches("<section>").count(), 2);
    assert!(pgn("review --html --player nobody", games).contains("no game to review"));
}

#[test]
fn the_page_has_a_graph_and_diagrams_and_keeps_text_as_text() {
    let page = pgn(
        &format!("{REVIEW} --html"),
        &CLUB.replace("Club Open", "<script>&").replace("Петров", "<img src=x>"),
    );
    assert!(
        page.contains("<svg class=\"graph\"") && page.contains("<figure id=\"game1-ply6\"><svg ")
    );
    assert!(page.contains("3... Nf6?? Blunder") && page.contains("href=\"#game1-ply6\""));
    assert!(
        page.contains("&lt;script&gt;&amp;") && !page.contains("<script") && !page.contains("<img")
    );
}

#[test]
fn a_list_has_only_the_named_players_faults() {
    let list = pgn(&format!("{REVIEW} --list blunders --player петров"), CLUB);
    let lines: Vec<_> = list.lines().collect();
    assert!(lines[0].starts_with("Lind, Ada - Петров (1-0), 2024.03"), "{list}");
    assert!(lines[1].starts_with("  3... Nf6?? ") && lines[1].contains("→ #1 "), "{list}");
    assert!(lines[1].contains("better: 3... "));
    assert_eq!(lines[2..], ["", "1 such move in 1 game"]);
    let winner = pgn(&format!("{REVIEW} --list blunders --player lind,ada"), CLUB);
    assert_eq!(winner, "0 such moves in 1 game\n");
}
