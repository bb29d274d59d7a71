//! What another engine says in an `info` line.

use std::{
    iter::{self, Peekable},
    str::{FromStr, SplitWhitespace},
    time::Duration,
};

use super::super::split_at_word;
use crate::{Score, UciMove};

#[rustfmt::skip]
const COUNTS: [&str; 9] = [
    "depth", "seldepth", "nodes", "nps", "multipv", "currmovenumber", "hashfull", "tbhits", "cpuload",
];

type Words<'a> = Peekable<SplitWhitespace<'a>>;

/// One item of an `info` line. Moves are as the engine wrote them, and need not be legal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fact<'a> {
    /// A whole number after its word: `depth`, `seldepth`, `nodes`, `nps`, `multipv`,
    /// `currmovenumber`, `hashfull`, `tbhits` or `cpuload`.
    Count(&'static str, u64),
    /// The time since the search began.
    Time(Duration),
    /// The effective branching factor.
    Branching(f64),
    /// The score for the side to move.
    Score(Score),
    /// The true score is at least that.
    LowerBound,
    /// The true score is at most that.
    UpperBound,
    /// Wins, draws and losses, usually of 1000 games.
    Wdl([u32; 3]),
    /// The best line.
    Pv(Vec<&'a str>),
    /// The first move that is being searched.
    CurrentMove(&'a str),
    /// The number of a thread, and the line that it is searching.
    CurrentLine(u32, Vec<&'a str>),
    /// A move, and then the line that refutes it.
    Refutation(Vec<&'a str>),
    /// Any text.
    Text(&'a str),
}

impl<'a> Fact<'a> {
    /// Reads what follows the word `info`, and passes over what it does not know.
    pub(super) fn read_all(info: &'a str) -> Vec<Fact<'a>> {
        let (info, text) =
            split_at_word(info, "string").map_or((info, None), |(info, text)| (info, Some(text)));
        let (mut words, mut facts) = (info.split_whitespace().peekable(), Vec::new());
        while let Some(keyword) = words.next() {
            facts.extend(Fact::read(keyword, &mut words));
        }
        facts.extend(text.map(Fact::Text));
        facts
    }

    fn read(keyword: &str, words: &mut Words<'a>) -> Option<Fact<'a>> {
        let narrow = |it: i64| it.clamp((-i32::MAX).into(), i32::MAX.into()) as i32;
        Some(match keyword {
            "time" => Fact::Time(Duration::from_millis(number(words)?)),
            "ebf" => Fact::Branching(number(words)?),
            "cp" => Fact::Score(Score::Centipawns(narrow(number(words)?))),
            "mate" => Fact::Score(Score::Mate(narrow(number(words)?))),
            "lowerbound" => Fact::LowerBound,
            "upperbound" => Fact::UpperBound,
            "wdl" => Fact::Wdl([number(words)?, number(words)?, number(words)?]),
            "pv" => Fact::Pv(moves(words)),
            "currmove" => Fact::CurrentMove(words.next_if(|word| is_move(word))?),
            "currline" => Fact::CurrentLine(number(words).unwrap_or(1), moves(words)),
            "refutation" => Fact::Refutation(moves(words)),
            _ => Fact::Count(COUNTS.into_iter().find(|&it| it == keyword)?, number(words)?),
        })
    }
}

fn number<T: FromStr>(words: &mut Words<'_>) -> Option<T> {
    words.peek()?.parse().ok().inspect(|_| _ = words.next())
}

fn moves<'a>(words: &mut Words<'a>) -> Vec<&'a str> {
    iter::from_fn(|| words.next_if(|word| is_move(word))).collect()
}

/// Whether this has the form of a move, a null move or a drop.
fn is_move(word: &str) -> bool {
    let squares = word.get(..4).unwrap_or_default().to_ascii_lowercase();
    squares.parse::<UciMove>().is_ok() || word == "0000" || word.get(1..2) == Some("@")
}
