//! The values of each column.

use std::{borrow::Cow, hint::cold_path, time::Duration};

use super::{
    Column, Value,
    column::Strings,
    line::Line,
    moves::Moves,
    source::{Notation, OfGame, OfLine, OfMove, OfPosition, Per, Source},
    time_spent,
    value::EPOCH,
};
use crate::{
    CastlingStyle, Color, Position, Role, Score,
    analysis::{Date, Ending, Phase, Rating, Speed, TimeControl, facts},
    pgn::{Ply, RawGame, replay::memo::Played},
    rules::coordinates,
    text::ShortText,
    variant::{VariantMove, VariantPosition},
};

/// Adds the rows of one game to a column.
pub(super) fn append(column: &mut Column, source: &Source, line: &Line<'_>, per: Per, number: i64) {
    match (source, &line.moves) {
        (Source::Game(fact), _) => push_game(column, fact, line.game, number),
        (Source::Line(OfLine::Start), moves) => column.push_display(moves.unusual_start()),
        (Source::Line(OfLine::Plies), moves) => column.push(Value::integer(Some(moves.len()))),
        (Source::Line(OfLine::Moves(notation)), _) => {
            column.push_list(|list| push_plies(list, line, *notation))
        }
        (Source::Move(fact), _) => push_moves(column, *fact, line),
        (Source::After(fact), Moves::Standard(played, _)) => match per {
            Per::Game => push_position(column, *fact, &played.end),
            Per::Move => push_positions(column, *fact, line, played, 1),
        },
        (Source::Before(fact), Moves::Standard(played, _)) => {
            push_positions(column, *fact, line, played, 0)
        }
        (Source::After(fact), Moves::General(played)) => match per {
            Per::Game => push_general(column, *fact, &played.end),
            Per::Move => played.for_each_ply(|_, _, after| push_general(column, *fact, after)),
        },
        (Source::Before(fact), Moves::General(played)) => {
            played.for_each_ply(|before, _, _| push_general(column, *fact, before));
        }
    }
}

