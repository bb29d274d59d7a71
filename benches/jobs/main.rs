//! The work behind each command, through the library's public calls, on one thread.
//!
//! The games are generated. Tablebases are timed if `TABIYA_TEST_DATA` names a folder with `syzygy/`.

mod games;

use std::{env, fs, hint::black_box, io, num::NonZeroUsize, time::Duration};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use games::{GAMES, Games, KINDS, ORDINARY};
use tabiya::{
    Game, Position,
    analysis::{
        BookBuilder, BookScope, Duplicates, Events, Explorer, Format, Grouping, Index, Indexer,
        Merger, MoveTree, Pairing, Per, Query, RepertoireBuilder, Sameness, Selection, Stats,
        Weight, Writer,
    },
    pgn::{FormatOptions, RawGame},
    syzygy::Tablebases,
    toolkit::{Pipeline, original_text},
};

type Job = (&'static str, fn(&Games));

/// Timed on every kind of game.
const FOR_ANY_RULES: [Job; 7] = [
    ("replay", |games| each(games, |game| game.plies().unwrap())),
    ("check", |games| each(games, |game| game.check(|warning| panic!("{warning}")).unwrap())),
    ("check strictly", |games| each(games, |game| game.departures().unwrap())),
    ("format", format),
    ("duplicates", duplicates),
    ("table of games", |games| table(games, Per::Game, Format::Csv)),
    ("table of moves", |games| table(games, Per::Move, Format::Csv)),
];

/// Timed on ordinary games alone.
const FOR_STANDARD_CHESS: [Job; 9] = [
    ("read trees", |games| each(games, |game| game.tree().unwrap())),
    ("read and write trees", |games| each(games, |game| game.tree().unwrap().to_string())),
    ("stats by player", |games| stats(games, Grouping::Player)),
    ("stats by opening", |games| stats(games, Grouping::Opening)),
    ("crosstables", crosstables),
    ("opening tree", opening_tree),
    ("merge", merge),
    ("repertoire", repertoire),
    ("book", book),
];

const FILTERS: [(&str, &str); 7] = [
    ("player", "Kander"),
    ("elo", "2000.."),
    ("opening", "sicilian"),
    ("material", "KRPvKR"),
    ("ending", "repetition"),
    ("structure", "carlsbad"),
    ("where", "flipcolor (N attacks k) & (N attacks q)"),
];

const FORMATS: [Format; 5] =
    [Format::Csv, Format::Tsv, Format::Jsonl, Format::Parquet, Format::Epd];

fn each<T>(games: &Games, work: impl Fn(&RawGame<'_>) -> T) {
    games.for_each(|game| drop(black_box(work(game))));
}

fn format(games: &Games) {
    let (options, mut text) = (FormatOptions::default(), Vec::new());
    games.for_each(|game| game.format(&options, &mut text, drop).unwrap());
    black_box(text);
}

fn duplicates(games: &Games) {
    let mut copies = Duplicates::new(games.language).unwrap();
    games.for_each(|game| {
        copies.add(Sameness::Game.likeness(game).unwrap(), &original_text(game).unwrap()).unwrap();
    });
    black_box(copies.finish(|_, _| Ok(())).unwrap());
}

fn table(games: &Games, per: Per, format: Format) {
    let (table, mut out) = (format.table(per, &[""; 0]).unwrap(), io::sink());
    let mut batch = table.batch();
    let mut writer = Writer::new(format, &batch, &mut out).unwrap();
    games.for_each(|game| _ = table.append(&mut batch, game).unwrap());
    writer.write(&batch, 0..batch.len()).and_then(|()| writer.finish()).unwrap();
}

fn stats(games: &Games, grouping: Grouping) {
    let mut stats = Stats::default();
    games.for_each(|game| stats.add(grouping.entry(game, None).unwrap()));
    black_box(stats.rows(Selection::default()));
}

fn crosstables(games: &Games) {
    let mut events = Events::default();
    games.for_each(|game| events.add(Pairing::of(game).unwrap()));
    black_box(events.crosstables(None).collect::<Vec<_>>());
}

fn opening_tree(games: &Games) {
    let (explorer, mut tree) = (Explorer::new(Position::default()).depth(10), MoveTree::default());
    games.for_each(|game| tree.extend(explorer.continuation(game, None).unwrap()));
    black_box(tree.branches(Selection::default()));
}

fn merge(games: &Games) {
    let mut merger = Merger::default().depth(10);
    games.for_each(|game| merger.add(&game.tree().unwrap()).unwrap());
    black_box(merger.games(1).unwrap());
}

fn repertoire(games: &Games) {
    let mut builder = RepertoireBuilder::default();
    games.for_each(|game| builder.add(&game.tree().unwrap()).unwrap());
    black_box(builder.build(None));
}

fn book(games: &Games) {
    let (scope, mut builder) = (BookScope::default(), BookBuilder::default());
    games.for_each(|game| builder.add(scope.moves(game, None).unwrap()));
    black_box(builder.build(Weight::Games, 1).unwrap());
}

/// Times `work`, which handles so many games or positions.
fn time<T>(criterion: &mut Criterion, [group, job]: [&str; 2], items: usize, work: impl Fn() -> T) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(items as u64));
    group.bench_function(job, |bencher| bencher.iter(&work));
}

