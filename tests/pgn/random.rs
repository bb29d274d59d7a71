//! Seeded games, and seeded damage to them.

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use tabiya::{
    Position,
    pgn::{GameTree, Nag},
};

/// `TABIYA_TEST_EFFORT` multiplies the number of cases, for a longer search by hand.
pub fn holds(cases: u64, property: impl Testable) {
    let effort = std::env::var("TABIYA_TEST_EFFORT").map_or(1, |it| it.parse().unwrap());
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .tests(cases * effort)
        .quickcheck(property);
}

pub fn below(source: &mut Gen, limit: usize) -> usize {
    // The generator favours 0 and the maximum, so two draws are mixed.
    (u32::arbitrary(source) ^ u32::arbitrary(source).rotate_left(7)) as usize % limit
}

fn sentence(source: &mut Gen) -> String {
    const WORDS: [&str; 14] = [
        "a",
        "surprisingly",
        "Zoé",
        "Ход",
        "\"so\"",
        "\\",
        "[Event",
        "\"x\"]",
        "%",
        ">",
        "1-0",
        "(;{",
        "[%clk 0:01:02]",
        "1. e4",
    ];
    let count = 1 + below(source, 4).pow(3);
    (0..count).map(|_| *source.choose(&WORDS).unwrap()).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Debug)]
pub struct AnyTree(pub GameTree);

impl Arbitrary for AnyTree {
    fn arbitrary(source: &mut Gen) -> AnyTree {
        let number = if below(source, 4) == 0 { below(source, 960) } else { 518 };
        let mut tree = GameTree::new(Position::chess960(number as u16).unwrap());
        tree.tags_mut().set("White", sentence(source));
        tree.tags_mut().set("Result", *source.choose(&["1-0", "0-1", "1/2-1/2", "*"]).unwrap());
        let (mut nodes, is_annotated) = (vec![GameTree::ROOT], bool::arbitrary(source));
        for _ in 0..below(source, 120) {
            let branches = is_annotated && below(source, 8) == 0;
            let parent =
                if branches { *source.choose(&nodes).unwrap() } else { nodes[nodes.len() - 1] };
            let Some(&mv) = source.choose(&tree[parent].position().legal_moves()) else { continue };
            let pass = (below(source, 200) == 0)
                .then(|| tree.add_ply(parent, tabiya::pgn::Ply::Null))
                .flatten();
            let node = pass.unwrap_or_else(|| tree.add_move(parent, mv).unwrap());
            let starts_variation = tree[parent].children().len() > 1;
            match below(source, if is_annotated { 8 } else { 1 }) {
                1 => tree.annotations_mut(node).comments.push(sentence(source)),
                2 => tree.annotations_mut(node).nags.push(Nag(u8::arbitrary(source))),
                3 if starts_variation => {
                    tree.annotations_mut(node).comments_before.push(sentence(source))
                }
                _ => {}
            }
            nodes.push(node);
        }
        AnyTree(tree)
    }
}

/// Some games, with pieces cut out and pieces of PGN and other bytes put in.
#[derive(Clone)]
pub struct Damaged(pub Vec<u8>);

impl std::fmt::Debug for Damaged {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{}\"", self.0.escape_ascii())
    }
}

impl Arbitrary for Damaged {
    fn arbitrary(source: &mut Gen) -> Damaged {
        const SPLINTERS: &str = "{|}|(|)|()|[|]|\"|;|\n|\n\n|\r|\n%|\n> | 1-0|*\n\n|\n1. e4 |\n\n1. d4 d5 |\
            \n\n[Event \"x\"]\n|[Site \"y\"]|[Result \"0-0\"]\n|\n\nSome prose\n\n|\u{feff}|½|…|&quot;|\
            <br>| -- | - |$7|!?|x|=|O-O|{a}|\n\n{b}\n\n|\0|\\|“|[FEN \"\"]|[Variant \"960\"]\n";
        let splinters: Vec<&str> = SPLINTERS.split('|').collect();
        let mut text = Vec::new();
        for _ in 0..1 + below(source, 8) {
            let mut game = AnyTree::arbitrary(source).0.to_string().into_bytes();
            for _ in 0..below(source, 4) {
                let line_ends: Vec<usize> =
                    (0..game.len()).filter(|&at| game[at] == b'\n').collect();
                let at = match (below(source, 3), source.choose(&line_ends)) {
                    (0, Some(&at)) => at + below(source, 2),
                    (1, _) => game.len().saturating_sub(below(source, 4)),
                    _ => below(source, game.len() + 1),
                };
                match below(source, 8) {
                    0 => drop(game.drain(at..game.len().min(at + below(source, 150)))),
                    1 => drop(game.drain(..at)),
                    2 => game.insert(at, u8::arbitrary(source)),
                    _ => drop(game.splice(at..at, source.choose(&splinters).unwrap().bytes())),
                }
            }
            text.extend(game);
        }
        Damaged(text)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Damaged>> {
        let text = self.0.clone();
        let cuts = [1000, 100, 10, 1]
            .into_iter()
            .flat_map(|size| (0..200).map(move |at| (at * size, size)));
        Box::new(cuts.filter_map(move |(at, size)| {
            Some(Damaged([text.get(..at)?, text.get(at + size..)?].concat()))
        }))
    }
}

/// The start of a game, and then pieces of PGN and random bytes in any order.
#[derive(Clone)]
pub struct Soup(pub Vec<u8>);

impl std::fmt::Debug for Soup {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{}\"", self.0.escape_ascii())
    }
}

impl Arbitrary for Soup {
    fn arbitrary(source: &mut Gen) -> Soup {
        const STARTS: [&[u8]; 6] = [
            b"",
            b"[Event \"",
            b"[Event \"\"]\n1. e4 ",
            b"1. e4 (",
            b"\xff\xfe",
            b"[FEN \"8/8/8/8/8/8/8/8 w\"]\n",
        ];
        const PIECES: &str = "{|}|\\}|{a}|{a {b} c}|(|)|(=)|(1. d4)|\"]\n|;|\n|\n\n| | | 1-0|*|3.|1...|e5 |\
            Sf3 |--|<>|RR|$1|!?|²|resigns|b8+=Q|{[%eval 3,|[%clk 1:|]}|&quot;|“|\n\n[Event \"x\"]\n";
        let pieces: Vec<&str> = PIECES.split('|').collect();
        let mut text = STARTS[below(source, STARTS.len())].to_vec();
        for _ in 0..below(source, 12) {
            match below(source, 6) {
                0 => text.push(u8::arbitrary(source)),
                _ => text.extend(pieces[below(source, pieces.len())].bytes()),
            }
        }
        Soup(text)
    }
}
