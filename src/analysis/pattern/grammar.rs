//! The operators and words of a pattern.
//!
//! A parenthesis may hold a set, a number or a test, so all are read by one grammar, and each
//! operator then checks what it was given. Nothing is read twice.

use std::cmp::Ordering::{Equal, Greater, Less};

use nom::{
    Finish, Parser,
    branch::alt,
    bytes::complete::{tag, take_while, take_while1},
    character::complete::digit1,
    combinator::{opt, value, verify},
    sequence::preceded,
};

use super::{
    Pattern,
    designator::designator,
    error::{Fault, Parsed, fault},
    tree::{Comparison, MoveClass, Number, Sequence, Set, Test},
};
use crate::{
    Bitboard, Color,
    text::{excerpt, nearest},
};

const A_SET: &str = "expected a set of squares, such as Pd4, [RQ] or pinned";
const A_NUMBER: &str = "expected a number: an integer, `ply`, or # and a set";
const A_TEST: &str = "expected a test, such as Pd4, check or #P > 4";
const OPERATORS: [&str; 10] =
    ["attacks", "attackedby", "to", "and", "or", "for", "next", "then", "move", "not"];

const WORDS: [(&str, Value); 19] = [
    ("light", Value::Set(Set::Squares(Bitboard::LIGHT))),
    ("dark", Value::Set(Set::Squares(Bitboard::DARK))),
    ("pinned", Value::Set(Set::Pinned)),
    ("passed", Value::Set(Set::Passed)),
    ("isolated", Value::Set(Set::Isolated)),
    ("doubled", Value::Set(Set::Doubled)),
    ("open", Value::Set(Set::OpenFiles)),
    ("ply", Value::Number(Number::Ply)),
    ("wtm", Value::test(Test::Turn(Color::White))),
    ("btm", Value::test(Test::Turn(Color::Black))),
    ("check", Value::test(Test::Check)),
    ("mate", Value::test(Test::Mate)),
    ("stalemate", Value::test(Test::Stalemate)),
    ("last", Value::test(Test::Last)),
    ("capture", Value::test(Test::Plays(MoveClass::Capture))),
    ("castling", Value::test(Test::Plays(MoveClass::Castling))),
    ("enpassant", Value::test(Test::Plays(MoveClass::EnPassant))),
    ("promotion", Value::test(Test::Plays(MoveClass::Promotion))),
    ("underpromotion", Value::test(Test::Plays(MoveClass::Underpromotion))),
];

enum Value {
    Set(Set),
    Number(Number),
    Sequence(Sequence),
}

impl Value {
    const fn test(test: Test) -> Value {
        Value::Sequence(Sequence::Once(test))
    }
}

/// A value, and the text from its start to the end of the pattern and from its end.
struct Operand<'a> {
    value: Value,
    start: &'a str,
    end: &'a str,
}

type Checked<'a, T> = Result<T, nom::Err<Fault<'a>>>;

impl<'a> Operand<'a> {
    fn set(self) -> Checked<'a, Set> {
        match self.value {
            Value::Set(set) => Ok(set),
            _ => Err(fault(self.start, A_SET)),
        }
    }

    fn number(self) -> Checked<'a, Number> {
        match self.value {
            Value::Number(number) => Ok(number),
            _ => Err(fault(self.start, A_NUMBER)),
        }
    }

    fn sequence(self) -> Checked<'a, Sequence> {
        match self.value {
            Value::Set(set) => Ok(Sequence::Once(Test::Any(set))),
            Value::Sequence(sequence) => Ok(sequence),
            Value::Number(_) => Err(fault(self.end, "expected a comparison: == != < <= > >=")),
        }
    }

    fn test(self) -> Checked<'a, Test> {
        let start = self.start;
        let Sequence::Once(test) = self.sequence()? else {
            let message = "expected a test of one position: `and`, `not` and `for` cannot take \
                what has `for`, `next` or `then` in it";
            return Err(fault(start, message));
        };
        Ok(test)
    }
}

/// What surrounds the place that is being read.
#[derive(Clone, Copy)]
struct Context {
    nesting: usize,
    flips: usize,
    /// What to say if no operand follows.
    expected: &'static str,
}

impl Context {
    fn expecting(self, expected: &'static str) -> Context {
        Context { expected, ..self }
    }

    fn deeper(self, at: &str) -> Checked<'_, Context> {
        if self.nesting == Pattern::MAX_NESTING {
            return Err(fault(at, format!("expected at most {} levels of nesting", self.nesting)));
        }
        Ok(Context { nesting: self.nesting + 1, ..self })
    }
}