fn any_games(criterion: &mut Criterion) {
    for (name, kind) in KINDS {
        let games = Games::new(kind);
        for (job, work) in FOR_ANY_RULES {
            time(criterion, [name, job], GAMES, || work(&games));
        }
    }
}

fn ordinary_games(criterion: &mut Criterion) {
    let games = Games::new(ORDINARY);
    for (job, work) in FOR_STANDARD_CHESS {
        time(criterion, ["ordinary", job], GAMES, || work(&games));
    }
    for (flag, value) in FILTERS {
        let query = Query::from_flags([(flag, value)]).unwrap();
        let choose = || each(&games, |game| query.filter().accepts(game).unwrap());
        time(criterion, ["filter", flag], GAMES, choose);
    }
    for (rows, per) in [("export games", Per::Game), ("export moves", Per::Move)] {
        for format in FORMATS {
            time(criterion, [rows, format.name()], GAMES, || table(&games, per, format));
        }
    }
}

fn index(criterion: &mut Criterion) {
    const COPIES: usize = 20;
    let (games, folder) = (Games::new(ORDINARY), tempfile::tempdir().unwrap());
    let path = folder.path().join("games.pgn");
    fs::write(&path, games.text.repeat(COPIES)).unwrap();
    let pipeline = Pipeline::new([&path]).threads(NonZeroUsize::MIN);
    let indexer = Indexer::for_files(&pipeline).unwrap().remove(0);
    indexer.write(drop).unwrap();
    time(criterion, ["index", "build"], COPIES * GAMES, || {
        // An index that fits would be kept.
        fs::remove_file(Index::path_for(&path)).unwrap();
        indexer.write(drop).unwrap()
    });
    let mut middlegame = None;
    games.for_each(|game| {
        let tree = game.tree().unwrap();
        middlegame = middlegame.or(tree.mainline().nth(30).map(|node| *tree[node].position()));
    });
    let fen = middlegame.unwrap().fen();
    for (flag, value) in [("fen", &*fen), FILTERS[0], FILTERS[6]] {
        let query = Query::from_flags([(flag, value)]).unwrap();
        let search = || Index::open(&path).unwrap().unwrap().search(query.filter()).unwrap();
        assert!(!search().is_empty(), "no game has {value}");
        time(criterion, ["index", flag], COPIES * GAMES, search);
    }
}

fn tablebases(criterion: &mut Criterion) {
    const ENDINGS: [&str; 3] =
        ["4k3/8/8/8/8/8/8/2B1KN2 w", "4k2r/8/8/8/8/8/8/3QK3 w", "4k3/7p/8/8/8/8/P7/4K3 w"];
    let Ok(data) = env::var("TABIYA_TEST_DATA") else { return };
    let tables = Tablebases::open(&format!("{data}/syzygy")).unwrap();
    let play = |(fen, seed): (&str, u64)| *Game::random(fen.parse().unwrap(), 20, seed).position();
    let positions: Vec<_> = ENDINGS.into_iter().cycle().zip(0..2_000).map(play).collect();
    let wdl = || positions.iter().map(|it| tables.probe_wdl(it).unwrap()).max();
    time(criterion, ["tablebases", "wdl"], positions.len(), wdl);
    let dtz = || positions.iter().map(|it| tables.probe_dtz(it).unwrap()).max();
    time(criterion, ["tablebases", "dtz"], positions.len(), dtz);
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = any_games, ordinary_games, index, tablebases
}
criterion_main!(benches);