/// A fact that needs the moves is null if they cannot be played, as for a pattern on a variant.
pub(super) fn push_game(column: &mut Column, fact: &OfGame, game: &RawGame<'_>, number: i64) {
    let mut text = |text: Option<Cow<'_, str>>| column.push(Value::text(text.as_deref()));
    let value = match fact {
        OfGame::Tag(name) if name.eq_ignore_ascii_case("Round") => return text(facts::round(game)),
        OfGame::Tag(name) => return text(game.known_tag(name)),
        OfGame::Eco => return text(facts::eco(game).unwrap_or_default()),
        OfGame::Opening => return text(facts::opening_name(game).unwrap_or_default()),
        OfGame::PartialDate => return column.push_display(Date::of(game)),
        OfGame::Tags => return column.push_pairs(&distinct_tags(game)),
        OfGame::Number | OfGame::InputNumber => Value::Integer(number),
        OfGame::NumericTag(name, range) => {
            Value::integer(game.tag(name).and_then(|it| facts::number_within(&it, range.clone())))
        }
        OfGame::Rating(side) => Value::integer(Rating::of(game, *side).map(Rating::points)),
        OfGame::Variant => Value::text(facts::variant::of(game)),
        OfGame::Result => Value::Text(game.result().as_str()),
        OfGame::Speed => Value::text(Speed::of(game).map(Speed::name)),
        OfGame::Ending => Value::text(Ending::of(game).unwrap_or_default().map(Ending::name)),
        OfGame::MatchPly(pattern) => {
            Value::integer(pattern.as_ref().and_then(|it| it.find(game).unwrap_or_default()))
        }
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
pub(super) fn push_position(column: &mut Column, fact: OfPosition, position: &Position) {
    match fact {
        OfPosition::Fen => column.push_display(Some(position)),
        OfPosition::Phase => column.push_display(Some(Phase::of(position))),
        // Every data frame has signed integers of this width, but not all have unsigned ones.
        OfPosition::Hash => column.push(Value::Integer(position.zobrist().0.cast_signed())),
        OfPosition::Packed => column.push(Value::Bytes(&position.pack())),
        OfPosition::Material => {
            column.push(Value::Integer(position.lead_in_pawns(Color::White).into()));
        }
    }
}

/// Adds a row for each ply, starting with the position after `first` plies.
fn push_positions(
    column: &mut Column,
    fact: OfPosition,
    line: &Line<'_>,
    played: &Played<Position>,
    first: usize,
) {
    let (mut position, wanted) = (played.start, first..first + played.plies.len());
    if fact == OfPosition::Packed {
        return column.extend_bytes(&line.packed[wanted]);
    }
    for index in 0..wanted.end {
        if index >= first {
            push_position(column, fact, &position);
        }
        played.plies.get(index).inspect(|ply| ply.play(&mut position));
    }
}

/// The hash, the packing and the worth of the pieces are those of standard chess alone.
fn push_general(column: &mut Column, fact: OfPosition, position: &VariantPosition) {
    match fact {
        OfPosition::Fen => column.push_display(Some(position)),
        _ => column.push(Value::Null),
    }
}

/// A column's value, from a ply and the positions before and after it.
type OfPly<P, M> = fn(&P, M, &P) -> Value<'static>;

fn push_moves(column: &mut Column, fact: OfMove, line: &Line<'_>) {
    let indices = 0..line.moves.len();
    let eval_before = |index: usize| line.readings[index.checked_sub(1)?].eval;
    let mut by_position = |standard: OfPly<Position, Ply>,
                           general: OfPly<VariantPosition, VariantMove>| {
        match &line.moves {
            Moves::Standard(played, _) => {
                played.for_each_ply(|before, ply, after| column.push(standard(before, ply, after)))
            }
            Moves::General(played) => {
                played.for_each_ply(|before, mv, after| column.push(general(before, mv, after)))
            }
        }
    };
    match fact {
        OfMove::Capture => by_position(
            |before, ply, _| Value::Boolean(ply.to_move().is_some_and(|mv| before.is_capture(mv))),
            |before, mv, _| Value::Boolean(before.is_capture(mv)),
        ),
        OfMove::Check => by_position(
            |_, _, after| Value::Boolean(after.is_check()),
            |_, _, after| Value::Boolean(after.is_check()),
        ),
        OfMove::LegalMoves => by_position(
            |before, _, _| Value::integer(Some(before.count_legal_moves())),
            |before, _, _| Value::integer(Some(before.count_legal_moves())),
        ),
        OfMove::Text(notation) => column.extend_texts(|texts| push_plies(texts, line, notation)),
        OfMove::Ply => column.extend(indices.map(|index| Value::Integer(index as i64 + 1))),
        OfMove::Color => {
            indices.for_each(|index| column.push_display(Some(line.moves.mover(index))))
        }
        OfMove::Piece => match &line.moves {
            Moves::Standard(played, _) => played
                .plies
                .iter()
                .for_each(|ply| column.push_display(ply.to_move().map(|mv| mv.role()))),
            Moves::General(played) => {
                played.plies.iter().for_each(|mv| column.push_display(mv.role()))
            }
        },
        OfMove::Clock => column.extend(line.readings.iter().map(|it| seconds(it.clock))),
        OfMove::ClockBefore => {
            time_spent::clocks_before(line).for_each(|it| column.push(seconds(it)))
        }
        OfMove::Rating | OfMove::OpponentRating => {
            let ratings = Color::ALL.map(|side| Rating::of(line.game, side).map(Rating::points));
            let later = usize::from(fact == OfMove::OpponentRating);
            let rating = |index| Value::integer(ratings[line.moves.mover(index + later).index()]);
            column.extend(indices.map(rating));
        }
        OfMove::TimeSpent => time_spent::of_each_ply(line).for_each(|it| column.push(seconds(it))),
        OfMove::Eval => column.extend(line.readings.iter().map(|it| pawns(it.eval))),
        OfMove::Mate => column.extend(line.readings.iter().map(|it| mate(it.eval))),
        OfMove::EvalBefore => indices.for_each(|index| column.push(pawns(eval_before(index)))),
        OfMove::MateBefore => indices.for_each(|index| column.push(mate(eval_before(index)))),
        OfMove::WinChance => {
            indices.for_each(|it| column.push(Value::float(white_chances(line, it))))
        }
        OfMove::WinChanceLoss => {
            indices.for_each(|index| column.push(Value::float(lost_chances(line, index))));
        }
        OfMove::Nags => line.notes.iter().for_each(|notes| {
            column.push_list(|list| notes.nags.iter().for_each(|nag| list.push_display(nag)));
        }),
        OfMove::Comment => line.notes.iter().map(|notes| notes.prose()).for_each(|prose| {
            column.push(Value::text(Some(&*prose).filter(|prose| !prose.is_empty())));
        }),
    }
}

/// Adds each ply in a notation.
fn push_plies(texts: &mut Strings, line: &Line<'_>, notation: Notation) {
    let (played, style) = match &line.moves {
        Moves::Standard(played, style) => (played, *style),
        Moves::General(played) => {
            return played.for_each_ply(|before, mv, _| match notation {
                // A spreadsheet would take `@e4` for a formula.
                Notation::San if let VariantMove::Drop { role: Role::Pawn, .. } = mv => {
                    texts.push_display(&format_args!("P{}", before.san(mv)))
                }
                Notation::San => texts.push_display(&before.san(mv)),
                Notation::Uci => texts.push_display(&before.uci(mv)),
            });
        }
    };
    if notation == Notation::San {
        texts.extend_words(line.sans.iter().copied());
        if line.sans.last().is_some_and(|it| it.ends_with('+')) {
            texts.text.pop();
            texts.text.push(played.end.suffix_of_check().char());
        }
        return;
    }
    // Only castling in Chess960 depends on the position.
    if style == CastlingStyle::Chess960 {
        return played.for_each_ply(|before, ply, _| texts.push(&uci(before, ply, style).to_str()));
    }
    texts.extend_words(played.plies.iter().map(|&ply| uci(&played.start, ply, style)));
}

#[inline(always)]
fn uci(before: &Position, ply: Ply, style: CastlingStyle) -> ShortText {
    match ply {
        Ply::Move(mv) if !mv.is_special() => coordinates(mv.from(), mv.to(), None),
        Ply::Move(mv) => {
            cold_path();
            let uci = before.uci(mv, style);
            coordinates(uci.from, uci.to, uci.promotion)
        }
        Ply::Null => ShortText::default().after_all("0000"),
    }
}

#[inline(always)]
fn seconds(time: Option<Duration>) -> Value<'static> {
    Value::float(time.map(|it| (it.as_secs() as f64 * 1e3 + f64::from(it.subsec_millis())) / 1e3))
}

#[inline(always)]
fn pawns(eval: Option<Score>) -> Value<'static> {
    match eval {
        Some(Score::Centipawns(lead)) => Value::Float(f64::from(lead) / 100.0),
        _ => Value::Null,
    }
}

