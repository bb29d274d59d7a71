//! The flags by which every PGN command chooses its games.

use std::io;

use super::choice;
use crate::{
    Color,
    analysis::{self, CriteriaError, Ending, Filter, Pattern, Span, Speed, Target, side_of},
    pgn::RawGame,
};

const HEADING: &str =
    "Choosing games (all flags must hold; a repeated flag, other than --tag, means \"or\")";

const PATTERN_HELP: &str = "\
A pattern holds somewhere in the main line, such as '[Qq] & pinned'

Sets       K Q R B N P, k q r b n p, A (White's), a (Black's), _ (empty),
           [RQ], d4, a-h7, Pd4, P[c1-8,e1-8], light, dark, open,
           pinned, passed, isolated, doubled,
           X & Y, X | Y, X attacks Y, X attackedby Y
Tests      a set, #X >= 2, ply < 40, wtm, btm, check, mate, stalemate, last,
           move X to Y, capture, castling, enpassant, promotion, underpromotion,
           not T, T and U, T or U
Sequences  T for 6, T next U, T then U, flipcolor T";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = HEADING)]
pub(super) struct Filters {
    #[command(flatten)]
    pub(super) criteria: Criteria,
    /// The games with these numbers, as `list` shows them, such as 3,7..9
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = Span::of_games, conflicts_with = "invert")]
    pub(super) game: Vec<Span<u32>>,
    /// Stop after so many chosen games
    #[arg(long, value_name = "N")]
    pub(super) limit: Option<u64>,
    /// Only print how many games are chosen
    #[arg(long)]
    pub(super) count: bool,
}

/// The flags that judge each game by itself.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = HEADING, about = None, long_about = None)]
pub(in crate::cli) struct Criteria {
    /// Either player has this whole name, in any case
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// White has this whole name
    #[arg(long, value_name = "NAME")]
    white: Vec<String>,
    /// Black has this whole name
    #[arg(long, value_name = "NAME")]
    black: Vec<String>,
    /// Both ratings are in a range, such as 1800..2200, with its ends
    #[arg(long, value_name = "RANGE", value_parser = checked("elo"))]
    elo: Vec<String>,
    /// Such as 2024, 2024.., or 2024.03..2024.06.15
    #[arg(long, value_name = "RANGE", value_parser = checked("date"))]
    date: Vec<String>,
    /// 1-0, 0-1, 1/2-1/2 (or draw), *, or from --player's side win or loss
    #[arg(long, value_delimiter = ',', value_parser = checked("result"))]
    result: Vec<String>,
    /// Such as B90..B99, B9 or B
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = checked("eco"))]
    eco: Vec<String>,
    /// Part of the opening's name, in the tags or by the moves
    #[arg(long, value_name = "WORDS", value_parser = checked("opening"))]
    opening: Vec<String>,
    /// By the time control: ultrabullet, bullet, blitz, rapid, classical or correspondence
    #[arg(long, value_delimiter = ',', ignore_case = true, hide_possible_values = true, value_parser = choice::<Speed>())]
    speed: Vec<Speed>,
    /// Name~REGEX, or Name=VALUE for the whole value
    #[arg(long, value_name = "TEST", value_parser = checked("tag"))]
    tag: Vec<String>,
    /// The length in half-moves, such as 20..
    #[arg(long, value_name = "RANGE", value_parser = checked("plies"))]
    plies: Vec<String>,
    /// The game reaches this position, by any move order
    #[arg(long, value_parser = checked("fen"))]
    fen: Vec<String>,
    /// The game starts with these moves, such as '1.e4 c5'
    #[arg(long, value_parser = checked("moves"))]
    moves: Vec<String>,
    /// At some point just these pieces are left, such as KRPvKR, with either colour first
    #[arg(long, value_name = "PIECES", value_delimiter = ',', value_parser = checked("material"))]
    material: Vec<String>,
    /// A pattern holds somewhere in the game, such as '[Qq] & pinned'
    #[arg(long = "where", value_name = "PATTERN", long_help = PATTERN_HELP, value_parser = checked("where"))]
    patterns: Vec<String>,
    /// checkmate, stalemate, insufficient-material, repetition, fifty-moves, timeout, resignation,
    /// abandonment, forfeit, adjudication or agreement
    #[arg(long, value_delimiter = ',', ignore_case = true, hide_possible_values = true, value_parser = choice::<Ending>())]
    ending: Vec<Ending>,
    /// The comments give clock times
    #[arg(long)]
    with_clocks: bool,
    /// Choose the games that the flags above reject
    #[arg(long)]
    invert: bool,
    /// Keep each chosen game with this probability, such as 0.01 or 1%
    #[arg(long, value_name = "P", value_parser = checked("sample"))]
    sample: Option<String>,
    /// Draw another sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Keep exactly the chosen games that --sample leaves out
    #[arg(long, requires = "sample")]
    rest: bool,
}