type Level = for<'a> fn(&'a str, Context) -> Parsed<'a, Value>;

pub(super) fn pattern(text: &str) -> Result<Sequence, Fault<'_>> {
    let whole = || {
        if let Some((at, _)) = text.char_indices().nth(Pattern::MAX_LENGTH) {
            let message = format!("expected at most {} characters", Pattern::MAX_LENGTH);
            return Err(fault(&text[at..], message));
        }
        let all = operand(text, Context { nesting: 0, flips: 0, expected: A_TEST }, then)?;
        match (all.end, all.sequence()?) {
            (rest, sequence) if rest.trim_start().is_empty() => Ok((rest, sequence)),
            (rest, _) => Err(fault(rest, "expected an operator, such as `and`, or the end")),
        }
    };
    whole().finish().map(|(_, sequence)| sequence)
}

fn operand(start: &str, context: Context, level: Level) -> Checked<'_, Operand<'_>> {
    let (end, value) = level(start, context)?;
    Ok(Operand { value, start, end })
}

fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace)(input)
}

fn word(input: &str) -> Parsed<'_, &str> {
    preceded(spaces, take_while1(char::is_alphanumeric)).parse(input)
}

/// The text after `token`, if that comes next.
fn after<'a>(token: &str, input: &'a str) -> Option<&'a str> {
    let found = match token.starts_with(char::is_alphabetic) {
        true => verify(word, |word: &str| word == token).parse(input),
        false => preceded(spaces, tag(token)).parse(input),
    };
    found.ok().map(|(rest, _)| rest)
}

type Join = for<'a> fn(Operand<'a>, Operand<'a>) -> Checked<'a, Value>;

/// Operands of the next tighter `level`, joined from the left by any of `operators`.
fn chain<'a>(
    input: &'a str,
    context: Context,
    (level, expected): (Level, &'static str),
    operators: &[(&str, Join)],
) -> Parsed<'a, Value> {
    let mut left = operand(input, context, level)?;
    while let Some((rest, join)) =
        operators.iter().find_map(|(token, join)| Some((after(token, left.end)?, join)))
    {
        let right = operand(rest, context.expecting(expected), level)?;
        left = Operand { start: input, end: right.end, value: join(left, right)? };
    }
    Ok((left.end, left.value))
}

fn then(input: &str, context: Context) -> Parsed<'_, Value> {
    let join: Join =
        |a, b| Ok(Value::Sequence(Sequence::Then([a.sequence()?, b.sequence()?].into())));
    chain(input, context, (next, A_TEST), &[("then", join)])
}

fn next(input: &str, context: Context) -> Parsed<'_, Value> {
    let join: Join =
        |a, b| Ok(Value::Sequence(Sequence::Next([a.sequence()?, b.sequence()?].into())));
    chain(input, context, (lasting, A_TEST), &[("next", join)])
}

fn lasting(input: &str, context: Context) -> Parsed<'_, Value> {
    let test = operand(input, context, or)?;
    let Some(count) = after("for", test.end) else { return Ok((test.end, test.value)) };
    let (rest, Some(positions @ 1..)) = opt(integer).parse(count)? else {
        return Err(fault(count, "expected a number of positions, from 1"));
    };
    Ok((rest, Value::Sequence(Sequence::For(test.test()?, positions))))
}

fn or(input: &str, context: Context) -> Parsed<'_, Value> {
    let join: Join = |a, b| Ok(Value::Sequence(a.sequence()?.or(b.sequence()?)));
    chain(input, context, (and, A_TEST), &[("or", join)])
}

fn and(input: &str, context: Context) -> Parsed<'_, Value> {
    let join: Join = |a, b| Ok(Value::test(a.test()?.and(b.test()?)));
    chain(input, context, (negation, A_TEST), &[("and", join)])
}

/// Also `flipcolor`, which may start wherever a test may, and takes in all that follows it.
fn negation(input: &str, context: Context) -> Parsed<'_, Value> {
    if let Some(rest) = after("not", input) {
        let test = operand(rest, context.deeper(input)?.expecting(A_TEST), negation)?;
        Ok((test.end, Value::test(Test::Not(test.test()?.into()))))
    } else if let Some(rest) = after("flipcolor", input) {
        if context.flips == Pattern::MAX_FLIPS {
            let message = format!("expected at most {} levels of `flipcolor`", context.flips);
            return Err(fault(input, message));
        }
        let inner = Context { flips: context.flips + 1, ..context.deeper(input)? };
        let all = operand(rest, inner.expecting(A_TEST), then)?;
        Ok((all.end, Value::Sequence(all.sequence()?.for_either_color())))
    } else {
        comparison(input, context)
    }
}

