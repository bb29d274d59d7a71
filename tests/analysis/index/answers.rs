//! An index changes no answer.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rand::SeedableRng;
use tabiya::{
    analysis::Grouping,
    toolkit::{Event, Pipeline},
};

use super::*;
use crate::{pattern::plain::random_pattern, support::pgn};

const COMMANDS: [&[&str]; 15] = [
    &["filter"],
    &["filter", "--count"],
    &["filter", "--count"],
    &["list"],
    &["check"],
    &["fmt"],
    &["dedup"],
    &["stats", "--by", "opening"],
    &["stats", "--by", "player"],
    &["list", "--sort", "date", "--top", "5"],
    &["tree"],
    &["tree", "--moves", "1.e4 c5", "--depth", "2"],
    &["export", "--format", "csv"],
    &["export", "--format", "jsonl", "--per", "move"],
    &["merge", "--depth", "4"],
];
const FLAGS: [(&str, &[&str]); 21] = [
    ("--player", &["LIND, ADA", "müller", "O\"Hara", "?", "Nobody", "Lind", "Tobbin"]),
    ("--white", &["Tobin"]),
    ("--elo", &["2000..", "..2000"]),
    ("--date", &["2024.03", "2024.04", "..2023"]),
    ("--result", &["1-0", "draw,*", "win", "loss"]),
    ("--eco", &["B", "A00..A09,C6", "D"]),
    ("--opening", &["sicilian", "queen's gambit"]),
    ("--speed", &["blitz", "ultrabullet", "rapid,correspondence"]),
    ("--tag", &["Event~^[CR]", "Opening=Other", "Result=1-0", "Evnet=Club", "FEN~k"]),
    ("--plies", &["..4", "65.."]),
    ("--moves", &["1.e4", "1.Nf3 c5", "1.d4 d5 2.c4"]),
    ("--material", &["KQvK", "KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPP"]),
    ("--ending", &["checkmate", "stalemate,timeout", "resignation"]),
    ("--game", &["3", "40..44,300", "500..", "99999"]),
    ("--limit", &["0", "1", "30"]),
    ("--sample", &["0.4"]),
    ("--with-clocks", &[]),
    ("--variations", &[]),
    ("--structure", &["french", "8/pppppppp/8/8/4P3/8/PPPP1PPP/8"]),
    ("--invert", &[]),
    (
        "--fen",
        &[
            "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2",
            "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 1 2",
            "k7/2K5/8/1Q6/8/8/8/8",
        ],
    ),
];

fn random_command(rng: &mut StdRng) -> Vec<String> {
    let mut words: Vec<_> = pick(rng, &COMMANDS).iter().map(|it| it.to_string()).collect();
    for _ in 0..pick(rng, &[1, 1, 1, 2, 2, 3]) {
        let (flag, values) = pick(rng, &FLAGS);
        if rng.random_bool(0.15) {
            words.extend(["--where".into(), random_pattern(rng)]);
        } else {
            words.push(flag.into());
            words.extend((!values.is_empty()).then(|| pick(rng, values).into()));
        }
        if words.last().is_some_and(|it| it == "win" || it == "loss") {
            words.extend(["--player".into(), "Tobin".into()]);
        }
    }
    words.push(format!("-j{}", pick(rng, &[1, 3])));
    words
}