#[inline(always)]
fn mate(eval: Option<Score>) -> Value<'static> {
    match eval {
        Some(Score::Mate(moves)) => Value::Integer(moves.into()),
        _ => Value::Null,
    }
}

/// White's winning chances after a ply, from 0 to 100. The curve is that of standard chess.
fn white_chances(line: &Line<'_>, index: usize) -> Option<f64> {
    let Moves::Standard(played, _) = &line.moves else { return None };
    let mover_has_won = Score::Mate(if line.moves.mover(index) == Color::White { 1 } else { -1 });
    let is_mate = index + 1 == line.moves.len() && played.end.is_checkmate();
    let score = if is_mate { Score::Mate(0) } else { line.readings[index].eval? };
    Some(if score == Score::Mate(0) { mover_has_won } else { score }.winning_chances())
}

fn lost_chances(line: &Line<'_>, index: usize) -> Option<f64> {
    let white_loss = white_chances(line, index.checked_sub(1)?)? - white_chances(line, index)?;
    Some((if line.moves.mover(index) == Color::White { white_loss } else { -white_loss }).max(0.0))
}

/// DuckDB refuses keys that differ in no more than case. So of a repeated tag the last value has the
/// name, and the others follow as `Name#1`, `Name#2` and so on.
fn distinct_tags<'a>(game: &RawGame<'a>) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
    let mut pairs: Vec<(Cow<'a, str>, Cow<'a, str>)> = Vec::with_capacity(24);
    let mut replaced = Vec::new();
    for (name, value) in game.tags() {
        match pairs.iter().position(|(earlier, _)| earlier.eq_ignore_ascii_case(&name)) {
            Some(place) if pairs[place].1 == value => {}
            Some(place) => replaced.push((place, std::mem::replace(&mut pairs[place].1, value))),
            None => pairs.push((name, value)),
        }
    }
    let mut numbers = vec![0_u32; if replaced.is_empty() { 0 } else { pairs.len() }];
    for (place, value) in replaced {
        let name = loop {
            numbers[place] += 1;
            let name = format!("{}#{}", pairs[place].0, numbers[place]);
            if game.tag(&name).is_none() {
                break name;
            }
        };
        pairs.push((name.into(), value));
    }
    pairs
}