fn comparison(input: &str, context: Context) -> Parsed<'_, Value> {
    let sign = |text, holds: Comparison| value(holds, tag(text));
    let signs = alt((
        sign("==", &[Equal]),
        sign("!=", &[Less, Greater]),
        sign("<=", &[Less, Equal]),
        sign(">=", &[Greater, Equal]),
        sign("<", &[Less]),
        sign(">", &[Greater]),
    ));
    let left = operand(input, context, measure)?;
    let (rest, Some(holds)) = opt(preceded(spaces, signs)).parse(left.end)? else {
        return Ok((left.end, left.value));
    };
    let (left, right) = (left.number()?, operand(rest, context.expecting(A_NUMBER), measure)?);
    Ok((right.end, Value::test(Test::Compare(left, holds, right.number()?))))
}

/// `#X` or `move X to Y`.
fn measure(input: &str, context: Context) -> Parsed<'_, Value> {
    let set = |input| {
        let set = operand(input, context.expecting(A_SET), attack)?;
        Ok((set.end, set.set()?))
    };
    if let Some(rest) = after("#", input) {
        set.map(|set| Value::Number(Number::Size(set))).parse(rest)
    } else if let Some(rest) = after("move", input) {
        let (rest, from) = set(rest)?;
        let (rest, to) = set(after("to", rest).ok_or_else(|| fault(rest, "expected `to`"))?)?;
        Ok((rest, Value::test(Test::Move(from, to))))
    } else {
        attack(input, context)
    }
}

fn attack(input: &str, context: Context) -> Parsed<'_, Value> {
    let attacks: Join = |a, b| Ok(Value::Set(Set::Attacks([a.set()?, b.set()?].into())));
    let attacked: Join = |a, b| Ok(Value::Set(Set::AttackedBy([a.set()?, b.set()?].into())));
    chain(input, context, (union, A_SET), &[("attacks", attacks), ("attackedby", attacked)])
}

fn union(input: &str, context: Context) -> Parsed<'_, Value> {
    let join: Join = |a, b| Ok(Value::Set(a.set()?.union(b.set()?)));
    chain(input, context, (intersection, A_SET), &[("|", join)])
}

fn intersection(input: &str, context: Context) -> Parsed<'_, Value> {
    let join: Join = |a, b| Ok(Value::Set(a.set()?.intersection(b.set()?)));
    chain(input, context, (primary, A_SET), &[("&", join)])
}

fn primary(input: &str, context: Context) -> Parsed<'_, Value> {
    if let Some(inside) = after("(", input) {
        let (rest, value) = then(inside, context.deeper(input)?)?;
        let closed = after(")", rest).ok_or_else(|| fault(rest, "expected an operator or `)`"));
        return Ok((closed?, value));
    }
    if let (rest, Some(number)) = opt(integer).parse(input)? {
        return Ok((rest, Value::Number(Number::Constant(number))));
    }
    let (rest, written) = word(input).unwrap_or((input, ""));
    if let Some((_, value)) = WORDS.into_iter().find(|(name, _)| *name == written) {
        return Ok((rest, value));
    }
    match opt(preceded(spaces, designator)).parse(input)? {
        (rest, Some(set)) if !rest.starts_with(char::is_alphanumeric) => {
            Ok((rest, Value::Set(set)))
        }
        _ => Err(fault(input, format!("{}{}", context.expected, advice(written)))),
    }
}

/// What may have been meant by a word that is no operand.
fn advice(written: &str) -> String {
    let known = || WORDS.map(|(name, _)| name).into_iter().chain(OPERATORS).chain(["flipcolor"]);
    if known().any(|name| name == written) || written.chars().count() < 4 {
        return String::new();
    }
    let nearest = nearest(written, known());
    let hint = nearest.map_or(String::new(), |name| format!(", but `{name}` is one"));
    format!("; `{}` is no word of a pattern{hint}", excerpt(written))
}

fn integer(input: &str) -> Parsed<'_, u32> {
    let (rest, digits) = preceded(spaces, digit1).parse(input)?;
    let too_large = |_| fault(input, format!("expected a number up to {}", u32::MAX));
    Ok((rest, digits.parse().map_err(too_large)?))
}