fn cases() -> Vec<PathBuf> {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let kinds = entries(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases"));
    let mut paths: Vec<_> = kinds.filter(|path| path.is_dir()).flat_map(entries).collect();
    assert!(paths.len() > 50);
    paths.sort();
    paths
}

#[test]
fn commands_say_the_same_with_and_without_an_index() {
    let rng = &mut StdRng::seed_from_u64(1);
    let (plain, indexed) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (long, short) = (random_games(rng, 600), random_games(rng, 60));
    let odd = cases().into_iter().filter(|path| !path.ends_with("utf16-le.pgn"));
    let odd: Vec<_> = odd.map(|path| fs::read(path).unwrap()).collect();
    let files = [
        ("long.pgn", long.clone().into_bytes()),
        // Its encoding is only guessed in a later batch.
        ("late.pgn", [long.as_bytes(), &latin(&short)].concat()),
        ("odd.pgn", odd.join(&b"\n\n"[..])),
        ("crlf.pgn", format!("\u{feff}{}", short.replace('\n', "\r\n")).into_bytes()),
        ("packed.pgn.zst", short.clone().into_bytes()),
        ("packed.zip", latin(&short)),
    ];
    for (name, bytes) in &files {
        save(&plain, name, bytes);
        index(&save(&indexed, name, bytes));
    }
    let mut statuses = [0; 3];
    for _ in 0..300 {
        let words = random_command(rng);
        let mut words: Vec<_> = words.iter().map(String::as_str).collect();
        words.extend((0..pick(rng, &[1, 1, 2])).map(|_| files[rng.random_range(0..files.len())].0));
        let expected = pgn(plain.path(), &words);
        assert_eq!(pgn(indexed.path(), &words), expected, "{words:?}");
        statuses[expected.status as usize] += 1;
    }
    assert!(statuses[0] > 50 && statuses[1] > 50 && statuses[2] < 30, "{statuses:?}");
}

#[test]
fn sums_and_tops_come_from_the_columns_as_they_would_from_the_text() {
    let (rng, folder) = (&mut StdRng::seed_from_u64(2), TempDir::new().unwrap());
    let paths = ["a.pgn", "b.pgn"].map(|name| save(&folder, name, random_games(rng, 400)));
    paths.iter().for_each(|path| _ = index(path));
    let groupings = ["player", "color", "event", "month", "year", "rating"];
    let orders = ["number", "date", "white,black", "rating", "result,event", "round"];
    let mut commands = Vec::from(groupings.map(|by| format!("stats --format csv --by {by}")));
    commands.extend(orders.map(|keys| format!("list --top 7 --sort {keys}")));
    commands.extend(orders.map(|keys| format!("list --top 7 --reverse --sort {keys}")));
    commands
        .extend(["1", "4", "10 --moves e4"].map(|it| format!("tree --format csv --depth {it}")));
    let run = |command: &str, flag| {
        pgn(folder.path(), &command.split(' ').chain(["a.pgn", "b.pgn", flag]).collect::<Vec<_>>())
    };
    for command in &commands {
        assert_eq!(run(command, "-j3"), run(command, "--no-index"), "{command}");
    }

    let (scan, mut read) = (Scan::new(&paths), 0);
    let (stats, summary) = Grouping::Player
        .scan(&scan, |event| {
            read += u64::from(matches!(event, Event::Game(..)));
            Ok(ControlFlow::Continue(()))
        })
        .unwrap();
    assert!(stats.total().games() == summary.games && read < summary.games / 2, "{read}");

    // Damage that is found late must not leave a part of the file counted twice.
    let (sidecar, sound) =
        (Index::path_for(&paths[0]), fs::read(Index::path_for(&paths[0])).unwrap());
    for (command, at) in [&commands[0], &commands[19]].into_iter().cycle().zip(1..12) {
        let mut damaged = sound.clone();
        damaged[sound.len() * at / 12] ^= 1;
        fs::write(&sidecar, damaged).unwrap();
        assert_eq!(run(command, "-j1").out, run(command, "--no-index").out, "{command}");
    }
}

#[test]
fn files_as_people_save_them_are_indexed_truly() {
    let folder = TempDir::new().unwrap();
    for (number, case) in cases().iter().enumerate() {
        let path = save(&folder, &format!("{number}.pgn"), fs::read(case).unwrap());
        index(&path);
        assert_true_to_file(&path, 1);
    }
}

#[test]
fn any_position_and_pattern_is_found_as_by_a_replay() {
    let (rng, folder) = (&mut StdRng::seed_from_u64(2), TempDir::new().unwrap());
    let games: Vec<_> = (0..120).map(|_| random_game(rng, 200)).collect();
    let text: String = games.iter().map(|game| written(game, "*")).collect();
    let path = save(&folder, "a.pgn", text);
    assert_eq!(index(&path).irregular_games, 0);
    let index = Index::open(&path).unwrap().unwrap();
    let check = |criterion: Criterion, holds: &dyn Fn(&Game) -> bool| {
        let expected = (1..).zip(&games).filter(|(_, game)| holds(game)).map(|(number, _)| number);
        let filter = Filter::default().require(criterion);
        assert_eq!(index.search(&filter).unwrap(), expected.collect::<Vec<u64>>(), "{filter:?}");
    };
    for game in &games {
        let position = pick(rng, game.positions());
        let reaches = |game: &Game| game.positions().iter().any(|it| it.repeats(&position));
        check(Criterion::reaches(position), &reaches);
        let men = position.board().material();
        let is_either = |it: &Position| [men, men.swap_colors()].contains(&it.board().material());
        check(Criterion::material(men), &|game| game.positions().iter().any(is_either));
        let pattern: tabiya::analysis::Pattern = random_pattern(rng).parse().unwrap();
        check(Criterion::pattern(pattern.clone()), &|game| pattern.find_in_game(game).is_some());
    }
}

#[test]
fn a_scan_reads_only_what_it_must_in_a_file_of_several_segments() {
    let folder = TempDir::new().unwrap();
    let game = |number: u64| match number {
        3 | 65_535 | 65_536 | 70_000 => "[White \"Tobin\"]\n\n1. d4 *\n\n",
        66_000 => "[White \"Ada\"]\n\n1. d5 *\n\n",
        _ => "[White \"Ada\"]\n\n1. e4 *\n\n",
    };
    let path = save(&folder, "a.pgn", (1..=80_000).map(game).collect::<String>());
    assert_eq!(index(&path).irregular_games, 1);
    assert_true_to_file(&path, 255);
    let criterion = Criterion::starts_with("d4").unwrap();
    let (read, mut events) = (AtomicU64::new(0), Vec::new());
    let work = |game: &RawGame<'_>, _: &mut dyn FnMut(_)| {
        read.fetch_add(1, Relaxed);
        Ok(Some(game.end().map(drop)?))
    };
    let mut progress = 0;
    let consume = |event: Event<'_, ()>| {
        match event {
            Event::Game((), origin) => events.push(Ok(origin.number)),
            Event::Diagnostic(report) => events.push(Err(report.place().unwrap().0)),
            Event::Progress(bytes) => progress = bytes,
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    };
    Scan::new([&path]).hint(criterion).validate(false).run(work, consume).unwrap();
    assert_eq!(events, [Ok(3), Ok(65_535), Ok(65_536), Err(4 * 66_000 - 1), Ok(70_000)]);
    assert_eq!((read.into_inner(), progress), (5, fs::metadata(&path).unwrap().len()));
}

