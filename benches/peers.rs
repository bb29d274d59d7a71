//! The library's main jobs, timed beside gigachess, cozy-chess, shakmaty and pgn-reader.
//!
//! Every library is used through its public API, and must first give the same answer as the others.

use std::{hint::black_box, ops::ControlFlow, time::Duration};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, fen::Fen, san::SanPlus};
use tabiya::{Game, Position, San};

const TREES: [(&str, &str); 2] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
];
const GAMES: usize = 50;
const PLIES_PER_GAME: usize = 80;

/// Times each library's way to do one job. Each returns how many items it has handled.
fn compare(criterion: &mut Criterion, job: &str, ways: &[(&str, &dyn Fn() -> usize)]) {
    let items = ways[0].1();
    let mut group = criterion.benchmark_group(job);
    group.throughput(Throughput::Elements(items as u64));
    for (library, work) in ways {
        assert_eq!(work(), items, "{library} disagrees on {job}");
        group.bench_function(*library, |bencher| bencher.iter(work));
    }
}

fn shakmaty_position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}

fn cozy_board(fen: &str) -> cozy_chess::Board {
    cozy_chess::Board::from_fen(fen, false).unwrap()
}

fn cozy_perft(board: &cozy_chess::Board, depth: u8, counts_in_bulk: bool) -> usize {
    if depth == 0 {
        black_box(board);
        return 1;
    }
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if counts_in_bulk && depth == 1 {
            leaves += moves.len();
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            leaves += cozy_perft(&next, depth - 1, counts_in_bulk);
        }
        false
    });
    leaves
}

fn shakmaty_walk(position: &Chess, depth: u8) -> usize {
    if depth == 0 {
        black_box(position);
        return 1;
    }
    let walk_on = |&mv| {
        let mut next = position.clone();
        next.play_unchecked(mv);
        shakmaty_walk(&next, depth - 1)
    };
    position.legal_moves().iter().map(walk_on).sum()
}

fn gigachess_board(fen: &str) -> gigachess::Board {
    gigachess::fen::parse_fen(fen).unwrap()
}

fn gigachess_walk(board: &mut gigachess::Board, depth: u8) -> usize {
    if depth == 0 {
        black_box(board);
        return 1;
    }
    let mut leaves = 0;
    for &mv in &board.legal_moves() {
        let undo = board.make_move_unchecked(mv);
        leaves += gigachess_walk(board, depth - 1);
        board.unmake_move(mv, undo);
    }
    leaves
}

fn walk(position: &Position, depth: u8) -> usize {
    if depth == 0 {
        black_box(position);
        return 1;
    }
    let mut leaves = 0;
    for &mv in &position.legal_moves() {
        let mut next = *position;
        next.play_unchecked(mv);
        leaves += walk(&next, depth - 1);
    }
    leaves
}

fn moves(criterion: &mut Criterion) {
    for (name, fen) in TREES {
        let (ours, cozy, chess) = (fen.parse().unwrap(), cozy_board(fen), shakmaty_position(fen));
        let giga = gigachess_board(fen);
        compare(
            criterion,
            &format!("perft {name}"),
            &[
                ("tabiya", &|| tabiya::perft(black_box(&ours), 4) as usize),
                ("gigachess", &|| black_box(&giga).perft(4) as usize),
                ("cozy-chess", &|| cozy_perft(black_box(&cozy), 4, true)),
                ("shakmaty", &|| shakmaty::perft(black_box(&chess), 4) as usize),
            ],
        );
        compare(
            criterion,
            &format!("list and play {name}"),
            &[
                ("tabiya", &|| walk(black_box(&ours), 3)),
                ("gigachess", &|| gigachess_walk(&mut { *black_box(&giga) }, 3)),
                ("cozy-chess", &|| cozy_perft(black_box(&cozy), 3, false)),
                ("shakmaty", &|| shakmaty_walk(black_box(&chess), 3)),
            ],
        );
    }
}

fn random_games() -> Vec<Game> {
    let mut rng = StdRng::seed_from_u64(1);
    let play = |_| {
        let mut game = Game::default();
        while game.moves().len() < PLIES_PER_GAME
            && let Some(&mv) = game.position().legal_moves().choose(&mut rng)
        {
            game.play(mv).unwrap();
        }
        game
    };
    (0..GAMES).map(play).collect()
}

fn sans(game: &Game) -> impl Iterator<Item = String> {
    game.positions().iter().zip(game.moves()).map(|(before, &mv)| before.san(mv).to_string())
}

/// Does `work` on every item, and returns their number.
fn each<T, U>(items: &[T], work: impl Fn(&T) -> U) -> usize {
    items.iter().for_each(|item| drop(black_box(work(black_box(item)))));
    items.len()
}

