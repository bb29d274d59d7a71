//! The standings of tournaments.

mod repeats;

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::{
    Record,
    record::{Scoresheet, half_points},
};
use crate::{
    ByColor, Color,
    analysis::{
        Date, Rating, Sameness,
        duplicates::Identity,
        facts::{self, forfeit_winners, names::name_key},
        named::named_enum,
    },
    pgn::{GameResult, RawGame, Tags},
    sort,
    variant::Rules,
};

/// Games of one name that are further apart are of another year's event.
const LONGEST_BREAK_MONTHS: u32 = 6;
/// A grid has a column for each player.
const MOST_IN_GRID: usize = 50;

named_enum! {
    /// How the players of an event were paired.
    pub enum System {
        /// All play all. Sonneborn-Berger breaks ties first.
        RoundRobin,
        /// Each meets a few. Buchholz breaks ties first.
        Swiss,
    }
}

/// What one game adds to [`Events`]. Any thread can make it.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// The key of the event, and its name.
    event: (String, String),
    site: Option<String>,
    /// The key of each player, and the name.
    players: ByColor<Option<(String, String)>>,
    game: Board,
}

/// One game of an event.
#[derive(Clone, Copy, Debug)]
struct Board {
    sheet: Scoresheet,
    round: Option<u32>,
    half_points: Option<ByColor<u32>>,
    is_forfeit: bool,
    identity: Identity,
    /// A hash of the main line, if both have moved and it is valid.
    moves: Option<u64>,
    is_invalid: bool,
    is_chosen: bool,
    /// Their places among all names.
    players: ByColor<Option<usize>>,
    site: Option<usize>,
}

impl Pairing {
    /// Reads a game's tags. There is none if they name no player. The moves only show which games
    /// are copies, so an invalid game counts too.
    #[must_use]
    pub fn of(game: &RawGame<'_>) -> Option<Pairing> {
        let keyed = |name: String| (name_key(&name), name);
        let player = |side| game.known_tag(Tags::PLAYERS[side]).map(|it| keyed(it.into()));
        let players =
            ByColor::from_fn(|side| player(side).filter(|it| !["bye", "-"].contains(&&*it.0)));
        let event = ["Event", "Section"].map(|tag| game.known_tag(tag)).into_iter().flatten();
        let mut event = event.collect::<Vec<_>>().join(", ");
        let variant = match game.rules() {
            Ok(rules) => (rules != Rules::Standard).then(|| rules.to_string()),
            Err(_) => game.known_tag("Variant").map(Into::into),
        };
        if let Some(variant) = variant {
            event = format!("{event} ({variant})").trim_start().to_owned();
        }
        let moves = Sameness::Moves.fingerprint(game).ok();
        let round = facts::round(game).and_then(|it| {
            it.split(|it: char| !it.is_ascii_digit()).find(|it| !it.is_empty())?.parse().ok()
        });
        let (sheet, forfeit) = (Scoresheet::of(game), forfeit_winners(game));
        let half_points = match forfeit {
            Some(has_won) => Some(has_won.map(|it| 2 * u32::from(it))),
            None if sheet.result == GameResult::Unknown => None,
            None => Some(ByColor::from_fn(|side| half_points(sheet.result, side).unwrap_or(0))),
        };
        let is_forfeit = forfeit.is_some();
        Color::ALL.iter().any(|&side| players[side].is_some()).then(|| Pairing {
            event: keyed(event),
            site: game.known_tag("Site").filter(|it| !it.contains("://")).map(Into::into),
            players,
            game: Board {
                sheet,
                round,
                half_points,
                is_forfeit,
                identity: Identity::in_event(game),
                moves: moves.filter(|_| sheet.was_played).map(|it| it as u64),
                is_invalid: moves.is_none(),
                is_chosen: true,
                players: ByColor::default(),
                site: None,
            },
        })
    }

    /// Whether the game asks for its event's table, as it does by default. Otherwise it only counts
    /// toward one that another game asks for.
    #[must_use]
    pub fn chosen(mut self, is_chosen: bool) -> Pairing {
        self.game.is_chosen = is_chosen;
        self
    }
}

/// Gathers games into a [`Crosstable`] for each event.
///
/// An event is the games with one `Event`, `Section` and variant, up to a break of half a year. The
/// copies of a game count once, and a player under several spellings has one row.
///
/// ```
/// use tabiya::{analysis::{Events, Pairing}, pgn::Reader};
///
/// let text = "[White \"Ada\"] [Black \"Tobin\"] 0-1\n\n[White \"Tobin\"] [Black \"Ada\"] 1/2-1/2";
/// let (mut games, mut events) = (Reader::new(text.as_bytes()), Events::default());
/// while let Some(game) = games.next_game()? {
///     if let Some(pairing) = Pairing::of(&game) {
///         events.add(pairing);
///     }
/// }
/// let winner = &events.crosstables(None).next().unwrap().standings[0];
/// assert_eq!((winner.name, winner.points, winner.sonneborn_berger), ("Tobin", 1.5, 0.75));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Events {
    events: Names,
    players: Names,
    /// A hash for each of the `players`.
    surnames: Vec<u64>,
    sites: Names,
    /// The games of each of the `events`.
    games: Vec<Vec<Board>>,
}

