//! `tabiya pgn page`, and the same page from `review`. `in_chromium` tries its script.

use super::*;

const LESSON: &str = r#"[Event "<b>Pins & forks"]
[White "</title><script>Ada"]
[Black "Bo \"><img src=x>"]

{ </p>Intro } 1. e4 $1 { [%clk "><img] [%cal Gg8f6] [%csl Re4] } (
{ Or } 1. d4 $14 { <i>Solid } d5 (1... Nf6 2. c4) 2. c4) 1... e5 2. Nf3 { [#] } *"#;

const PUZZLES: &str = r#"[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]

{ Mate in one. [%cal Ga1a8] } 1. Ra8# { The back rank. } *

[White "Opening"]

1. e4 *

[FEN "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"]

2. g4 Qh4# 0-1"#;

/// The words of the body, without its pictures.
fn words(page: &str) -> String {
    let mut body = page.split_once("<body>").unwrap().1.to_owned();
    while let Some(end) = body.find("</svg>") {
        body.replace_range(body[..end].rfind("<svg").unwrap()..end + 6, " ");
    }
    let parts = body.split('<').map(|it| it.split_once('>').map_or(it, |(_, text)| text));
    parts.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn title(page: &str) -> &str {
    page.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0
}

#[test]
fn a_handout_has_every_note_and_a_diagram_where_one_is_asked_for() {
    let page = pgn("page", LESSON);
    let text = words(&page);
    let moves = "1. e4! Or 1. d4 += &lt;i&gt;Solid 1... d5 (1... Nf6 2. c4) 2. c4 1... e5 2. Nf3";
    assert!(text.ends_with(moves), "{text}");
    assert_eq!(page.matches("<figure>").count(), 2);
    assert!(page.contains("data-a=\"red e4,green g8-f6\""));
    // The knight's move answers 1. d4, which is the second move of the text.
    assert!(page.contains("<a data-c=\"g8-f6n\" data-p=\"2\">1... Nf6</a>"));
    assert_eq!(pgn("page", "1. e4 e5 *").matches("<figure>").count(), 1);
    assert!(words(&pgn("page --language de", "1. Sf3 *")).ends_with("1. Sf3"));
}

#[test]
fn text_stays_text_and_nothing_is_fetched() {
    for command in ["page", "page --title <img>", "review --html --depth 1", "page --puzzles"] {
        let puzzle = LESSON.replace("\n\n", "\n[FEN \"4k1n1/3pp3/8/8/8/8/2PPP3/4K1N1 w\"]\n\n");
        let page = pgn(command, &format!("{puzzle}\n\n{puzzle}"));
        assert!(page.contains("&lt;/p&gt;Intro") && page.contains("&lt;script&gt;Ada"));
        assert_eq!(page.matches("<script").count(), 1);
        assert!(!page.contains("<img") && !page.contains("http:") && !page.contains("https:"));
    }
}

#[test]
fn a_page_has_a_title_of_its_own_and_lists_its_games() {
    let folder = Folder::new();
    folder
        .write("spring.pgn", "[White \"Ada\"] [Black \"Bo\"] 1. e4 1-0\n\n[White \"Cy\"] 1. d4 *");
    for (flags, expected) in [
        ("", "spring: 2 games"),
        (" --limit 1", "Ada – Bo, spring"),
        (" --title Homework", "Homework"),
        (" --plies 9", "No games"),
    ] {
        assert_eq!(title(&folder.run(&format!("pgn page spring.pgn{flags}"), "").out), expected);
    }
    let page = pgn("page", &folder.read("spring.pgn"));
    assert_eq!(title(&page), "Ada – Bo and 1 more");
    assert!(page.contains("<li><a href=\"#game-2\">Cy</a>") && page.contains("id=\"game-2\""));
    assert!(pgn("page --player Bo", &folder.read("spring.pgn")).contains("\"game\" data-flipped"));
}

#[test]
fn a_sheet_gives_nothing_away_before_its_solutions() {
    let run = try_pgn("page --puzzles", PUZZLES);
    assert!(run.status == 0 && run.errors.contains("1 game left out"), "{}", run.errors);
    let text = words(&run.out);
    let (tasks, solutions) = text.split_once("Solutions").unwrap();
    assert_eq!(
        tasks,
        "2 puzzles 1. White to move. Mate in one. Solution 2. Black to move. Solution "
    );
    assert!(solutions.contains("1. Ra8# The back rank.") && solutions.contains("2. g4 Qh4#"));
    let sheet = run.out.split_once("<body>").unwrap().1.split_once("Solutions").unwrap().0;
    // The loser's first move is made, and Black sits at the bottom.
    assert!(
        sheet.contains("6P1/5P2")
            && sheet.contains("url(#flipped-board)")
            && !sheet.contains("rotate(")
    );
    Folder::new().refuses("pgn page --puzzles", "1. e4 *", 2, "no puzzle");
}

#[test]
fn variants_and_diagrams_without_kings_are_drawn() {
    let games = "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *\n\n\
        [FEN \"8/5ppp/8/5PPP/8/8/8/8 w - - 0 1\"]\n\n{ The breakthrough. } 1. g6 *";
    for command in ["page", "review --html --depth 1"] {
        let page = pgn(command, games);
        assert!(
            page.contains("data-h=\"pP\">Qxd5") && page.contains("data-c=\"e4P\" data-h=\"p\">3. ")
        );
        assert!(words(&page).ends_with("The breakthrough. 1. g6"));
        assert!(page.contains("url(#P)\" d=\"M1 1 500 300 600 300 700 300 1 1\""));
    }
}

#[test]
fn a_review_is_drawn_with_lines_to_play_through() {
    let page = pgn("review --depth 3 --html", "1. f3 e5 2. g4 (2. a3 { Mine }) Qh4# 0-1");
    let text = words(&page);
    assert!(
        text.contains("Allows mate in 1: 2... Qh4#.Better: 2. ") && text.contains("2. a3 Mine"),
        "{text}"
    );
    assert!(page.contains(">2... Qh4#</a>.<br>") && page.contains("data-plies=\"3\">1 blunder"));
    let before = page.split("<a ").find(|it| it.contains("e5</a>")).unwrap();
    assert!(before.contains("data-a=\"red g2-g4,green "), "{before}");
    assert!(!page.contains("<aside>") && pgn("review --depth 1 --html", CLUB).contains("<aside>"));
}

#[test]
fn a_reviewed_file_is_not_searched_again() {
    let reviewed = pgn("review --depth 3", CLUB);
    for flags in ["--list inaccuracies", "--summary", "--html"] {
        let searched = pgn(&format!("review --depth 3 {flags}"), CLUB);
        assert_eq!(
            words_or_all(&pgn(&format!("review {flags}"), &reviewed)),
            words_or_all(&searched)
        );
    }
    assert_eq!(pgn("page", &reviewed), pgn("review --html", &reviewed));
    let quick = try_pgn("review --depth 1 --limit 1", &reviewed);
    assert!(
        reviewed.starts_with(&quick.out) && quick.errors.contains("1 game kept a deeper review")
    );
}

fn words_or_all(output: &str) -> String {
    if output.starts_with("<!") { words(output) } else { output.to_owned() }
}

#[test]
fn too_many_games_and_other_formats_are_refused() {
    let (folder, many) = (Folder::new(), "[Round \"1\"]\n\n*\n\n".repeat(10_001));
    folder.write("old.html", "old");
    for command in ["page", "review"] {
        folder.refuses(&format!("pgn {command} -o old.html"), &many, 2, "at most 10000 games");
    }
    folder.refuses("pgn page -o old.html", "Dear all,", 1, "left as it was");
    folder.refuses("pgn page -o new.pdf", CLUB, 2, ".pdf");
    assert_eq!(folder.read("old.html"), "old");
}

#[test]
fn variations_may_be_nested_deeply() {
    let game = format!("1. e4 {}{} *", "(1. d4 ".repeat(200), ")".repeat(200));
    assert_eq!(pgn("page", &game).matches("1. d4</a>").count(), 200);
}
