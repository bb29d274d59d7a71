//! `crosstable`.

use super::*;

/// Each game is its round, its players and its result.
fn event(tags: &str, games: &str) -> String {
    let game = |text: &str| {
        let [round, white, black, result] = text.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{text}")
        };
        format!(
            "{tags}\n[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n*\n\n"
        )
    };
    games.split(", ").map(game).collect()
}

#[test]
fn a_round_robin_is_a_grid_with_ties_broken_by_sonneborn_berger() {
    let games = "1 A D 0-1, 1 B C 1/2-1/2, 2 D C 1/2-1/2, 2 A B 1-0, 3 B D 1-0, 3 C A 0-1";
    assert_eq!(
        pgn("crosstable", &event("[Event \"Club\"]\n[Site \"Oslo\"]\n[Variant \"Atomic\"]", games)),
        "\
Club (Atomic)
Oslo, round robin

No  Player  Elo  Points  Buchholz    SB  Perf  1  2  3  4
 1  A               2.0       4.0  2.50        ×  0  1  1
 2  D               1.5       4.5  2.50        1  ×  0  ½
 3  B               1.5       4.5  2.00        0  1  ×  ½
 4  C               1.0       5.0  1.50        0  ½  ½  ×
"
    );
}

#[test]
fn a_swiss_event_has_its_rounds_with_byes_and_forfeits() {
    let games =
        "2.1 C A 1/2-1/2, 2.2 E B *, 2 D BYE 1-0, 1.1 A B 1-0, 1.2 C D +/-, 1 E BYE 1/2-1/2";
    assert_eq!(
        pgn("crosstable", &event("[Event \"Open\"]", games)),
        "\
Open
not all have met, so ranked as Swiss

No  Player  Elo  Points  Buchholz    SB  Perf   R1   R2
 1  C               1.5       2.5  1.75        3w+  2w½
 2  A               1.5       1.5  0.75        5w1  1b½
 3  D               1.0       1.5  0.00        1b-  -w1
 4  E               0.5       0.0  0.00        -w½  5w*
 5  B               0.0       1.5  0.00        2b0  4b*
"
    );
}

#[test]
fn each_years_event_has_its_own_table() {
    let dates = ["2023.12.28", "2024.01.03", "2024.12.28", "2026.??.??", "2026.11.01"];
    let games_on = |date: &str| {
        if date.contains("12.28") || date.ends_with('?') { "1 A B 1-0" } else { "2 A B 1-0" }
    };
    let games =
        dates.map(|date| event(&format!("[Event \"Winter\"]\n[Date \"{date}\"]"), games_on(date)));
    let table = pgn("crosstable --format csv", &games.concat());
    let winners: Vec<_> = table
        .lines()
        .filter_map(|line| line.split_once(",1,A,,"))
        .map(|it| (it.0, &it.1[..1]))
        .collect();
    assert_eq!(
        winners,
        [("Winter,2023-12-28", "2"), ("Winter,2024-12-28", "1"), ("Winter,2026", "2")]
    );
}

#[test]
fn users_text_stays_text() {
    let games = event("[Event \"</title><b>&\u{1b}\"]\n[Site \"<i>\"]", "1 <script> =1+1 1-0");
    let page = pgn("crosstable --format html", &games);
    assert!(
        page.contains("<td>&lt;script&gt;</td>")
            && page.contains("<h2>&lt;/title&gt;&lt;b&gt;&amp;")
    );
    assert!(!["<script>", "<b>", "<i>", "\u{1b}"].iter().any(|it| page.contains(it)));
    assert!(pgn("crosstable --format csv", &games).contains("'=1+1"));
    assert!(!pgn("crosstable", &games).contains('\u{1b}'));
}

/// Each row's event, player, points and Buchholz, and what stderr says.
fn standings(flags: &str, games: &str) -> (String, String) {
    let run = try_pgn(&format!("crosstable --format tsv{flags}"), games);
    assert_eq!(run.status, 0, "{}", run.errors);
    let row = |line: &str| [0, 3, 6, 7].map(|it| line.split('\t').nth(it).unwrap()).join(" ");
    (run.out.replace('"', "").lines().skip(1).map(row).collect::<Vec<_>>().join("; "), run.errors)
}

