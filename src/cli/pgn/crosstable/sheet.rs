//! A crosstable's cells, for a terminal or a page.

use std::collections::BTreeSet;

use tabiya::analysis::{Crosstable, Encounter, Standing, System};

/// With more, most cells of a column for each round would be empty.
const MOST_ROUNDS: usize = 30;
/// A round may be a short match.
const MOST_GAMES_IN_ROUND: usize = 4;

pub(super) struct Sheet<'a> {
    pub(super) title: &'a str,
    pub(super) details: String,
    /// As [`Columns`](crate::cli::columns::Columns) takes them.
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

/// What the columns of results stand for.
enum Layout {
    Opponents,
    Rounds(Vec<u32>),
    /// Each player's first game, second game and so on.
    Games,
}

impl<'a> Sheet<'a> {
    /// `name` fits a player's name to its cell.
    pub(super) fn of(table: &Crosstable<'a>, name: fn(&str) -> String) -> Sheet<'a> {
        let (layout, standings) = (Layout::of(table), &table.standings);
        let mut headings = [">No", "Player", ">Elo", ">Points", ">Buchholz", ">SB", ">Perf"]
            .map(String::from)
            .to_vec();
        match &layout {
            Layout::Opponents => headings.extend((1..=standings.len()).map(|it| format!(">{it}"))),
            Layout::Rounds(rounds) => headings.extend(rounds.iter().map(|it| format!(">R{it}"))),
            Layout::Games => {
                let most = standings.iter().map(|it| it.encounters.len()).max().unwrap_or(0);
                headings.extend((1..=most).map(|it| format!(">G{it}")));
            }
        }
        let row = |(place, standing): (usize, &Standing<'_>)| {
            let mut cells = vec![
                (place + 1).to_string(),
                name(standing.name),
                standing.rating.map(|it| it.to_string()).unwrap_or_default(),
                decimal(standing.points, 1),
                decimal(standing.buchholz, 1),
                decimal(standing.sonneborn_berger, 2),
                standing
                    .record
                    .performance()
                    .map(|it| (it.round() as i64).to_string())
                    .unwrap_or_default(),
            ];
            cells.extend(layout.results(&standing.encounters, place, standings.len()));
            cells
        };
        let dates = table.dates.map(|(first, last)| {
            if first == last { first.to_string() } else { format!("{first} to {last}") }
        });
        let system = match (table.system == System::Swiss, table.is_system_guessed) {
            (true, false) => "Swiss",
            (true, true) => "not all have met, so ranked as Swiss",
            (false, false) => "round robin",
            (false, true) => "ranked as an unfinished round robin",
        };
        let details: Vec<_> =
            [table.site, dates.as_deref(), Some(system)].into_iter().flatten().collect();
        Sheet {
            title: if table.event.is_empty() { "Unknown event" } else { table.event },
            details: details.join(", "),
            headings,
            rows: standings.iter().enumerate().map(row).collect(),
        }
    }
}

/// Exact for halves and quarters, and much quicker than formatting a float.
fn decimal(number: f64, places: u32) -> String {
    let (unit, width) = (10_u64.pow(places), places as usize);
    let scaled = (number * unit as f64) as u64;
    format!("{}.{:0width$}", scaled / unit, scaled % unit)
}

impl Layout {
    fn of(table: &Crosstable<'_>) -> Layout {
        if table.system == System::RoundRobin {
            return Layout::Opponents;
        }
        let of_each = || table.standings.iter().map(|it| &it.encounters);
        let rounds: Option<BTreeSet<_>> = of_each().flatten().map(|it| it.round).collect();
        let mut matches = of_each().flat_map(|games| games.chunk_by(|a, b| a.round == b.round));
        match rounds.filter(|it| it.len() <= MOST_ROUNDS) {
            Some(rounds) if matches.all(|it| it.len() <= MOST_GAMES_IN_ROUND) => {
                Layout::Rounds(Vec::from_iter(rounds))
            }
            _ => Layout::Games,
        }
    }

    fn results(&self, games: &[Encounter], place: usize, players: usize) -> Vec<String> {
        match self {
            Layout::Opponents => {
                let mut cells = vec![String::new(); players];
                for game in games {
                    if let Some(opponent) = game.opponent {
                        cells[opponent].push(game.score());
                    }
                }
                cells[place] = "×".to_owned();
                cells
            }
            Layout::Rounds(rounds) => {
                let in_round = |&round: &u32| {
                    let played = games.iter().filter(|game| game.round == Some(round));
                    played.map(Encounter::to_string).collect::<Vec<_>>().join(" ")
                };
                rounds.iter().map(in_round).collect()
            }
            Layout::Games => games.iter().map(Encounter::to_string).collect(),
        }
    }
}
