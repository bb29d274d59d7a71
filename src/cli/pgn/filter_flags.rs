//! The flags by which every PGN command chooses its games.

use std::io;

use super::choice;
use crate::{
    Color, Material, Piece, Role,
    analysis::{
        Criterion, Date, Eco, Ending, Filter, Pattern, Span, Speed, Target, ValueError, side_of,
    },
    pgn::{GameResult, RawGame},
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
           move X to Y, not T, T and U, T or U
Sequences  T for 6, T next U, T then U, flipcolor T";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = HEADING)]
pub(super) struct Filters {
    #[command(flatten)]
    pub(super) criteria: Criteria,
    /// The games with these numbers, as `list` shows them, such as 3,7..9
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = read_numbers, conflicts_with = "invert")]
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
    #[arg(long, value_name = "RANGE")]
    elo: Vec<Span<u32>>,
    /// Such as 2024, 2024.., or 2024.03..2024.06.15
    #[arg(long, value_name = "RANGE")]
    date: Vec<Span<Date>>,
    /// 1-0, 0-1, 1/2-1/2 (or draw), *, or from --player's side win or loss
    #[arg(long, value_delimiter = ',', value_parser = read_result)]
    result: Vec<Wanted>,
    /// Such as B90..B99, B9 or B
    #[arg(long, value_name = "RANGE", value_delimiter = ',')]
    eco: Vec<Span<Eco>>,
    /// Part of the opening's name, in the tags or by the moves
    #[arg(long, value_name = "WORDS", value_parser = Criterion::opening)]
    opening: Vec<Criterion>,
    /// By the time control: ultrabullet, bullet, blitz, rapid, classical or correspondence
    #[arg(long, value_delimiter = ',', ignore_case = true, hide_possible_values = true, value_parser = choice::<Speed>())]
    speed: Vec<Speed>,
    /// Name~REGEX, or Name=VALUE for the whole value
    #[arg(long, value_name = "TEST", value_parser = Criterion::tag)]
    tag: Vec<Criterion>,
    /// The length in half-moves, such as 20..
    #[arg(long, value_name = "RANGE")]
    plies: Vec<Span<u32>>,
    /// The game reaches this position, by any move order
    #[arg(long, value_parser = Target::from_fen)]
    fen: Vec<Target>,
    /// The game starts with these moves, such as '1.e4 c5'
    #[arg(long, value_parser = read_moves)]
    moves: Vec<(Criterion, Target)>,
    /// At some point just these pieces are left, such as KRPvKR, with either colour first
    #[arg(long, value_name = "PIECES", value_delimiter = ',', value_parser = read_material)]
    material: Vec<Material>,
    /// A pattern holds somewhere in the game, such as '[Qq] & pinned'
    #[arg(long = "where", value_name = "PATTERN", long_help = PATTERN_HELP)]
    patterns: Vec<Pattern>,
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
    #[arg(long, value_name = "P", value_parser = read_probability)]
    sample: Option<f64>,
    /// Draw another sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Keep exactly the chosen games that --sample leaves out
    #[arg(long, requires = "sample")]
    rest: bool,
}

#[derive(Clone, Copy)]
enum Wanted {
    Result(GameResult),
    Win,
    Loss,
}

fn read_result(text: &str) -> Result<Wanted, &'static str> {
    match &*text.to_lowercase() {
        "win" => Ok(Wanted::Win),
        "loss" => Ok(Wanted::Loss),
        "draw" => Ok(Wanted::Result(GameResult::Draw)),
        _ => text
            .parse()
            .map(Wanted::Result)
            .map_err(|_| "a result is 1-0, 0-1, 1/2-1/2, draw, *, win or loss"),
    }
}

fn read_moves(text: &str) -> Result<(Criterion, Target), ValueError> {
    Ok((Criterion::starts_with(text)?, Target::from_moves(text)?))
}

fn read_material(text: &str) -> Result<Material, &'static str> {
    let has_kings = |material: &Material| {
        Color::ALL.into_iter().all(|side| material.count(Piece::new(side, Role::King)) == 1)
    };
    let material = text.parse().ok().filter(has_kings);
    material.ok_or("material is each side's pieces with its king, and a v between: KRPvKR")
}

