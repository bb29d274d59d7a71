//! The games and the players that an event has twice.

use hashbrown::HashMap;

use super::Board;
use crate::{
    Color,
    analysis::{duplicates::Name, facts::player_name::PlayerName},
    sort,
};

/// So many games of two players, or players of one surname, are compared. This keeps the time linear.
const MOST_RIVALS: usize = 50;

/// Drops the copies of games, and returns how many there were.
pub(super) fn drop_copies(games: &mut Vec<Board>) -> usize {
    let mut order: Vec<_> = (0..games.len()).collect();
    let players = |game: &Board| Color::ALL.map(|side| game.players[side]);
    sort::by_key(&mut order, |&it| {
        let game = &games[it];
        (players(game), game.moves.is_none(), game.moves, game.round, game.half_points.is_none())
    });
    let (mut is_copy, mut kept) = (vec![false; games.len()], Vec::<usize>::new());
    for place in order {
        let game = games[place];
        let rivals = kept.iter().rev().take(MOST_RIVALS).copied();
        let mut rivals = rivals.take_while(|&it| players(&games[it]) == players(&game));
        match rivals.find(|&it| game.is_copy_of(&games[it])) {
            Some(first) => {
                let fuller = if games[first].half_points.is_some() { games[first] } else { game };
                (games[first], is_copy[place]) = (fuller, true);
            }
            None => kept.push(place),
        }
    }
    let (all, mut marks) = (games.len(), is_copy.into_iter());
    games.retain(|_| marks.next() == Some(false));
    all - games.len()
}

impl Board {
    /// Where the moves of one are missing or faulty, only the round can show it.
    fn is_copy_of(&self, other: &Board) -> bool {
        let is_same_round = self.round.is_some() && self.round == other.round;
        self.moves.zip(other.moves).map_or(is_same_round, |(a, b)| a == b)
            && self.identity.fits(&other.identity)
    }
}

/// The spellings in an event that may be of one player, as places among all names.
#[derive(Default)]
pub(super) struct Namesakes {
    /// Those of one player each, the fullest first.
    pub(super) united: Vec<Vec<usize>>,
    /// Those that fit several players.
    pub(super) unclear: Vec<usize>,
}

/// The surname of a player's opponent in each round, and the namesakes that the player has met.
type Schedule = (HashMap<u32, Option<u64>>, Vec<usize>);

pub(super) fn surname(name: &str) -> u64 {
    Name::of(name).surname
}

/// Gives each player one name. Two spellings are one player's if they fit each other and no third,
/// unless they met or played different games in one round.
pub(super) fn unite_names(games: &mut [Board], names: &[String], surnames: &[u64]) -> Namesakes {
    let seated = games.iter().flat_map(|game| Color::ALL.map(|side| game.players[side]));
    let mut players: Vec<_> = seated.flatten().map(|it| (surnames[it], it)).collect();
    players.sort_unstable();
    players.dedup();
    let families = players.chunk_by(|a, b| a.0 == b.0);
    let families: Vec<_> = families.filter(|it| (2..=MOST_RIVALS).contains(&it.len())).collect();
    let mut schedules: HashMap<usize, Schedule> =
        families.iter().copied().flatten().map(|&(_, it)| (it, Default::default())).collect();
    for (game, side) in games.iter().flat_map(|game| Color::ALL.map(|side| (game, side))) {
        let (Some(player), opponent) = (game.players[side], game.players[!side]) else { continue };
        let Some((rounds, met)) = schedules.get_mut(&player) else { continue };
        rounds.extend(game.round.map(|round| (round, opponent.map(|it| surnames[it]))));
        met.extend(opponent.filter(|it| surnames[*it] == surnames[player] && !met.contains(it)));
    }
    let are_two = |a: usize, b: usize| {
        let ((ours, met), (theirs, _)) = (&schedules[&a], &schedules[&b]);
        met.contains(&b)
            || ours.iter().any(|(round, it)| theirs.get(round).is_some_and(|x| x != it))
    };
    let (mut found, mut new_names) = (Namesakes::default(), HashMap::new());
    for family in families {
        let asked: Vec<_> =
            family.iter().map(|&(_, it)| (it, PlayerName::new(&names[it]))).collect();
        let fitting = |(a, ours): &(usize, PlayerName)| {
            let fits = |(b, theirs): &&(usize, PlayerName)| {
                a == b || ours.fits(&names[*b]) && theirs.fits(&names[*a]) && !are_two(*a, *b)
            };
            asked.iter().filter(fits).map(|it| it.0).collect::<Vec<_>>()
        };
        let groups: Vec<_> = asked.iter().map(fitting).collect();
        for (&(player, _), group) in asked.iter().zip(&groups).filter(|it| it.1.len() > 1) {
            if groups.iter().filter(|&it| it == group).count() < group.len() {
                found.unclear.push(player);
            } else if player == group[0] {
                let mut group = group.clone();
                sort::by_key(&mut group, |&it| std::cmp::Reverse(names[it].len()));
                new_names.extend(group.iter().map(|&it| (it, group[0])));
                found.united.push(group);
            }
        }
    }
    for game in games.iter_mut().filter(|_| !new_names.is_empty()) {
        game.players = game.players.map(|seat| seat.map(|it| *new_names.get(&it).unwrap_or(&it)));
    }
    found
}
