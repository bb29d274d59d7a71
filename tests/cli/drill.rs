use super::*;

#[test]
fn a_drill_says_why_it_cannot_start_and_leaves_the_progress_alone() {
    let folder = Folder::new();
    folder.write("lines.pgn", "1. e4 e5 2. Nf3 *");
    folder.write("empty.pgn", "[White \"Ada\"]\n\n*");
    folder.refuses("drill lines.pgn", "", 2, "needs a terminal");
    folder.refuses("drill empty.pgn", "", 1, "no move to find");
    folder.refuses("drill missing.pgn", "", 2, "missing.pgn");
    folder.refuses("drill -", "1. e4 *", 2, "--progress");
    folder.refuses("drill lines.pgn --progress lines.pgn", "", 2, "is no progress file");
    folder.refuses("drill lines.pgn --engine ./none", "", 2, "none");
    folder.write("lines.pgn.progress", "{\"format\": \"tabiya dri");
    folder.refuses("drill lines.pgn", "", 2, "damaged");
    assert_eq!(folder.read("lines.pgn.progress"), "{\"format\": \"tabiya dri");
}

#[test]
fn with_nothing_due_it_says_when_to_come_back() {
    let folder = Folder::new();
    folder.write("lines.pgn", "1. e4 e5 2. Nf3 *");
    let progress = include_str!("fixtures/progress-v1.json").replace("1700000000", "9900000000");
    folder.write("lines.pgn.progress", &progress);
    let run = folder.run("drill lines.pgn", "");
    assert!(run.status == 0 && run.out.starts_with("Nothing is due for "), "{}", run.errors);
    folder.refuses("drill lines.pgn --all", "", 2, "needs a terminal");
}
