use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::{
    Move, Position,
    analysis::review::Review,
    engine::{
        Line,
        Score::{self, Centipawns as Cp, Mate},
    },
    pgn::GameTree,
};

fn read(mut position: Position, moves: &str) -> Vec<Move> {
    let play = |san| position.parse_move(san).inspect(|&mv| position.play(mv).unwrap()).unwrap();
    moves.split(' ').map(play).collect()
}

/// Explains the first move of `played`, as if an engine had given these lines and scores for the mover.
fn explained(fen: &str, (best, before): (&str, Score), (played, after): (&str, Score)) -> String {
    let start: Position = fen.parse().unwrap();
    let (played, mut tree) = (read(start, played), GameTree::new(start));
    tree.add_move(GameTree::ROOT, played[0]).unwrap();
    let lines = vec![
        Line { score: before, moves: read(start, best) },
        Line { score: -after, moves: played[1..].to_vec() },
    ];
    let review = Review::new(tree, String::new(), lines, Vec::new());
    assert!(review.steps[0].fault().is_some());
    reads_back(&review);
    let why = review.steps[0].explanation.as_ref();
    why.map_or(String::new(), |why| format!("{}| {}", why.cause, why.text))
}

/// The game's text holds each explanation, and each explanation holds its moves.
fn reads_back(review: &Review) {
    let again = Review::written_in(&review.annotated().to_string().parse().unwrap()).unwrap();
    let (step, read) = (&review.steps[0], &again.steps[0]);
    assert_eq!((step.fault, &step.explanation), (read.fault, &read.explanation));
    let Some(why) = step.explanation().filter(|_| step.cause() != Some(super::Cause::Stalemate))
    else {
        return;
    };
    let proof = step.proof().unwrap();
    let start = if proof.is_reply { step.ply.after(&step.position) } else { step.position };
    let moves = start.numbered_line(&proof.moves);
    assert_eq!(format!("{}{moves}{}", proof.lead, proof.rest), why);
    assert!(proof.rest == "." || !proof.rest.contains(char::is_numeric), "{why}");
}

/// As [`explained`], for a move that turns a level game into one that is `pawns` down.
fn losing(fen: &str, best: &str, played: &str, pawns: i32) -> String {
    explained(fen, (best, Cp(0)), (played, Cp(-100 * pawns)))
}

const BACK_RANK: &str = "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 w - - 0 1";
const KNIGHT_FORK: &str = "4k3/8/8/8/1n6/8/7P/R3K3 w - - 0 1";

#[test]
fn mates_are_named_only_where_the_line_ends_in_one() {
    let allowed = |line| explained(BACK_RANK, ("h3", Cp(0)), (line, Mate(-2)));
    assert_eq!(
        allowed("Re2 Ra1+ Re1 Rxe1#"),
        "mate allowed| Allows mate in 2: 1... Ra1+ 2. Re1 Rxe1#."
    );
    assert_eq!(allowed("Re2 Ra1+"), "");
    let open = "6k1/5ppp/8/8/8/8/r4PPP/4R1K1 w - - 0 1";
    assert_eq!(
        explained(open, ("Re8#", Mate(1)), ("h3 h6", Cp(0))),
        "mate missed| Misses mate in 1: 1. Re8#."
    );
    let stalemate = explained("k7/8/1K6/8/8/8/8/2Q5 w - - 0 1", ("Qc8#", Mate(1)), ("Qc7", Cp(0)));
    assert!(stalemate.starts_with("stalemate|"));
}

#[test]
fn a_man_that_is_taken_at_once_is_named() {
    let fen = "4k3/8/2p5/3p4/8/2N5/7P/4K3 w - - 0 1";
    assert_eq!(
        losing(fen, "h3 Kd7", "Nb5 cxb5 h3", 3),
        "hanging piece| Puts the knight on b5 where it can be taken: 1... cxb5 wins a knight."
    );
    assert_eq!(
        losing(fen, "h3 Kd7", "Nxd5 cxd5 h3", 2),
        "losing capture| A losing capture: 1. Nxd5 cxd5 gives up a knight for a pawn."
    );
    let attacked = "4k3/8/8/8/3p4/2N5/7P/4K3 w - - 0 1";
    assert_eq!(
        losing(attacked, "Ne4 Kd7", "h3 dxc3 h4", 3),
        "hanging piece| Leaves the knight on c3 hanging: 1... dxc3 wins a knight."
    );
    let rank = "8/5p2/R3kn1p/7p/8/8/6PK/8 b - - 0 1";
    assert_eq!(
        losing(rank, "Ke7 g3 Ne8", "Kd7 Rxf6 Ke8 Rxh6 Ke7 Rxh5 Ke6 g3", 5),
        "hanging piece| Leaves the knight on f6 hanging: 2. Rxf6 Ke8 3. Rxh6 wins a knight and a pawn."
    );
    let pinned = "4r1k1/8/8/8/7b/4N3/5P2/5K2 w - - 0 1";
    assert_eq!(
        losing(pinned, "Kg2 Kg7", "Ke1 Rxe3+ Kd2 Re8", 3),
        "pin allowed| Leaves the knight on e3 hanging, since the pawn on f2 is pinned: 1... Rxe3+ wins a knight."
    );
}