#[test]
fn each_game_counts_once_and_among_its_variant() {
    let game =
        |games, moves| event("[Event \"E\"]", games).replace("\n*\n", &format!("\n{moves} *\n"));
    let first = game("1 A B 1-0", "1. e4 e5");
    for (other, points, note) in [
        (game("1 A B 1-0", "1. e4 {Best} e5"), "1.0", "1 duplicate"),
        (game("? A B *", "1. e4 e5"), "1.0", "1 duplicate"),
        (game("1 A B 1-0", "1. e4 Ke7"), "1.0", "1 duplicate"),
        (game("2 A B 1-0", "1. e4 Ke7"), "2.0", "1 invalid game"),
        (game("2 A B 1-0", "1. e4 e5"), "2.0", ""),
        (game("1 A B 1-0", "1. d4 d5"), "2.0", ""),
    ] {
        for games in [format!("{first}{other}"), format!("{other}{first}")] {
            let (rows, notes) = standings("", &games);
            assert!(rows.starts_with(&format!("E A {points}")) && notes.contains(note), "{games}");
        }
    }
    assert_eq!(
        standings("", &format!("{first}[Variant \"Atomic\"]\n{first}")).0,
        "E A 1.0 0.0; E B 0.0 1.0; E (Atomic) A 1.0 0.0; E (Atomic) B 0.0 1.0"
    );
}

#[test]
fn spellings_are_one_player_unless_the_games_leave_doubt() {
    for (games, leader, note) in [
        ("1 LIND,A B 1-0, 2 C Lind,Ada 0-1", "Lind,Ada 2.0", "for one player"),
        ("1 LIND,A B 1-0, 1 C Lind,Ada 0-1", "LIND,A 1.0", ""),
        ("1 LIND,A Lind,Ada 1-0, 2 C Lind,Ada 0-1", "LIND,A 1.0", ""),
        ("1 LIND,A B 1-0, 2 C Lind,Ada 0-1, 3 C Lind,Adam 0-1", "LIND,A 1.0", "may be one"),
    ] {
        let (rows, notes) = standings("", &event("[Event \"E\"]", games));
        assert!(rows.starts_with(&format!("E {leader}")), "{games}: {rows}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{games}: {notes}");
    }
}

#[test]
fn a_player_chooses_whole_events() {
    let own = event("[Event \"E\"]", "1 A B 1-0, 1 C D 1-0, 2 B D 1-0, 2 A C 1-0");
    let games = own.clone() + &event("[Event \"F\"]", "1 C D 1-0");
    assert_eq!(standings(" --player A", &games), standings("", &own));
    assert!(standings(" --tag Round=1", &games).0.starts_with("E A 1.0 0.0"));
}

#[test]
fn a_page_has_whole_names() {
    let name = "Long".repeat(20);
    assert!(
        pgn("crosstable --format html", &event("", &format!("1 {name} B 1-0"))).contains(&name)
    );
}

/// The figures come from a separate script that read the tags.
#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn two_real_events_have_the_standings_that_were_worked_out_apart() {
    let events = [
        (
            "IV Janos Rigo Mem GMA",
            "round robin",
            10,
            &[
                ("Vanczak,Tamas", [4.5, 23.5, 14.75]),
                ("Fus,Jakub", [4.5, 22.0, 13.25]),
                ("Gschnitzer,Adrian", [4.0, 25.0, 13.25]),
                ("Berczes,D", [4.0, 23.5, 13.25]),
                ("Ivanisevic,I", [4.0, 23.5, 13.25]),
                ("Daaevik Wadhawan", [3.5, 24.5, 11.5]),
                ("Balint,Peter", [3.0, 27.5, 11.5]),
                ("Gormally,D", [3.0, 24.5, 10.75]),
                ("Mahitosh,Dey", [2.5, 25.0, 7.0]),
                ("Nemeth,Zalan", [2.0, 26.0, 7.5]),
            ][..],
        ),
        (
            "ch-CHN 2025",
            "Swiss",
            60,
            &[
                ("Chen,Qi b", [5.0, 31.5, 21.75]),
                ("Xiao,Tong(QD)", [5.0, 29.0, 20.25]),
                ("Jiang,Haochen", [5.0, 28.0, 20.0]),
                ("Wang,Shixu B", [5.0, 27.0, 18.5]),
                ("Liu,Yan", [5.0, 26.0, 17.0]),
                ("Dai,Changren", [4.5, 31.5, 19.25]),
                ("Gong,Sunle", [4.5, 28.5, 17.75]),
                ("Peng,Xiongjian", [4.5, 28.5, 17.5]),
                ("Zhang,Di", [4.5, 28.0, 16.0]),
                ("Chen,Yuan2", [4.5, 27.0, 16.5]),
            ][..],
        ),
    ];
    for (event, system, players, leaders) in events {
        let command = format!("crosstable|--tag|Event={event}|{}", shared_games("twic.pgn"));
        assert!(pgn(&command, "").lines().nth(1).unwrap().ends_with(system));
        let table = pgn(&format!("{command}|--format|csv"), "");
        let rows: Vec<_> =
            csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
        let found =
            rows.iter().map(|row| (&row[3], [6, 7, 8].map(|it| row[it].parse::<f64>().unwrap())));
        assert_eq!(
            (rows.len(), &found.take(leaders.len()).collect::<Vec<_>>()[..]),
            (players, leaders)
        );
    }
}