#[test]
fn the_index_is_the_same_for_any_number_of_threads() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "a.pgn", random_games(&mut StdRng::seed_from_u64(3), 1_000));
    let [one, four] = [1, 4].map(|threads| {
        let pipeline = Pipeline::new([&path]).threads(threads.try_into().unwrap());
        Indexer::for_files(&pipeline).unwrap()[0].write(|_| {}).unwrap();
        let bytes = fs::read(Index::path_for(&path)).unwrap();
        fs::remove_file(Index::path_for(&path)).unwrap();
        bytes
    });
    assert!(one == four);
}

#[test]
fn games_with_too_many_tag_names_or_moves_are_read_from_the_text() {
    let folder = TempDir::new().unwrap();
    let tagged = |it| format!("[Event \"?\"]\n[T{it} \"x\"]\n\n1. e4 *\n\n");
    let mut text: String = (0..300).map(tagged).collect();
    text += &format!("[Event \"?\"]\n\n{}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(17_000));
    let path = save(&folder, "a.pgn", text);
    assert_eq!(index(&path).irregular_games, 102);
    let index = Index::open(&path).unwrap().unwrap();
    let search = |criterion| index.search(&Filter::default().require(criterion)).unwrap();
    assert_eq!(search(Criterion::tag("T250=x").unwrap()), [251]);
    assert_eq!(search(Criterion::plies(68_000..)), [301]);
}
