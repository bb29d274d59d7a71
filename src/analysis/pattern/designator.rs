//! Men and squares as the Chess Query Language writes them: `Pd4`, `[RQ]a-h7`, `[c1-8,e1-8]`.

use nom::{
    Parser,
    branch::alt,
    bytes::complete::is_a,
    character::complete::{char, multispace0, one_of},
    combinator::{not, opt, peek, recognize},
    multi::separated_list1,
    sequence::{delimited, preceded, terminated},
};

use super::{
    error::{Parsed, fault},
    tree::Set,
};
use crate::{Bitboard, Color, Piece, Role, Square};

const MEN: &str = "KQRBNPkqrbnpAa_";
const FILES: &str = "abcdefgh";
const RANKS: &str = "12345678";

/// Men, squares, or men on squares.
pub(super) fn designator(input: &str) -> Parsed<'_, Set> {
    let (rest, men) = opt(men).parse(input)?;
    let Some(men) = men else { return squares.map(Set::Squares).parse(input) };
    Ok(match opt(squares).parse(rest)? {
        (rest, Some(squares)) => (rest, men.intersection(Set::Squares(squares))),
        (rest, None) => (rest, men),
    })
}

fn men(input: &str) -> Parsed<'_, Set> {
    let one = preceded(not(start_of_range), recognize(one_of(MEN)));
    let (rest, letters) = alt((one, delimited(char('['), is_a(MEN), char(']')))).parse(input)?;
    let men_of_role = |role| {
        let is_named = |color| letters.contains(Piece::new(color, role).char());
        let color = match Color::ALL.map(is_named) {
            [true, true] => None,
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            [false, false] => return None,
        };
        Some(Set::Men(color, Some(role)))
    };
    let others = [
        ('A', Set::Men(Some(Color::White), None)),
        ('a', Set::Men(Some(Color::Black), None)),
        ('_', Set::Empty),
    ];
    let others = others.into_iter().filter(|it| letters.contains(it.0)).map(|it| it.1);
    let sets = Role::ALL.into_iter().filter_map(men_of_role).chain(others);
    Ok((rest, sets.reduce(Set::union).unwrap_or(Set::Squares(Bitboard::EMPTY))))
}

/// `a` and `b` are men too, but not before a digit or a dash.
fn start_of_range(input: &str) -> Parsed<'_, char> {
    peek(terminated(one_of(FILES), one_of("0123456789-"))).parse(input)
}

fn squares(input: &str) -> Parsed<'_, Bitboard> {
    let Ok((list, _)) = char::<_, ()>('[')(input) else { return range(input) };
    let ranges = separated_list1(char(','), delimited(multispace0, range, multispace0));
    let (rest, Some(ranges)) = opt(ranges).parse(list)? else {
        return Err(fault(list, "expected men, as in [RQ], or squares, as in [c4,e1-8]"));
    };
    match (rest.strip_prefix(']'), rest.strip_prefix(',')) {
        (Some(rest), _) => Ok((rest, ranges.into_iter().flatten().collect())),
        (_, Some(rest)) => Err(fault(rest, "expected squares, such as c4 or e1-8")),
        _ => Err(fault(rest, "expected `,` or `]`")),
    }
}

fn range(input: &str) -> Parsed<'_, Bitboard> {
    start_of_range(input)?;
    let (rest, files) = span(input, FILES, "a file from a to h")?;
    let (rest, ranks) = span(rest, RANKS, "a rank from 1 to 8")?;
    let is_inside = |square: &Square| {
        files.contains(square.file().char()) && ranks.contains(square.rank().char())
    };
    Ok((rest, Square::ALL.into_iter().filter(is_inside).collect()))
}

/// One of `names`, or two with a dash between. Returns all that it takes in.
fn span<'a>(input: &'a str, names: &'static str, expected: &str) -> Parsed<'a, &'static str> {
    let name = |input: &'a str| {
        let place = input.chars().next().and_then(|name| names.find(name));
        place
            .map(|at| (&input[1..], at))
            .ok_or_else(|| fault(input, format!("expected {expected}")))
    };
    let (rest, (first, last)) = (name, opt(preceded(char('-'), name))).parse(input)?;
    match last.unwrap_or(first) {
        last if last < first => Err(fault(input, "expected the lower end of the range first")),
        last => Ok((rest, &names[first..=last])),
    }
}
