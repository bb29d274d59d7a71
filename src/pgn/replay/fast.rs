//! Plays runs of tidy moves. This is all of a walk that is compiled again for each caller.

use std::hint::cold_path;

use super::sink::{Line, Sink};
use crate::{
    Move, Position,
    cpu::Cpu,
    pgn::{Flow, Ply, syntax::plain},
};

/// Goes on for as long as the fast path can, and returns the rest of `input`.
#[inline(always)]
pub(super) fn play<'a, S: Sink>(sink: &mut S, line: &mut Line, input: &'a [u8]) -> &'a [u8] {
    Cpu::detect().run(
        #[inline(always)]
        || plain_tokens(sink, line, input),
    )
}

#[inline(always)]
fn plain_tokens<'a>(sink: &mut impl Sink, line: &mut Line, mut input: &'a [u8]) -> &'a [u8] {
    loop {
        let text = plain::past_number(input, line.position.turn());
        let Ok((rest, found)) = plain::word(text) else { return text };
        if sink.flow() != Flow::Continue {
            return text;
        }
        input = rest;
        if let Some((mover, to)) = found {
            let Some(mv) = line.position.resolve_ordinary(mover, to) else { return text };
            line.announce(sink, Ply::Move(mv.to_move()));
            line.position.play_ordinary(mv);
        } else {
            cold_path();
            input = text;
            if let Some((after, mv)) = rare_move(&line.position, text, rest) {
                line.announce(sink, Ply::Move(mv));
                line.position.play_unchecked(mv);
                input = after;
            }
            match plain::glyph(input) {
                Ok((after, nag)) => {
                    sink.nag(nag);
                    input = after;
                }
                Err(_) if input.len() == text.len() => return text,
                Err(_) => {}
            }
        }
        if let Ok((after, comment)) = plain::comment(input) {
            // The brace may be escaped, which is for the general tokenizer to say.
            if comment.ends_with(b"\\") {
                return input;
            }
            sink.comment(comment);
            input = after;
        }
    }
}

/// Castling, or an ordinary move with a glyph glued to it. `rest` follows the whole word.
#[inline(never)]
fn rare_move<'a>(position: &Position, text: &'a [u8], rest: &'a [u8]) -> Option<(&'a [u8], Move)> {
    if let Ok((_, side)) = plain::castling(text) {
        return Some((rest, position.find_castling(side).ok()?));
    }
    let (glyph, (mover, to)) = plain::glyphed_move(text).ok()?;
    Some((glyph, position.resolve_ordinary(mover, to)?.to_move()))
}