/// Refuses a wrong value while clap can still say which flag has it.
fn checked(name: &'static str) -> impl Fn(&str) -> Result<String, CriteriaError> + Clone {
    move |value| analysis::Criteria::default().add(name, value).map(|()| value.to_owned())
}

impl Criteria {
    fn read(&self) -> Result<analysis::Criteria, CriteriaError> {
        fn texts(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
            values.into_iter().map(|value| value.to_string()).collect()
        }
        let flags = [
            ("player", &self.player),
            ("white", &self.white),
            ("black", &self.black),
            ("elo", &self.elo),
            ("date", &self.date),
            ("result", &self.result),
            ("eco", &self.eco),
            ("opening", &self.opening),
            ("speed", &texts(&self.speed)),
            ("tag", &self.tag),
            ("plies", &self.plies),
            ("fen", &self.fen),
            ("moves", &self.moves),
            ("material", &self.material),
            ("where", &self.patterns),
            ("ending", &texts(&self.ending)),
            ("with-clocks", &texts([self.with_clocks])),
            ("invert", &texts([self.invert])),
            ("sample", &texts(&self.sample)),
            ("seed", &texts(self.sample.as_ref().map(|_| self.seed))),
            ("rest", &texts([self.rest])),
        ];
        let mut criteria = analysis::Criteria::default();
        for (name, values) in flags {
            values.iter().try_for_each(|value| criteria.add(name, value))?;
        }
        Ok(criteria)
    }

    pub(in crate::cli) fn filter(&self) -> io::Result<Filter> {
        self.read().and_then(|criteria| criteria.filter()).map_err(|cause| match cause {
            CriteriaError::NoPlayer => {
                io::Error::other("--result win and loss need --player to say whose")
            }
            _ => io::Error::other(cause),
        })
    }

    /// Whether --invert might be taken for the rest of a sample, if there are criteria to invert.
    pub(super) fn samples_inverse(&self) -> bool {
        self.invert && self.sample.is_some() && !self.rest
    }

    /// What any of the --where flags matches.
    pub(in crate::cli) fn pattern(&self) -> Option<Pattern> {
        self.read().ok()?.pattern()
    }

    /// The positions of --fen.
    pub(in crate::cli) fn positions(&self) -> Vec<Target> {
        self.fen.iter().flat_map(|fen| Target::from_fen(fen)).collect()
    }

    /// The names from whose side games are scored and shown: the first of these flags to be given.
    pub(in crate::cli) fn point_of_view(&self) -> &[String] {
        let Criteria { player, white, black, invert, .. } = self;
        let names = [player, white, black].into_iter().find(|names| !names.is_empty());
        names.filter(|_| !invert).map_or(&[], |names| names)
    }

    /// Takes `--fen` or else `--moves` out of the flags, as a position to explore.
    pub(super) fn take_root(&mut self) -> io::Result<Target> {
        let fens = self.fen.len();
        if fens > 1 || (fens == 0 && self.moves.len() > 1) {
            return Err(io::Error::other("a tree has one root: give one --moves or one --fen"));
        }
        let root = self.fen.pop().map(|fen| Target::from_fen(&fen));
        let root = root.or_else(|| Some(Target::from_moves(&self.moves.pop()?)));
        if root.is_some()
            && self.invert
            && !(Criteria { invert: false, ..self.clone() }).filter()?.has_criteria()
        {
            return Err(io::Error::other(
                "--invert does not apply to a tree's root, and there is no other filter",
            ));
        }
        Ok(root.transpose().map_err(io::Error::other)?.unwrap_or_default())
    }
}

impl Filters {
    pub(super) fn filter(&self) -> io::Result<Filter> {
        self.criteria.filter()
    }

    pub(super) fn side_in(&self, game: &RawGame<'_>) -> Option<Color> {
        side_of(game, self.criteria.point_of_view())
    }
}
