//! The grammar of algebraic moves, as nom parsers on bytes.

use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::tag,
    combinator::{opt, value},
    number::complete::u8 as byte,
    sequence::{preceded, separated_pair},
};

use super::{San, SanMove, Separator, Suffix};
use crate::{CastlingSide, File, Rank, Role, Square};

pub(crate) type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// One byte that `read` understands.
#[inline(always)]
fn symbol<'a, T>(read: impl Fn(u8) -> Option<T>) -> impl Parser<&'a [u8], Output = T, Error = ()> {
    byte.map_opt(read)
}

/// A move and its check mark. The caller decides what may follow.
#[inline(always)]
pub(crate) fn san(input: &[u8]) -> Parsed<'_, San> {
    let (rest, body) = match input.first() {
        Some(b'O' | b'o' | b'0') => castling(input)?,
        _ => normal(input)?,
    };
    let (rest, suffix) = suffix(rest)?;
    let san = San { body, suffix };
    Ok(suffix.and_then(|_| late_promotion(rest, san)).unwrap_or((rest, san)))
}

/// The rest of `b8+=Q`, where the check mark has come before the promotion.
fn late_promotion(input: &[u8], mut san: San) -> Option<(&[u8], San)> {
    let SanMove::Normal { role: None | Some(Role::Pawn), to, promotion: slot @ None, .. } =
        &mut san.body
    else {
        return None;
    };
    let (rest, (role, again)) = (promotion, suffix).parse(input).ok()?;
    // In `e1e8+Nxe8` the letter starts the next move.
    let ends_here = !rest.first().is_some_and(u8::is_ascii_alphanumeric);
    let promotes = ends_here && matches!(to.rank(), Rank::First | Rank::Eighth);
    *slot = Some(role);
    promotes.then_some((rest, San { suffix: again.or(san.suffix), ..san }))
}

/// `N@f3` or `@e4`, without a check mark.
pub(crate) fn drop(input: &[u8]) -> Parsed<'_, (Option<Role>, Square)> {
    separated_pair(opt(role), tag("@"), square).parse(input)
}

fn castling(input: &[u8]) -> Parsed<'_, SanMove> {
    let circle = || symbol(|byte| matches!(byte, b'O' | b'o' | b'0').then_some(()));
    let another = || preceded((opt(tag("-")), opt(tag("-"))), circle());
    let (rest, (_, _, third)) = (circle(), another(), opt(another())).parse(input)?;
    Ok((rest, SanMove::Castle(third.map_or(CastlingSide::King, |()| CastlingSide::Queen))))
}

#[inline(always)]
fn normal(input: &[u8]) -> Parsed<'_, SanMove> {
    // A small `b` is a file. The other small letters can only be pieces.
    let letter = symbol(|byte| if byte == b'b' { None } else { Role::from_char(byte.into()) });
    let (rest, role) = opt(letter).parse(input)?;
    after_letter(rest, role)
}

/// The rest of a move of `role`, without its check mark.
#[inline(always)]
pub(crate) fn after_letter(input: &[u8], role: Option<Role>) -> Parsed<'_, SanMove> {
    let (rest, (file, rank)) = (opt(file), opt(rank)).parse(input)?;
    let (rest, file, rank, separator, to) = match (opt(separator), square).parse(rest) {
        Ok((rest, (separator, to))) => (rest, file, rank, separator, to),
        Err(error) => {
            let (file, rank) = file.zip(rank).ok_or(error)?;
            (rest, None, None, None, Square::new(file, rank))
        }
    };
    let (rest, promotion) = opt(promotion).parse(rest)?;
    Ok((rest, SanMove::Normal { role, file, rank, separator, to, promotion }))
}

#[inline(always)]
fn file(input: &[u8]) -> Parsed<'_, File> {
    symbol(|byte| File::from_char(byte.into())).parse(input)
}

#[inline(always)]
fn rank(input: &[u8]) -> Parsed<'_, Rank> {
    symbol(|byte| Rank::from_char(byte.into())).parse(input)
}

#[inline(always)]
pub(crate) fn square(input: &[u8]) -> Parsed<'_, Square> {
    (file, rank).map(|(file, rank)| Square::new(file, rank)).parse(input)
}

#[inline(always)]
pub(crate) fn role(input: &[u8]) -> Parsed<'_, Role> {
    symbol(|byte| Role::from_char(byte.into())).parse(input)
}

#[inline(always)]
fn separator(input: &[u8]) -> Parsed<'_, Separator> {
    symbol(|byte| match byte {
        b'x' | b'X' | b':' => Some(Separator::Capture),
        b'-' => Some(Separator::Hyphen),
        _ => None,
    })
    .parse(input)
}

#[inline(always)]
fn promotion(input: &[u8]) -> Parsed<'_, Role> {
    match input {
        [b'=' | b'/', rest @ ..] => role(rest),
        [b'(', rest @ ..] => (role, tag(")")).map(|(role, _)| role).parse(rest),
        _ => role(input),
    }
}

#[inline(always)]
pub(crate) fn suffix(input: &[u8]) -> Parsed<'_, Option<Suffix>> {
    let check = value(Suffix::Check, (tag("+"), opt(tag("+"))));
    opt(alt((check, value(Suffix::Checkmate, tag("#"))))).parse(input)
}
