//! The values of each column.

use std::{borrow::Cow, time::Duration};

use super::{
    Column, Per, Strings, Value,
    batch::EPOCH,
    line::Line,
    source::{Notation, OfGame, OfMove, OfPosition, Source},
};
use crate::{
    Color, Position, Role,
    analysis::{Date, Ending, Rating, Speed, TimeControl, facts},
    pgn::{Eval, Node, Ply, RawGame},
    rules::coordinates,
};

/// Adds the rows of one game to a column.
pub(super) fn append(column: &mut Column, source: &Source, line: &Line<'_>, per: Per, number: i64) {
    match (source, per) {
        (Source::Game(fact), Per::Game) => push_game(column, fact, line, number),
        (Source::Game(fact), Per::Move) => {
            let mut once = column.without_rows();
            push_game(&mut once, fact, line, number);
            column.push_copies(&once, line.plies.len());
        }
        (Source::After(_), Per::Game) if line.game.is_diagram() => column.push(Value::Null),
        (Source::After(fact), Per::Game) => push_position(column, *fact, &line.end),
        (Source::After(fact), Per::Move) => {
            line.for_each_ply(|_, _, after| push_position(column, *fact, after));
        }
        (Source::Before(fact), _) => {
            line.for_each_ply(|before, _, _| push_position(column, *fact, before));
        }
        (Source::Move(fact), _) => push_moves(column, *fact, line),
    }
}

/// The game has been replayed, so only the facts of a diagram can fail, and those are unknown.
fn push_game(column: &mut Column, fact: &OfGame, line: &Line<'_>, number: i64) {
    let game = line.game;
    let mut text = |text: Option<Cow<'_, str>>| column.push(Value::text(text.as_deref()));
    let value = match fact {
        OfGame::Tag(name) => return text(game.tag(name)),
        OfGame::Eco => return text(facts::eco(game).unwrap_or_default()),
        OfGame::Opening => return text(facts::opening_name(game).unwrap_or_default()),
        OfGame::Tags => return column.push_pairs(&distinct_tags(game)),
        OfGame::Moves(notation) => {
            return column.push_strings(|list| {
                line.for_each_ply(|before, ply, _| push_ply(list, *notation, before, ply, line));
            });
        }
        OfGame::Number => Value::Integer(number),
        OfGame::NumericTag(name) => Value::integer(
            game.tag(name).and_then(|it| it.trim().trim_end_matches('?').parse::<i64>().ok()),
        ),
        OfGame::Rating(side) => Value::integer(Rating::of(game, *side).map(Rating::points)),
        OfGame::Result => Value::Text(game.result().as_str()),
        OfGame::Speed => Value::text(Speed::of(game).map(Speed::name)),
        OfGame::Ending => Value::text(Ending::of(game).unwrap_or_default().map(Ending::name)),
        OfGame::Plies => Value::integer(Some(line.plies.len())),
        OfGame::Year => Value::integer(Date::of(game).map(Date::year)),
        OfGame::Date => Date::of(game).and_then(Date::to_calendar).map_or(Value::Null, |day| {
            Value::Date((day.duration_since(EPOCH).as_hours() / 24) as i32)
        }),
        OfGame::BaseTime => seconds(TimeControl::of(game).map(TimeControl::base)),
        OfGame::Increment => seconds(TimeControl::of(game).map(TimeControl::increment)),
    };
    column.push(value);
}

#[inline(never)]
fn push_position(column: &mut Column, fact: OfPosition, position: &Position) {
    match fact {
        OfPosition::Fen => column.push_strings(|texts| texts.push_display(position)),
        // Every data frame has signed integers of this width, but not all have unsigned ones.
        OfPosition::Hash => column.push(Value::Integer(position.zobrist().0.cast_signed())),
        OfPosition::Packed => column.push(Value::Bytes(&position.pack())),
        OfPosition::Material => {
            let points = |side| -> i64 {
                let count = |role| position.board().pieces(side, role).count() as i64;
                Role::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(|(role, it)| count(role) * it).sum()
            };
            column.push(Value::Integer(points(Color::White) - points(Color::Black)));
        }
    }
}

