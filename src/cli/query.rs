//! The flags by which the PGN commands and the viewer choose games.

use clap::{Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser, error::ErrorKind};
use tabiya::analysis::{Ending, FlagError, Pattern, Query, Speed, Target};

use super::choice::possible_values;

pub(super) const HEADING: &str =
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

/// Each flag's name, the name of its value unless it is a switch, and its help.
#[rustfmt::skip]
const FLAGS: [(&str, &str, &str); 27] = [
    ("player", "NAME", "Either player has this surname, with or without first names; =NAME is one spelling"),
    ("white", "NAME", "White has this name"),
    ("black", "NAME", "Black has this name"),
    ("opponent", "NAME", "The opponent of --player, --white or --black has this name"),
    ("elo", "RANGE", "Both ratings are in a range, such as 1800..2200, with its ends"),
    ("date", "RANGE", "Such as 2024, 2024.., or 2024.03..2024.06.15"),
    ("result", "RESULT", "1-0, 0-1, 1/2-1/2 (or draw), *, or from --player's side win or loss"),
    ("eco", "RANGE", "Such as B90..B99, B9 or B"),
    ("opening", "WORDS", "Part of the opening's name, in the tags or by the moves"),
    ("speed", "SPEED", "By the time control: ultrabullet, bullet, blitz, rapid, classical or correspondence"),
    ("variant", "NAME", "standard, chess960, crazyhouse, atomic, antichess, giveaway, suicide, 3check, \
        kingofthehill, horde or racingkings"),
    ("tag", "TEST", "Name~REGEX in any case, or Name=VALUE for the whole value"),
    ("plies", "RANGE", "The length in half-moves, such as 20.."),
    ("fen", "FEN", "The game reaches this position, by any move order"),
    ("moves", "MOVES", "The game starts with these moves, such as '1.e4 c5'"),
    ("material", "PIECES", "At some point just these pieces are left, such as KRPvKR, with either colour first"),
    ("where", "PATTERN", "A pattern holds somewhere in the game, such as '[Qq] & pinned'"),
    ("structure", "PAWNS", "A FEN of pawns alone, or benoni, boleslavsky, carlsbad, caro-kann, dragon, french, \
        hanging-pawns, hedgehog, isolani, kings-indian, maroczy, scheveningen, slav or stonewall"),
    ("ending", "ENDING", "checkmate, stalemate, insufficient-material, repetition, fifty-moves, timeout, \
        resignation, abandonment, forfeit, adjudication, agreement or variant-end"),
    ("with-clocks", "", "The comments give clock times"),
    ("variations", "", "Look for positions and moves in variations too"),
    ("invert", "", "Choose the games that the flags above reject"),
    ("sample", "P", "Keep each chosen game with this probability, such as 0.01 or 1%"),
    ("seed", "S", "Draw another sample [default: 0]"),
    ("rest", "", "Keep exactly the chosen games that --sample leaves out"),
    ("game", "NUMBERS", "The games with these numbers, as `list` shows them, such as 3,7..9"),
    ("limit", "N", "Stop after so many chosen games"),
];

/// The flags, which the library reads. A command whose `--game` is its own leaves that one out.
#[derive(Clone)]
pub(super) struct QueryFlags<const HAS_GAME: bool = true> {
    given: Vec<(&'static str, String)>,
    pub(super) query: Query,
}

impl<const HAS_GAME: bool> QueryFlags<HAS_GAME> {
    fn flags() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        FLAGS.into_iter().filter(|&(name, ..)| HAS_GAME || name != "game")
    }

    fn new(given: Vec<(&'static str, String)>) -> Result<Self, FlagError> {
        Ok(QueryFlags { query: Query::from_flags(given.clone())?, given })
    }

    pub(super) fn values(&self, name: &str) -> Vec<&str> {
        self.given.iter().filter(|(it, _)| *it == name).map(|(_, value)| value.as_str()).collect()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(it, _)| *it == name)
    }

    /// Takes `--fen` or else `--moves` out of the flags, as a position to explore.
    pub(super) fn take_root(&mut self) -> anyhow::Result<Target> {
        // Pawns alone are no position, and stay a filter.
        let mut fens = self.values("fen");
        fens.retain(|fen| !Pattern::is_structure(fen));
        let (name, root) = match (&fens[..], &self.values("moves")[..]) {
            ([], []) => return Ok(Target::default()),
            ([fen], _) => ("fen", Target::from_fen(fen)?),
            ([], [moves]) => ("moves", Target::from_moves(moves)?),
            _ => anyhow::bail!("a tree has one root: give one --moves or one --fen"),
        };
        let mut others = self.given.clone();
        others.retain(|(it, value)| *it != name || Pattern::is_structure(value));
        // The other flags were read before, so only this one can fail now.
        let cause = "--invert does not apply to a tree's root, and there is no other filter";
        *self = Self::new(others).map_err(|_| anyhow::anyhow!(cause))?;
        Ok(root)
    }
}

impl<const HAS_GAME: bool> clap::Args for QueryFlags<HAS_GAME> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::flags().map(|(name, value_name, help)| {
            let flag = Arg::new(name).long(name).help(help).help_heading(HEADING);
            if value_name.is_empty() {
                return flag.action(ArgAction::Set).num_args(0).default_missing_value("true");
            }
            let flag = flag.value_name(value_name).action(ArgAction::Append);
            // The shell completes these names.
            let among = |flag: Arg, names: PossibleValuesParser| {
                flag.value_parser(names)
                    .value_delimiter(',')
                    .ignore_case(true)
                    .hide_possible_values(true)
            };
            match name {
                "sample" | "seed" | "limit" => flag.action(ArgAction::Set),
                "speed" => among(flag, possible_values::<Speed>()),
                "ending" => among(flag, possible_values::<Ending>()),
                "where" => flag.long_help(PATTERN_HELP),
                _ => flag,
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const HAS_GAME: bool> clap::FromArgMatches for QueryFlags<HAS_GAME> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = |name| {
            matches.get_many::<String>(name).into_iter().flatten().map(move |it| (name, it.clone()))
        };
        Self::new(Self::flags().flat_map(|(name, ..)| values(name)).collect())
            .map_err(|cause| clap::Error::raw(ErrorKind::ValueValidation, format!("--{cause}\n")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
