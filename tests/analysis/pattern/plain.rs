//! Random patterns, each with its meaning worked out square by square and position by position.

use std::{collections::BTreeSet, rc::Rc};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tabiya::{
    Board, Color, Game, Piece, Position, Role, Square,
    analysis::Pattern,
    pgn::{GameTree, Reader},
};

use crate::support::{pick, random_game, written};

/// A position of a game, as it is or with the colours swapped.
#[derive(Clone, Copy)]
struct View<'a> {
    game: &'a Game,
    ply: usize,
    is_flipped: bool,
}

impl View<'_> {
    fn san(self) -> String {
        let played = self.game.moves().get(self.ply);
        played.map_or(String::new(), |&mv| self.game.positions()[self.ply].san(mv).to_string())
    }

    fn position(self) -> Position {
        let position = self.game.positions()[self.ply];
        if self.is_flipped { position.mirrored() } else { position }
    }
}

type Set = Rc<dyn Fn(&Board) -> Vec<Square>>;
type Test = Rc<dyn Fn(View<'_>) -> bool>;
/// From the plies at which it may start to those at which it ends.
type Sequence = Rc<dyn Fn(View<'_>, &BTreeSet<usize>) -> BTreeSet<usize>>;

fn coordinates(square: Square) -> (i32, i32) {
    (square.file().index() as i32, square.rank().index() as i32)
}

fn attacks(board: &Board, from: Square, to: Square) -> bool {
    let Some(Piece { color, role }) = board.piece_at(from) else { return false };
    let ((x, y), (to_x, to_y)) = (coordinates(from), coordinates(to));
    let (across, up) = (to_x - x, to_y - y);
    let steps = across.abs().max(up.abs());
    let is_empty = |step: i32| {
        let passed = from.offset((across.signum() * step) as i8, (up.signum() * step) as i8);
        board.piece_at(passed.unwrap()).is_none()
    };
    let (is_diagonal, is_straight) = (across.abs() == up.abs(), across * up == 0);
    let slides = |is_in_line: bool| steps > 0 && is_in_line && (1..steps).all(is_empty);
    match role {
        Role::Pawn => across.abs() == 1 && up == if color == Color::White { 1 } else { -1 },
        Role::Knight => (across * up).abs() == 2,
        Role::Bishop => slides(is_diagonal),
        Role::Rook => slides(is_straight),
        Role::Queen => slides(is_diagonal || is_straight),
        Role::King => steps == 1,
    }
}

fn is_pinned(board: &Board, square: Square) -> bool {
    let Some(man) = board.piece_at(square).filter(|it| it.role != Role::King) else { return false };
    let (king, mut without) = (board.pieces(man.color, Role::King).first().unwrap(), *board);
    without.set(square, None);
    let mut enemies = board.by_color(!man.color).into_iter();
    enemies.any(|enemy| attacks(&without, enemy, king) && !attacks(board, enemy, king))
}

/// For a pawn, whether another is such that `is_so(is friendly, files away, ranks ahead)`.
fn has_pawn(board: &Board, square: Square, is_so: fn(bool, i32, i32) -> bool) -> Option<bool> {
    let color = board.piece_at(square).filter(|it| it.role == Role::Pawn)?.color;
    let (x, y) = coordinates(square.relative_to(color));
    Some(board.by_role(Role::Pawn).into_iter().filter(|&other| other != square).any(|other| {
        let (other_x, other_y) = coordinates(other.relative_to(color));
        is_so(board.by_color(color).contains(other), (other_x - x).abs(), other_y - y)
    }))
}

fn squares_where(holds: impl Fn(&Board, Square) -> bool + 'static) -> Set {
    Rc::new(move |board| Square::ALL.into_iter().filter(|&square| holds(board, square)).collect())
}

fn designator(rng: &mut StdRng) -> (String, Set) {
    let letters: String = (0..pick(rng, &[0, 1, 1, 1, 2, 3]))
        .map(|_| pick(rng, b"KQRBNPkqrbnpAa_") as char)
        .collect();
    let mut span = |names: &[u8]| {
        let (one, other) = (pick(rng, names) as char, pick(rng, names) as char);
        one.min(other)..=one.max(other)
    };
    let ranges = [(); 2].map(|()| (span(b"abcdefgh"), span(b"12345678")));
    let ranges = ranges[..rng.random_range(usize::from(letters.is_empty())..3)].to_vec();
    let name = |span: &std::ops::RangeInclusive<char>| match (span.start(), span.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let names: Vec<_> = ranges.iter().map(|(files, ranks)| name(files) + &name(ranks)).collect();
    let list = |text: &str, count| if count > 1 { format!("[{text}]") } else { text.to_owned() };
    let text = list(&letters, letters.len()) + &list(&names.join(","), names.len());
    let holds = move |board: &Board, square: Square| {
        let names = board.piece_at(square).map_or(['_'; 2], |piece| {
            [piece.char(), if piece.color == Color::White { 'A' } else { 'a' }]
        });
        let (file, rank) = (square.file().char(), square.rank().char());
        (letters.is_empty() || letters.contains(names))
            && (ranges.is_empty()
                || ranges.iter().any(|it| it.0.contains(&file) && it.1.contains(&rank)))
    };
    (text, squares_where(holds))
}

fn set(rng: &mut StdRng, depth: u32) -> (String, Set) {
    type Holds = fn(&Board, Square) -> bool;
    let words: [(&str, Holds); 7] = [
        ("light", |_, at| (at.file().index() + at.rank().index()) % 2 == 1),
        ("dark", |_, at| (at.file().index() + at.rank().index()) % 2 == 0),
        ("open", |it, at| it.by_role(Role::Pawn).into_iter().all(|pawn| pawn.file() != at.file())),
        ("pinned", is_pinned),
        ("passed", |it, at| has_pawn(it, at, |own, x, y| !own && x <= 1 && y > 0) == Some(false)),
        ("isolated", |it, at| has_pawn(it, at, |own, x, _| own && x == 1) == Some(false)),
        ("doubled", |it, at| has_pawn(it, at, |own, x, _| own && x == 0) == Some(true)),
    ];
    match rng.random_range(0..if depth == 0 { 3 } else { 7 }) {
        0 | 1 => designator(rng),
        2 => {
            let (word, holds) = pick(rng, &words);
            (word.to_owned(), squares_where(holds))
        }
        choice => {
            let ((one, xs), (other, ys)) = (set(rng, depth - 1), set(rng, depth - 1));
            let operator = ["&", "|", "attacks", "attackedby"][choice - 3];
            let meaning = move |board: &Board| {
                let (xs, ys) = (xs(board), ys(board));
                let is_member = |x: &Square| match operator {
                    "&" => xs.contains(x) && ys.contains(x),
                    "|" => xs.contains(x) || ys.contains(x),
                    "attacks" => xs.contains(x) && ys.iter().any(|&y| attacks(board, *x, y)),
                    _ => xs.contains(x) && ys.iter().any(|&y| attacks(board, y, *x)),
                };
                Square::ALL.into_iter().filter(is_member).collect()
            };
            (format!("({one} {operator} {other})"), Rc::new(meaning))
        }
    }
}

fn test(rng: &mut StdRng, depth: u32) -> (String, Test) {
    type Holds = fn(View<'_>) -> bool;
    type Compares = fn(&usize, &usize) -> bool;
    let words: [(&str, Holds); 10] = [
        ("wtm", |it| it.position().turn() == Color::White),
        ("btm", |it| it.position().turn() == Color::Black),
        ("check", |it| it.position().is_check()),
        ("mate", |it| it.position().is_checkmate()),
        ("stalemate", |it| it.position().is_stalemate()),
        ("last", |it| it.ply == it.game.moves().len()),
        ("capture", |it| it.san().contains('x')),
        ("castling", |it| it.san().starts_with('O')),
        ("promotion", |it| it.san().contains('=')),
        ("underpromotion", |it| it.san().contains('=') && !it.san().contains("=Q")),
    ];
    let signs: [(&str, Compares); 6] = [
        ("==", usize::eq),
        ("!=", usize::ne),
        ("<", usize::lt),
        ("<=", usize::le),
        (">", usize::gt),
        (">=", usize::ge),
    ];
    let ((x, xs), (y, ys), (sign, compares)) = (set(rng, 2), set(rng, 1), pick(rng, &signs));
    let size = |set: &Set, view: View<'_>| set(view.position().board()).len();
    match rng.random_range(0..if depth == 0 { 6 } else { 11 }) {
        0 => (x, Rc::new(move |it| size(&xs, it) > 0)),
        1 => {
            let (word, holds) = pick(rng, &words);
            (word.to_owned(), Rc::new(holds))
        }
        2 => {
            (format!("#{x}{sign}#{y}"), Rc::new(move |it| compares(&size(&xs, it), &size(&ys, it))))
        }
        3 => {
            let count = rng.random_range(0..4);
            (format!("#{x} {sign} {count}"), Rc::new(move |it| compares(&size(&xs, it), &count)))
        }
        4 => {
            let ply = rng.random_range(58..68);
            (format!("{ply} {sign} ply"), Rc::new(move |it| compares(&ply, &it.ply)))
        }
        5 => {
            let meaning = move |view: View<'_>| {
                let Some(&mv) = view.game.moves().get(view.ply) else { return false };
                let (mv, board) =
                    (if view.is_flipped { mv.mirrored() } else { mv }, *view.position().board());
                xs(&board).contains(&mv.from()) && ys(&board).contains(&mv.to())
            };
            (format!("move {x} to {y}"), Rc::new(meaning))
        }
        choice => {
            let ((t, one), (u, other)) = (test(rng, depth - 1), test(rng, depth - 1));
            match choice {
                6 => (format!("not {t}"), Rc::new(move |it| !one(it))),
                7 => (format!("({t} or {u})"), Rc::new(move |it| one(it) || other(it))),
                8 => (
                    format!("(flipcolor {t})"),
                    Rc::new(move |it| one(it) || one(View { is_flipped: !it.is_flipped, ..it })),
                ),
                _ => (format!("({t} and {u})"), Rc::new(move |it| one(it) && other(it))),
            }
        }
    }
}

fn sequence(rng: &mut StdRng, depth: u32) -> (String, Sequence) {
    if depth == 0 || rng.random_bool(0.3) {
        let ((text, holds), length) = (test(rng, 1), pick(rng, &[1, 1, 1, 2, 7, 66]));
        let ends = move |view: View<'_>, starts: &BTreeSet<usize>| {
            let plies = 0..view.game.positions().len();
            let held: Vec<bool> = plies.map(|ply| holds(View { ply, ..view })).collect();
            let lasts =
                |&&at: &&usize| held.get(at..at + length).is_some_and(|it| !it.contains(&false));
            starts.iter().filter(lasts).map(|start| start + length - 1).collect()
        };
        return (if length == 1 { text } else { format!("({text} for {length})") }, Rc::new(ends));
    }
    let ((t, one), (u, other)) = (sequence(rng, depth - 1), sequence(rng, depth - 1));
    match rng.random_range(0..6) {
        0 => (format!("({t} or {u})"), Rc::new(move |it, at| &one(it, at) | &other(it, at))),
        1 => (
            format!("(flipcolor {t})"),
            Rc::new(move |it, at| {
                &one(it, at) | &one(View { is_flipped: !it.is_flipped, ..it }, at)
            }),
        ),
        2 | 3 => (
            format!("({t} next {u})"),
            Rc::new(move |it, at| other(it, &one(it, at).iter().map(|end| end + 1).collect())),
        ),
        _ => {
            let ends = move |view: View<'_>, starts: &BTreeSet<usize>| {
                let later = |end| end + 1..view.game.positions().len();
                other(view, &one(view, starts).into_iter().flat_map(later).collect())
            };
            (format!("({t} then {u})"), Rc::new(ends))
        }
    }
}

pub fn random_pattern(rng: &mut StdRng) -> String {
    sequence(rng, 1).0
}

#[test]
fn patterns_match_where_the_plain_evaluator_says() {
    let (rng, mut outcomes) = (&mut StdRng::seed_from_u64(1), [0; 3]);
    for _ in 0..850 {
        let ((text, ends), game) = (sequence(rng, 2), random_game(rng, 150));
        let pattern: Pattern = text.parse().unwrap_or_else(|mistake| panic!("{mistake}"));
        let view = View { game: &game, ply: 0, is_flipped: false };
        let expected = ends(view, &(0..game.positions().len()).collect()).first().copied();
        let pgn = written(&game, "*");
        assert_eq!(pattern.find_in_game(&game), expected, "{text}\n{pgn}");
        assert_eq!(
            pattern.find(&Reader::new(pgn.as_bytes()).next_game().unwrap().unwrap()),
            Ok(expected)
        );
        let tree: GameTree = pgn.parse().unwrap();
        let found = pattern.find_in_tree(&tree).map(|node| tree.game_to(node).moves().len());
        assert_eq!(found, expected);
        outcomes[expected.map_or(0, |ply| 1 + usize::from(ply >= 64))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 40), "none, early, late: {outcomes:?}");
}
