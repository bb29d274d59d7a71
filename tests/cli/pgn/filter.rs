use super::*;

#[test]
fn each_flag_chooses_its_games() {
    let cases = [
        ("", "12345"),
        ("--player|lind, ada", "123"),
        ("--player Lin", ""),
        ("--player ПЕТРОВ --player lind,adam", "14"),
        ("--white tobin", "2"),
        ("--black tobin --white lind,ada", "3"),
        ("--elo 1900..2200", "1"),
        ("--elo ..1850", "3"),
        ("--date 2024..", "12"),
        ("--date 2024.03", "1"),
        ("--date ..2023-12-31", "3"),
        ("--result 1-0", "14"),
        ("--result draw,*", "25"),
        ("--player tobin --result loss", "4"),
        ("--player tobin --result win,draw", "23"),
        ("--eco B90..B99", "2"),
        ("--eco b2,C", "13"),
        ("--opening najdorf", "2"),
        ("--opening|Sicilian Najdorf", "2"),
        ("--opening|sicilian defence", "23"),
        ("--opening brew", "3"),
        ("--speed blitz", "1"),
        ("--speed rapid,classical", "23"),
        ("--tag Event~(?i)^club --tag round=2", "2"),
        ("--plies 8..", "25"),
        ("--plies 4", "3"),
        ("--fen|rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 9 9", "23"),
        ("--fen|rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -", ""),
        ("--fen 1r2k3/8/8/R7/8/8/8/4K3", "4"),
        ("--moves|1.e4 c5", "3"),
        ("--moves e4", "13"),
        ("--moves|e4 c5 Nf3 g6 d4", ""),
        ("--material KRPvKRR", "4"),
        ("--material krvkr", "4"),
        ("--material KRPvKR", ""),
        ("--ending checkmate", "1"),
        ("--ending resignation", "3"),
        ("--ending timeout", "4"),
        ("--ending repetition", "5"),
        ("--player tobin --invert", "15"),
        ("--player tobin --limit 2", "23"),
        ("--limit 0", ""),
    ];
    for (flags, expected) in cases {
        let joint = if flags.contains('|') { '|' } else { ' ' };
        let arguments = format!("filter{joint}{flags}");
        assert_eq!(rounds(&pgn(arguments.trim_end(), CLUB)), expected, "{flags}");
    }
}

#[test]
fn drawn_endings_are_read_from_the_board() {
    let games = "[Round \"1\"]\n[FEN \"7k/8/4Q3/8/8/8/8/K7 w - - 0 1\"]\n\n1. Qf7 *\n\n\
        [Round \"2\"]\n[FEN \"7k/8/8/8/8/8/1r6/K7 w - - 0 1\"]\n\n1. Kxb2 *\n\n\
        [Round \"3\"]\n[FEN \"7k/8/8/8/8/8/1R6/K7 w - - 99 80\"]\n\n80. Rb1 *\n\n";
    for (ending, round) in
        [("stalemate", "1"), ("insufficient-material", "2"), ("fifty-moves", "3")]
    {
        assert_eq!(rounds(&pgn(&format!("filter --ending {ending}"), games)), round);
    }
}

#[test]
fn speeds_have_their_borders() {
    let controls = ["29", "30+0", "179", "60+3", "479", "480", "900+15", "1/86400", "-", "?"];
    let games =
        controls.map(|it| format!("[TimeControl \"{it}\"]\n[Event \"Rapid & Blitz\"]\n\n*\n\n"));
    let speeds = pgn("export --format csv --select speed", &games.concat()).replace('\n', " ");
    let expected = "speed ultrabullet bullet bullet blitz blitz rapid classical correspondence correspondence \"\" ";
    assert_eq!(speeds, expected);
}

#[test]
fn the_original_text_is_kept_and_tags_are_tested_first() {
    assert_eq!(pgn("filter", CLUB), CLUB);
    let windows = CLUB.lines().map(|line| format!("{line}\r\n")).collect::<String>();
    assert_eq!(pgn("filter", &windows), windows);
    assert_eq!(pgn("filter --white bad --keep-invalid", ILLEGAL), ILLEGAL);
    assert_eq!(pgn("filter --white bad --keep-invalid --count", ILLEGAL), "1\n");
    assert_eq!(pgn("filter --plies 1.. --white good", ILLEGAL), "");
}

#[test]
fn a_sample_is_repeatable_and_leaves_a_rest() {
    let many = CLUB.repeat(200);
    let count = |flags: &str| -> u32 {
        pgn(&format!("filter --count {flags}"), &many).trim().parse().unwrap()
    };
    assert!((200..300).contains(&count("--sample 25%")));
    assert_eq!(count("--sample 0.25 --seed 4") + count("--sample 0.25 --seed 4 --rest"), 1000);
    assert!((60..140).contains(&count("--sample 0.25 --player tobin --invert")));
    assert_eq!((count("--sample 0"), count("--sample 1")), (0, 1000));
    assert_ne!(
        pgn("filter --sample 0.5 --seed 1", &many),
        pgn("filter --sample 0.5 --seed 2", &many)
    );
}

#[test]
fn a_wrong_value_is_a_usage_error_that_names_the_cause() {
    let cases = [
        ("--elo 2200..1800", "ends before it starts"),
        ("--elo ..", "at least one end"),
        ("--date 2024.13", "a date is"),
        ("--eco F00", "A00 to E99"),
        ("--tag Event", "Name~REGEX"),
        ("--tag Event~(", "unclosed group"),
        ("--fen 8/8", "ranks"),
        ("--moves e5", "e5"),
        ("--moves najdorf", "najdorf"),
        ("--material RvK", "KRPvKR"),
        ("--sample 2", "between 0 and 1"),
        ("--result win", "--result: win and loss need a player"),
        ("--sample 0.3 --invert", "`rest` gives"),
        ("--player a --game 1 --invert", "do not go together"),
        ("--seed 1", "--seed: it needs a sample"),
        ("--rest", "--rest: it needs a sample"),
        ("--game 0", "from 1"),
    ];
    for (flags, cause) in cases {
        let run = try_pgn(&format!("filter {flags}"), CLUB);
        assert!(run.status == 2 && run.errors.contains(cause), "{flags}: {}", run.errors);
    }
}

#[test]
fn a_sample_and_its_rest_part_the_chosen_games() {
    let many = CLUB.repeat(40);
    let numbers = |flags: &str| -> Vec<u32> {
        let list = pgn(&format!("list --format csv {flags}"), &many);
        list.lines().filter_map(|line| line.split(',').next()?.parse().ok()).collect()
    };
    for flags in ["--player tobin", "--player tobin --invert", "--game 9..", "--seed 0 --sample 1"]
    {
        let sample = format!("{} --sample 0.3", flags.trim_end_matches(" --sample 1"));
        let (drawn, rest) = (numbers(&sample), numbers(&format!("{sample} --rest")));
        assert!(!drawn.is_empty() && drawn.len() < rest.len(), "{flags}");
        let mut both = [drawn, rest].concat();
        both.sort_unstable();
        assert_eq!(both, numbers(flags), "{flags}");
    }
}

#[test]
fn games_with_clocks_can_be_chosen() {
    assert_eq!(rounds(&pgn("filter --with-clocks", CLUB)), "1");
}