fn read_numbers(text: &str) -> Result<Span<u32>, ValueError> {
    let span: Span<u32> = text.parse()?;
    let names_zero = [span.first(), span.last()].contains(&Some(0));
    if names_zero { Err(ValueError::Malformed("games are numbered from 1")) } else { Ok(span) }
}

fn read_probability(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let probability = number.parse().ok().map(|number: f64| number / whole);
    probability.filter(|it| (0.0..=1.0).contains(it)).ok_or("a probability lies between 0 and 1")
}

impl Criteria {
    pub(in crate::cli) fn filter(&self) -> io::Result<Filter> {
        let players = || self.player.iter().chain(&self.white).chain(&self.black);
        let mut results = Vec::new();
        for wanted in &self.result {
            match wanted {
                Wanted::Result(result) => results.push(Criterion::result(*result)),
                _ if players().next().is_none() => {
                    return Err(io::Error::other(
                        "--result win and loss need --player to say whose",
                    ));
                }
                Wanted::Win => results.extend(players().map(|name| Criterion::won_by(name))),
                Wanted::Loss => results.extend(players().map(|name| Criterion::lost_by(name))),
            }
        }
        let filter = Filter::default()
            .require_any(self.player.iter().map(|name| Criterion::player(name)))
            .require_any(self.white.iter().map(|name| Criterion::player_as(Color::White, name)))
            .require_any(self.black.iter().map(|name| Criterion::player_as(Color::Black, name)))
            .require_any(self.elo.iter().copied().map(Criterion::ratings))
            .require_any(self.date.iter().copied().map(Criterion::date))
            .require_any(results)
            .require_any(self.speed.iter().copied().map(Criterion::speed))
            .require_any(self.eco.iter().copied().map(Criterion::eco))
            .require_any(self.plies.iter().copied().map(Criterion::plies))
            .require_any(self.fen.iter().copied().map(Criterion::reaches))
            .require_any(self.moves.iter().map(|(criterion, _)| criterion.clone()))
            .require_any(self.material.iter().copied().map(Criterion::material))
            .require_any(self.pattern().map(Criterion::pattern))
            .require_any(self.ending.iter().copied().map(Criterion::ending))
            .require_any(self.opening.iter().cloned())
            .require_any(self.with_clocks.then(Criterion::has_clocks));
        let filter = self.tag.iter().cloned().fold(filter, Filter::require);
        // With nothing else to invert, --invert means the sample.
        let inverts_sample = self.invert && self.sample.is_some() && !filter.has_criteria();
        let filter = if self.invert && !inverts_sample { filter.inverted() } else { filter };
        Ok(match self.sample {
            Some(share) if self.rest != inverts_sample => filter.rest_of_sample(share, self.seed),
            Some(share) => filter.sample(share, self.seed),
            None => filter,
        })
    }

    /// Whether --invert might be taken for the rest of a sample, if there are criteria to invert.
    pub(super) fn samples_inverse(&self) -> bool {
        self.invert && self.sample.is_some() && !self.rest
    }

    /// What any of the --where flags matches.
    pub(in crate::cli) fn pattern(&self) -> Option<Pattern> {
        self.patterns.iter().cloned().reduce(Pattern::or)
    }

    /// The positions of --fen.
    pub(in crate::cli) fn positions(&self) -> &[Target] {
        &self.fen
    }

    /// Takes `--fen` or else `--moves` out of the flags, as a position to explore.
    pub(super) fn take_root(&mut self) -> io::Result<Target> {
        let fens = self.positions().len();
        if fens > 1 || (fens == 0 && self.moves.len() > 1) {
            return Err(io::Error::other("a tree has one root: give one --moves or one --fen"));
        }
        Ok(self.fen.pop().or_else(|| Some(self.moves.pop()?.1)).unwrap_or_default())
    }
}

impl Filters {
    pub(super) fn filter(&self) -> io::Result<Filter> {
        self.criteria.filter()
    }

    /// The names from whose side games are scored and shown: the first of these flags to be given.
    pub(super) fn point_of_view(&self) -> &[String] {
        let Criteria { player, white, black, invert, .. } = &self.criteria;
        let names = [player, white, black].into_iter().find(|names| !names.is_empty());
        names.filter(|_| !invert).map_or(&[], |names| names)
    }

    pub(super) fn side_in(&self, game: &RawGame<'_>) -> Option<Color> {
        side_of(game, self.point_of_view())
    }
}
