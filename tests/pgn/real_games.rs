//! Published games, read beside the pgn-reader crate.

use std::{env, fs, ops::ControlFlow, path::Path};

use pgn_reader::{RawComment, RawTag, SanPlus, Visitor};

use crate::support::{formatted, lines};

/// Collects a game's tags, in order of name, and then its moves and comments.
struct Contents;

impl Visitor for Contents {
    type Tags = Vec<String>;
    type Movetext = Vec<String>;
    type Output = Vec<String>;

    fn begin_tags(&mut self) -> ControlFlow<Vec<String>, Vec<String>> {
        ControlFlow::Continue(Vec::new())
    }

    fn tag(
        &mut self,
        all: &mut Vec<String>,
        name: &[u8],
        value: RawTag<'_>,
    ) -> ControlFlow<Vec<String>> {
        all.push(format!("{} {}", name.escape_ascii(), value.decode_utf8_lossy()));
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, mut all: Vec<String>) -> ControlFlow<Vec<String>, Vec<String>> {
        all.sort();
        ControlFlow::Continue(all)
    }

    fn san(&mut self, all: &mut Vec<String>, san: SanPlus) -> ControlFlow<Vec<String>> {
        all.push(san.san.to_string());
        ControlFlow::Continue(())
    }

    fn comment(
        &mut self,
        all: &mut Vec<String>,
        comment: RawComment<'_>,
    ) -> ControlFlow<Vec<String>> {
        all.push(comment.as_bytes().escape_ascii().to_string());
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, all: Vec<String>) -> Vec<String> {
        all
    }
}

fn contents(text: &[u8]) -> Vec<Vec<String>> {
    let mut reader = pgn_reader::Reader::new(text);
    std::iter::from_fn(|| reader.read_game(&mut Contents).unwrap()).collect()
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn are_all_valid_and_lose_nothing_when_formatted() {
    let folder = Path::new(&env::var_os("TABIYA_TEST_DATA").unwrap()).join("games");
    for (name, games, plies) in [("lichess.pgn", 438, 28_538), ("twic.pgn", 1110, 101_487)] {
        let text = fs::read(folder.join(name)).unwrap();
        let read = lines(&text);
        assert_eq!(read.len(), games);
        assert_eq!(read.iter().map(|line| line.split_whitespace().count()).sum::<usize>(), plies);
        for (written, original) in contents(formatted(&text).as_bytes()).iter().zip(contents(&text))
        {
            assert_eq!(*written, original);
        }
    }
}
