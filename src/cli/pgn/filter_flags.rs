//! The flags by which every PGN command chooses its games.

use std::io;

use crate::{
    Color,
    analysis::{
        Criterion, Date, Eco, Ending, Filter, Material, Span, Speed, Target, ValueError, side_of,
    },
    pgn::{GameResult, RawGame},
};

#[derive(Clone, clap::Args)]
#[command(
    next_help_heading = "Choosing games (all flags must hold; a repeated flag, other than --tag, means \"or\")"
)]
pub(super) struct Filters {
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
    #[arg(long, value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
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
    #[arg(long, value_name = "PIECES", value_delimiter = ',')]
    material: Vec<Material>,
    /// checkmate, stalemate, insufficient-material, repetition, fifty-moves, timeout or resignation
    #[arg(long, value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    ending: Vec<Ending>,
    /// Choose the games that the flags above reject
    #[arg(long)]
    invert: bool,
    /// Keep each chosen game with this probability, such as 0.01 or 1%
    #[arg(long, value_name = "P", value_parser = read_probability)]
    sample: Option<f64>,
    /// Draw another sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Stop after so many chosen games
    #[arg(long, value_name = "N")]
    pub(super) limit: Option<u64>,
    /// Only print how many games are chosen
    #[arg(long)]
    pub(super) count: bool,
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

fn read_probability(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let probability = number.parse().ok().map(|number: f64| number / whole);
    probability.filter(|it| (0.0..=1.0).contains(it)).ok_or("a probability lies between 0 and 1")
}

impl Filters {
    pub(super) fn filter(&self) -> io::Result<Filter> {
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
            .require(self.player.iter().map(|name| Criterion::player(name)))
            .require(self.white.iter().map(|name| Criterion::player_as(Color::White, name)))
            .require(self.black.iter().map(|name| Criterion::player_as(Color::Black, name)))
            .require(self.elo.iter().copied().map(Criterion::ratings))
            .require(self.date.iter().copied().map(Criterion::date))
            .require(results)
            .require(self.speed.iter().copied().map(Criterion::speed))
            .require(self.eco.iter().copied().map(Criterion::eco))
            .require(self.plies.iter().copied().map(Criterion::plies))
            .require(self.fen.iter().copied().map(Criterion::reaches))
            .require(self.moves.iter().map(|(criterion, _)| criterion.clone()))
            .require(self.material.iter().copied().map(Criterion::material))
            .require(self.ending.iter().copied().map(Criterion::ending))
            .require(self.opening.iter().cloned())
            .inverted(self.invert);
        let filter = self.tag.iter().fold(filter, |filter, test| filter.require([test.clone()]));
        Ok(self.sample.into_iter().fold(filter, |filter, share| filter.sample(share, self.seed)))
    }

    /// The names from whose side games are scored and shown: the first of these flags to be given.
    pub(super) fn point_of_view(&self) -> &[String] {
        let names = [&self.player, &self.white, &self.black].into_iter().find(|it| !it.is_empty());
        names.filter(|_| !self.invert).map_or(&[], |names| names)
    }

    pub(super) fn side_in(&self, game: &RawGame<'_>) -> Option<Color> {
        side_of(game, self.point_of_view())
    }

    /// Takes `--fen` or else `--moves` out of the flags, as a position to explore.
    pub(super) fn take_root(&mut self) -> io::Result<Target> {
        if self.fen.len() > 1 || (self.fen.is_empty() && self.moves.len() > 1) {
            return Err(io::Error::other("a tree has one root: give one --moves or one --fen"));
        }
        Ok(self.fen.pop().or_else(|| Some(self.moves.pop()?.1)).unwrap_or_default())
    }
}