/// The first spelling of each name.
#[derive(Clone, Debug, Default)]
struct Names {
    spellings: Vec<String>,
    places: HashMap<String, usize>,
}

impl Names {
    fn place_for(&mut self, (key, name): (String, String)) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.spellings.push(name);
            self.spellings.len() - 1
        })
    }
}

/// The standings of one event.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crosstable<'a> {
    /// The event's name, which is empty if it is unknown, and in brackets any variant.
    pub event: &'a str,
    /// Where it was held, if that is one place.
    pub site: Option<&'a str>,
    /// The dates of its first and its last game.
    pub dates: Option<(Date, Date)>,
    /// How it was paired.
    pub system: System,
    /// Whether the games leave that open, as after a few rounds among a few players.
    pub is_system_guessed: bool,
    /// The copies of games, which were left out.
    pub copies: usize,
    /// The invalid games, which count by their tags.
    pub invalid_games: usize,
    /// The spellings that were taken for one player's, with that of the standings first.
    pub united_names: Vec<Vec<&'a str>>,
    /// The spellings that may be another row's player, but fit more than one.
    pub unclear_names: Vec<&'a str>,
    /// The players by points, then by the two tie-breaks, their wins and their names.
    pub standings: Vec<Standing<'a>>,
}

/// One player's row of a [`Crosstable`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing<'a> {
    /// The player.
    pub name: &'a str,
    /// The first rating that the games give.
    pub rating: Option<Rating>,
    /// One for a win, also by forfeit or as a bye, and a half for a draw.
    pub points: f64,
    /// The sum of the opponents' points, once for each finished game.
    pub buchholz: f64,
    /// The same, each times what was scored in that game.
    pub sonneborn_berger: f64,
    /// The games that were played, which give the performance.
    pub record: Record,
    /// All the pairings, by round or else by date.
    pub encounters: Vec<Encounter>,
}

/// One pairing of a [`Standing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encounter {
    /// The first number in the `Round` tag.
    pub round: Option<u32>,
    /// The opponent's place in the standings, from 0. A bye has none.
    pub opponent: Option<usize>,
    /// The player's side.
    pub side: Color,
    /// What the player scored, in half points, if the game is finished.
    pub half_points: Option<u32>,
    /// Whether the result says that the game was not played.
    pub is_forfeit: bool,
}

impl Encounter {
    /// `1`, `½` or `0`; for a forfeit `+` or `-`; and `*` without a result.
    #[must_use]
    pub fn score(&self) -> char {
        let signs = if self.is_forfeit { ['-', '=', '+'] } else { ['0', '½', '1'] };
        self.half_points.map_or('*', |it| signs[it as usize])
    }
}

/// The opponent's place from 1, the player's colour and the score, such as `12w½`. A bye has
/// `-` for the place.
impl std::fmt::Display for Encounter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let side = ['w', 'b'][self.side.index()];
        match self.opponent {
            Some(place) => write!(f, "{}{side}{}", place + 1, self.score()),
            None => write!(f, "-{side}{}", self.score()),
        }
    }
}

impl Events {
    /// Adds a game.
    pub fn add(&mut self, Pairing { event, site, players, mut game }: Pairing) {
        game.players = players.map(|name| name.map(|it| self.players.place_for(it)));
        let new_players = &self.players.spellings[self.surnames.len()..];
        self.surnames.extend(new_players.iter().map(|name| repeats::surname(name)));
        game.site = site.map(|site| self.sites.place_for((site.clone(), site)));
        let event = self.events.place_for(event);
        self.games.resize_with(self.events.spellings.len(), Vec::new);
        self.games[event].push(game);
    }