fn notation(criterion: &mut Criterion) {
    let games = random_games();
    let (mut fens, mut ours, mut cozy, mut chess) = (vec![], vec![], vec![], vec![]);
    for game in &games {
        for ((&position, &mv), san) in game.positions().iter().zip(game.moves()).zip(sans(game)) {
            let fen = position.to_string();
            let (board, theirs) = (cozy_board(&fen), shakmaty_position(&fen));
            cozy.push((
                cozy_chess::util::parse_san_move(&board, &san).unwrap(),
                board,
                san.clone(),
            ));
            let their_move = san.parse::<SanPlus>().unwrap().san.to_move(&theirs).unwrap();
            chess.push((their_move, theirs, san.clone()));
            ours.push((mv, position, san));
            fens.push(fen);
        }
    }
    compare(
        criterion,
        "read FEN",
        &[
            ("tabiya", &|| each(&fens, |fen| fen.parse::<Position>().unwrap())),
            ("gigachess", &|| each(&fens, |fen| gigachess_board(fen))),
            ("cozy-chess", &|| each(&fens, |fen| cozy_board(fen))),
            ("shakmaty", &|| each(&fens, |fen| shakmaty_position(fen))),
        ],
    );
    let shakmaty_fen = |at: &Chess| Fen::from_position(at, EnPassantMode::Legal).to_string();
    compare(
        criterion,
        "write FEN",
        &[
            ("tabiya", &|| each(&ours, |(_, at, _)| at.to_string())),
            ("cozy-chess", &|| each(&cozy, |(_, at, _)| at.to_string())),
            ("shakmaty", &|| each(&chess, |(_, at, _)| shakmaty_fen(at))),
        ],
    );
    use cozy_chess::util::{display_san_move, parse_san_move};
    let shakmaty_move = |at: &Chess, san: &str| san.parse::<SanPlus>().unwrap().san.to_move(at);
    compare(
        criterion,
        "read SAN",
        &[
            ("tabiya", &|| each(&ours, |(_, at, san)| san.parse::<San>().unwrap().to_move(at))),
            ("cozy-chess", &|| each(&cozy, |(_, at, san)| parse_san_move(at, san))),
            ("shakmaty", &|| each(&chess, |(_, at, san)| shakmaty_move(at, san))),
        ],
    );
    let shakmaty_san = |at: &Chess, mv| SanPlus::from_move(at.clone(), mv).to_string();
    compare(
        criterion,
        "write SAN",
        &[
            ("tabiya", &|| each(&ours, |(mv, at, _)| at.san(*mv).to_string())),
            ("cozy-chess", &|| each(&cozy, |(mv, at, _)| display_san_move(at, *mv).to_string())),
            ("shakmaty", &|| each(&chess, |(mv, at, _)| shakmaty_san(at, *mv))),
        ],
    );
}

/// Replays main lines for pgn-reader, and counts their plies.
struct Replay(usize);

impl pgn_reader::Visitor for Replay {
    type Tags = ();
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), ()> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<()> {
        position.play_unchecked(san.san.to_move(position).unwrap());
        self.0 += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) {
        black_box(position);
    }
}

fn pgn_text(game: &Game, comment: &str) -> String {
    let word = |(ply, san): (usize, String)| match ply % 2 {
        0 => format!("{}. {san} {comment}", ply / 2 + 1),
        _ => format!("{san} {comment}"),
    };
    let tags = ["Event", "Site", "Round", "White", "Black"].map(|tag| format!("[{tag} \"?\"]\n"));
    let movetext: String = sans(game).enumerate().map(word).collect();
    format!("{}[Result \"*\"]\n\n{movetext}*\n\n", tags.concat())
}

fn pgn(criterion: &mut Criterion) {
    let games = random_games();
    for (job, comment) in [("replay PGN", ""), ("replay PGN with clocks", "{ [%clk 0:03:00] } ")] {
        // Long enough that a reader's start-up does not count.
        let file = games.iter().map(|game| pgn_text(game, comment)).collect::<String>().repeat(20);
        let ours = || {
            let (mut reader, mut plies) = (tabiya::pgn::Reader::new(file.as_bytes()), 0);
            while let Some(game) = reader.next_game().unwrap() {
                black_box(game.replay(|_, _| plies += 1).unwrap());
            }
            plies
        };
        let theirs = || {
            let mut replay = Replay(0);
            pgn_reader::Reader::new(file.as_bytes()).visit_all_games(&mut replay).unwrap();
            replay.0
        };
        compare(criterion, job, &[("tabiya", &ours), ("pgn-reader", &theirs)]);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = moves, notation, pgn
}
criterion_main!(benches);