fn push_moves(column: &mut Column, fact: OfMove, line: &Line<'_>) {
    let indices = 0..line.plies.len();
    let eval = |index: usize| line.readings[index].eval;
    let eval_before = |index: usize| eval(index.checked_sub(1)?);
    let nodes = || line.tree.iter().flat_map(|tree| tree.mainline().map(move |node| &tree[node]));
    let mut by_position = |value: fn(&Position, Ply, &Position) -> Value<'static>| {
        line.for_each_ply(|before, ply, after| column.push(value(before, ply, after)));
    };
    match fact {
        OfMove::Capture => by_position(|before, ply, _| {
            Value::Boolean(ply.to_move().is_some_and(|mv| before.is_capture(mv)))
        }),
        OfMove::Check => by_position(|_, _, after| Value::Boolean(after.is_check())),
        OfMove::LegalMoves => {
            by_position(|before, _, _| Value::integer(Some(before.count_legal_moves())));
        }
        OfMove::Text(notation) => line.for_each_ply(|before, ply, _| {
            column.push_strings(|texts| push_ply(texts, notation, before, ply, line));
        }),
        OfMove::Ply => indices.for_each(|index| column.push(Value::Integer(index as i64 + 1))),
        OfMove::Color => indices
            .for_each(|index| column.push_strings(|texts| texts.push_display(&line.mover(index)))),
        OfMove::Piece => line.plies.iter().for_each(|ply| match ply.to_move() {
            Some(mv) => column.push_strings(|texts| texts.push_display(&mv.role())),
            None => column.push(Value::Null),
        }),
        OfMove::Clock => line.readings.iter().for_each(|it| column.push(seconds(it.clock))),
        OfMove::TimeSpent => {
            let control = TimeControl::of(line.game);
            indices.for_each(|index| column.push(seconds(time_spent(line, control, index))));
        }
        OfMove::Eval => indices.for_each(|index| column.push(pawns(eval(index)))),
        OfMove::Mate => indices.for_each(|index| column.push(mate(eval(index)))),
        OfMove::EvalBefore => indices.for_each(|index| column.push(pawns(eval_before(index)))),
        OfMove::MateBefore => indices.for_each(|index| column.push(mate(eval_before(index)))),
        OfMove::Nags => nodes().map(Node::annotations).for_each(|notes| {
            column.push_strings(|list| notes.nags.iter().for_each(|nag| list.push_display(nag)));
        }),
        OfMove::Comment => nodes().map(|node| node.annotations().prose()).for_each(|prose| {
            column.push(Value::text(Some(&*prose).filter(|prose| !prose.is_empty())));
        }),
    }
}

#[inline(always)]
fn push_ply(texts: &mut Strings, notation: Notation, before: &Position, ply: Ply, line: &Line<'_>) {
    match (notation, ply) {
        (Notation::San, _) => texts.push(&ply.text(before)),
        (Notation::Uci, Ply::Null) => texts.push("0000"),
        (Notation::Uci, Ply::Move(mv)) => {
            let uci = before.uci(mv, line.style);
            texts.push(&coordinates(uci.from, uci.to, uci.promotion));
        }
    }
}

#[inline(always)]
fn seconds(time: Option<Duration>) -> Value<'static> {
    Value::float(time.map(|it| (it.as_secs() as f64 * 1e3 + f64::from(it.subsec_millis())) / 1e3))
}

#[inline(always)]
fn pawns(eval: Option<Eval>) -> Value<'static> {
    match eval {
        Some(Eval::Centipawns(lead)) => Value::Float(f64::from(lead) / 100.0),
        _ => Value::Null,
    }
}

#[inline(always)]
fn mate(eval: Option<Eval>) -> Value<'static> {
    match eval {
        Some(Eval::Mate(moves)) => Value::Integer(moves.into()),
        _ => Value::Null,
    }
}

/// Sites differ on whether a side's first move runs the clock, so that move has no time.
fn time_spent(line: &Line<'_>, control: Option<TimeControl>, index: usize) -> Option<Duration> {
    let clock = |index: usize| line.readings[index].clock;
    let (control, before, after) = (control?, clock(index.checked_sub(2)?)?, clock(index)?);
    // A player who goes berserk on Lichess gives up half of the time, and the increment.
    let is_berserk = clock(index % 2) == Some(control.base() / 2);
    let own_moves = index as u32 / 2 + 1;
    let gain = control.gain_at(own_moves)? * u32::from(!is_berserk);
    // Clocks are rounded, so a move that took no time may seem to have gained a second.
    let available = before.checked_add(gain)?;
    (after.saturating_sub(available) <= Duration::from_secs(1))
        .then(|| available.saturating_sub(after))
}

/// Of a repeated name only the last, since DuckDB refuses keys that differ in no more than case.
fn distinct_tags<'a>(game: &RawGame<'a>) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
    let mut pairs: Vec<(Cow<'a, str>, _)> = Vec::with_capacity(24);
    for (name, value) in game.tags() {
        match pairs.iter_mut().find(|(earlier, _)| earlier.eq_ignore_ascii_case(&name)) {
            Some((_, old)) => *old = value,
            None => pairs.push((name, value)),
        }
    }
    pairs
}