    /// The events, in the order in which their names came. Without a `system`, an event is a round
    /// robin if it has rounds enough for all to meet. One of more than 50 players never is.
    pub fn crosstables(&self, system: Option<System>) -> impl Iterator<Item = Crosstable<'_>> {
        self.events.spellings.iter().zip(&self.games).flat_map(move |(event, games)| {
            let chosen = editions(games).into_iter().filter(|it| it.iter().any(|it| it.is_chosen));
            chosen.map(move |games| self.crosstable(event, games, system))
        })
    }

    fn crosstable<'a>(
        &'a self,
        event: &'a str,
        mut games: Vec<Board>,
        system: Option<System>,
    ) -> Crosstable<'a> {
        let names = &self.players.spellings;
        let namesakes = repeats::unite_names(&mut games, names, &self.surnames);
        let spelt = |places: &Vec<usize>| places.iter().map(|&it| &*names[it]).collect();
        let copies = repeats::drop_copies(&mut games);
        let dates = || games.iter().filter_map(|game| game.sheet.date);
        let dates = dates().min().zip(dates().max());
        let site = games[0].site.filter(|_| games.iter().all(|game| game.site == games[0].site));
        if games.iter().all(|game| game.round.is_some()) {
            sort::by_key(&mut games, |game| game.round);
        }
        let mut standings = self.standings(&games);
        let is_system_guessed =
            system.is_none() && standings.len() <= MOST_IN_GRID && !have_all_met(&standings);
        let system = match system {
            _ if standings.len() > MOST_IN_GRID => System::Swiss,
            Some(system) => system,
            None => likely_system(&standings),
        };
        rank(&mut standings, system);
        Crosstable {
            event,
            site: site.map(|it| &*self.sites.spellings[it]),
            dates,
            system,
            is_system_guessed,
            copies,
            invalid_games: games.iter().filter(|game| game.is_invalid).count(),
            united_names: namesakes.united.iter().map(spelt).collect(),
            unclear_names: spelt(&namesakes.unclear),
            standings,
        }
    }

    /// In the order in which the players appear.
    fn standings(&self, games: &[Board]) -> Vec<Standing<'_>> {
        let (mut standings, mut places) = (Vec::new(), HashMap::new());
        for &Board { sheet, round, half_points, is_forfeit, players, .. } in games {
            let mut place_for = |player: usize| {
                *places.entry(player).or_insert_with(|| {
                    standings.push(Standing {
                        name: &self.players.spellings[player],
                        rating: None,
                        points: 0.0,
                        buchholz: 0.0,
                        sonneborn_berger: 0.0,
                        record: Record::default(),
                        encounters: Vec::new(),
                    });
                    standings.len() - 1
                })
            };
            let seats = players.map(|player| player.map(&mut place_for));
            for side in Color::ALL {
                let Some(standing) = seats[side].map(|place| &mut standings[place]) else {
                    continue;
                };
                let (opponent, half_points) = (seats[!side], half_points.map(|it| it[side]));
                standing.rating = standing.rating.or(sheet.ratings[side]);
                standing.points += f64::from(half_points.unwrap_or(0)) / 2.0;
                standing.encounters.push(Encounter {
                    round,
                    opponent,
                    side,
                    half_points,
                    is_forfeit,
                });
                if opponent.is_some() && !is_forfeit {
                    standing.record.count(&sheet, side);
                }
            }
        }
        let points: Vec<f64> = standings.iter().map(|it| it.points).collect();
        for standing in &mut standings {
            let finished =
                standing.encounters.iter().filter_map(|it| it.opponent.zip(it.half_points));
            for (opponent, half_points) in finished {
                standing.buchholz += points[opponent];
                standing.sonneborn_berger += points[opponent] * f64::from(half_points) / 2.0;
            }
        }
        standings
    }
}

/// Parts the games of one name at each long break. Those without a date go with the first part.
fn editions(games: &[Board]) -> Vec<Vec<Board>> {
    let mut games: Vec<_> = games.iter().collect();
    sort::by_key(&mut games, |game| game.sheet.date.map(|date| date.bounds().0));
    let month = |day: u32| day / 10_000 * 12 + day / 100 % 100;
    let (mut editions, mut latest) = (vec![Vec::new()], None::<(u32, u32)>);
    for game in games {
        if let Some((first, last)) = game.sheet.date.map(Date::bounds) {
            // A game that has only a year goes with any of that year.
            let (start, end) = latest.unwrap_or((first, last));
            if first > end && month(first) > month(start) + LONGEST_BREAK_MONTHS {
                editions.push(Vec::new());
            }
            latest = Some((first, last.max(end)));
        }
        if let Some(edition) = editions.last_mut() {
            edition.push(*game);
        }
    }
    editions
}

fn have_all_met(standings: &[Standing<'_>]) -> bool {
    standings.iter().enumerate().all(|(place, standing)| {
        let has_met = |other| standing.encounters.iter().any(|it| it.opponent == Some(other));
        (0..place).all(has_met)
    })
}

/// A file may have only some of the rounds, so their numbers count too.
fn likely_system(standings: &[Standing<'_>]) -> System {
    let rounds = |it: &Standing<'_>| {
        let last = it.encounters.iter().filter_map(|it| it.round).max();
        it.encounters.len().max(last.unwrap_or(0) as usize)
    };
    let has_rounds_enough = standings.iter().any(|it| rounds(it) + 1 >= standings.len());
    if has_rounds_enough { System::RoundRobin } else { System::Swiss }
}

fn rank(standings: &mut Vec<Standing<'_>>, system: System) {
    let mut ranked: Vec<_> = standings.drain(..).enumerate().collect();
    sort::by_key(&mut ranked, |(_, it)| {
        let mut tie_breaks = [it.buchholz, it.sonneborn_berger].map(f64::to_bits);
        if system == System::RoundRobin {
            tie_breaks.reverse();
        }
        // The bits of numbers that are not negative are in their order.
        (Reverse((it.points.to_bits(), tie_breaks, it.record.wins)), it.name)
    });
    let mut places = vec![0; ranked.len()];
    ranked.iter().enumerate().for_each(|(place, &(old, _))| places[old] = place);
    standings.extend(ranked.into_iter().map(|(_, standing)| standing));
    for encounter in standings.iter_mut().flat_map(|it| &mut it.encounters) {
        encounter.opponent = encounter.opponent.map(|old| places[old]);
    }
}