#[test]
fn a_piece_accounts_for_any_fall_of_the_score() {
    let ending = "8/3r2p1/5p2/3Bp3/1k2K3/2p4P/2R2PP1/8 w - - 7 45";
    assert_eq!(
        explained(ending, ("Rc1 g6 g4", Cp(300)), ("Kd3 Rxd5+ Ke4 Rd2 Rc1", Cp(-900))),
        "hanging piece| Leaves the bishop on d5 hanging: 45... Rxd5+ wins a bishop."
    );
}

#[test]
fn a_man_that_is_only_traded_is_not_called_hanging() {
    let fen = "k5r1/4r1N1/2b2n2/8/8/2NP4/8/1K6 w - - 0 1";
    assert_eq!(
        losing(fen, "Nf5 Rd7", "Ne4 Bxe4 dxe4 Rgxg7 e5 Nd5 e6 Ka7", 3),
        "material lost| Loses a knight: 1. Ne4 Bxe4 2. dxe4 Rgxg7."
    );
}

#[test]
fn a_promotion_names_the_man_that_it_takes() {
    assert_eq!(
        losing("r2qk3/2P4p/8/8/8/8/P7/4K3 b - - 0 1", "Qxc7 a3 h6", "h6 cxd8=Q+ Rxd8 a3 h5", 9),
        "material lost| Lets a pawn take the queen on d8 and promote: 2. cxd8=Q+ Rxd8."
    );
}

#[test]
fn a_tactic_is_named_where_the_line_collects_its_victim() {
    assert_eq!(
        losing(KNIGHT_FORK, "Kd2 Kd7", "h3 Nc2+ Kd2 Nxa1 h4", 5),
        "fork allowed| Allows a fork of the king and the rook on a1: 1... Nc2+ 2. Kd2 Nxa1 wins a rook."
    );
    let pin = "r5k1/8/8/8/4N3/8/7P/4K3 w - - 0 1";
    assert_eq!(
        losing(pin, "Kd2 Kg7", "h3 Re8 h4 Rxe4+ Kd2 Kg7", 3),
        "pin allowed| Allows a pin of the knight on e4 to the king: 1... Re8 2. h4 Rxe4+ wins a knight."
    );
    let skewer = "r5k1/8/8/8/8/8/7P/3K3R w - - 0 1";
    assert_eq!(
        losing(skewer, "Ke2 Kg7", "h3 Ra1+ Ke2 Rxh1 Kf2", 5),
        "skewer allowed| Allows a skewer of the king and the rook on h1: 1... Ra1+ 2. Ke2 Rxh1 wins a rook."
    );
    let discovery = "3r2k1/8/3b4/8/3Q4/8/P6P/6K1 w - - 0 1";
    assert_eq!(
        losing(discovery, "Qe4 Kg7", "a3 Bxh2+ Kxh2 Rxd4 a4", 7),
        "discovery allowed| Allows a discovered attack on the queen on d4: 1... Bxh2+ 2. Kxh2 Rxd4 wins the queen and a pawn for a bishop."
    );
}

#[test]
fn what_was_missed_is_named() {
    let missed = |fen: &str, best, played| explained(fen, (best, Cp(400)), (played, Cp(0)));
    assert_eq!(
        missed(&KNIGHT_FORK.replace(" w ", " b "), "Nc2+ Kd2 Nxa1 h3", "Kd7 Kd2"),
        "tactic missed| Misses a fork of the king and the rook on a1: 1... Nc2+ 2. Kd2 Nxa1 wins a rook."
    );
    assert_eq!(
        missed("4k3/8/8/3n4/4P3/8/8/4K3 w - - 0 1", "exd5 Kd7", "e5 Kd7"),
        "capture missed| Misses a capture: 1. exd5 wins a knight."
    );
}

#[test]
fn a_fork_is_named_although_its_victim_has_just_taken() {
    let tree: GameTree =
        "[FEN \"4k3/7q/8/7N/4P3/8/7P/6K1 b - - 0 1\"]\n\n1... Qxe4 2. h3 *".parse().unwrap();
    let (taken, played) = (tree.mainline().next().unwrap(), tree.end());
    let line = |start, score, moves| Line { score, moves: read(*tree[start].position(), moves) };
    let lines = vec![
        line(GameTree::ROOT, Cp(600), "Qxh5"),
        line(taken, Cp(400), "Nf6+ Ke7 Nxe4 Ke6 h3"),
        line(played, Cp(500), "Kf7 Kh2"),
    ];
    assert_eq!(
        Review::new(tree, String::new(), lines, Vec::new()).steps[1].explanation().unwrap(),
        "Misses a fork of the king and the queen on e4: 2. Nf6+ Ke7 3. Nxe4 wins the queen."
    );
}

#[test]
fn material_that_a_later_move_gives_away_is_not_blamed() {
    let pawn = "4k3/8/2p5/1p6/8/2N5/8/4K3 b - - 0 1";
    assert_eq!(losing(pawn, "Kd7 Kd2", "Ke7 Kd2 c5 Nxb5 Ke6 Ke3", 1), "");
    let knight = "4k3/8/8/8/3r4/8/7P/1N2K3 w - - 0 1";
    assert_eq!(losing(knight, "Ke2 Ke7", "h3 Ke7 Nc3 Ke6 Ne4 Rxe4+ Kf2 Ke5", 3), "");
    let missed = "4k3/8/p7/8/8/8/7P/1R2K3 w - - 0 1";
    assert_eq!(explained(missed, ("Ra1 Kd7 Rxa6 Kc7", Cp(100)), ("h3 Kd7", Cp(0))), "");
}

#[test]
fn nothing_is_said_that_the_lines_do_not_prove() {
    assert_eq!(losing(KNIGHT_FORK, "Kd2 Kd7", "h3 Nc2+ Kd2", 5), "", "the rook is never taken");
    assert_eq!(
        losing(KNIGHT_FORK, "h4 Nc2+ Kd2 Nxa1 h5", "h3 Nc2+ Kd2 Nxa1 h4", 5),
        "",
        "it is lost anyway"
    );
    assert_eq!(
        losing(KNIGHT_FORK, "Kd2 Kd7", "h3 Nc2+ Kd2 Nxa1 h4", 1),
        "",
        "the score does not bear it out"
    );
    assert_eq!(
        explained(
            "4k3/8/8/3p4/2P5/8/8/4KB2 b - - 0 1",
            ("Ke7 Bh3 dxc4 Kd2 Kd6", Cp(100)),
            ("dxc4 Bxc4 Ke7", Cp(0))
        ),
        "",
        "the move took that very pawn"
    );
    assert_eq!(
        explained(
            "4k3/8/8/3p3p/2P3P1/8/8/4K3 w - - 0 1",
            ("gxh5 Kf7 c5 Kg7", Cp(0)),
            ("g5 dxc4 Kd2 Kf7", Cp(-450))
        ),
        "",
        "a pawn does not account for so much"
    );
    let gambit = "4k3/8/8/3p4/8/8/4P2P/4K3 w - - 0 1";
    assert_eq!(losing(gambit, "e3 Kd7", "h3 Kd7 e4 dxe4 Ke2 Ke6", 1), "", "nothing forces e4");
    let trade = "3rk3/8/8/8/8/8/7P/R3K3 w - - 0 1";
    assert_eq!(losing(trade, "h3 Ke7", "Rd1 Rxd1+", 5), "", "the line stops before the recapture");
    assert_eq!(losing(trade, "h3 Ke7", "Rd1 Rxd1+ Kxd1 Ke7", 5), "");
}

#[test]
fn lines_of_any_length_are_explained_or_not_without_a_panic() {
    let mut random = StdRng::seed_from_u64(1);
    let walk = |mut position: Position, plies: usize, random: &mut StdRng| {
        let mut moves = Vec::new();
        for _ in 0..plies {
            let (captures, all) = (position.legal_captures(), position.legal_moves());
            let capture = captures.choose(random).filter(|_| random.random_bool(0.6));
            let Some(&mv) = capture.or(all.choose(random)) else { break };
            position = position.after(mv);
            moves.push(mv);
        }
        (moves, position)
    };
    let mut explained = 0;
    for _ in 0..2_000 {
        let (_, start) = walk(Position::default(), random.random_range(4..50), &mut random);
        let [best, played] =
            [(); 2].map(|()| walk(start, random.random_range(1..9), &mut random).0);
        let Some((&first, reply)) = played.split_first() else { continue };
        let mut tree = GameTree::new(start);
        tree.add_move(GameTree::ROOT, first).unwrap();
        let lines = vec![
            Line { score: Cp(0), moves: best },
            Line { score: Cp(random.random_range(100..900)), moves: reply.to_vec() },
        ];
        let review = Review::new(tree, String::new(), lines, Vec::new());
        reads_back(&review);
        explained += usize::from(review.steps[0].explanation().is_some());
    }
    assert!(explained > 50, "{explained}");
}
