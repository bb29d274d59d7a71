//! The few ways in which the analysis replays a game.

use std::time::Duration;

use crate::{
    pgn::{Comment, Error, Flow, GamePosition, RawGame, Visitor},
    variant::VariantPosition,
};

/// Visits every position of a game of any rules, the first and the last included.
pub(crate) fn each_variant_position(
    game: &RawGame<'_>,
    mut visit: impl FnMut(&VariantPosition),
) -> Result<(), Error> {
    let end = game.variant_replay(|position, _| visit(position))?;
    visit(&end);
    Ok(())
}

/// The first clock time in the comments.
pub(crate) fn first_clock(game: &RawGame<'_>) -> Option<Duration> {
    let mut clock = None;
    each_comment(game, &mut |comment| {
        clock = comment.and_then(Comment::clock);
        if clock.is_some() { Flow::Stop } else { Flow::Continue }
    });
    clock
}

/// The sum of the times that the comments give for the moves, and the number of plies.
pub(super) fn time_used(game: &RawGame<'_>) -> (Duration, u32) {
    let (mut used, mut plies) = (Duration::ZERO, 0);
    each_comment(game, &mut |comment| {
        match comment {
            Some(comment) => used = used.saturating_add(comment.elapsed().unwrap_or_default()),
            None => plies += 1,
        }
        Flow::Continue
    });
    (used, plies)
}

/// What is written after the last move, without commands. An invalid game has no last move.
pub(super) fn last_comment(game: &RawGame<'_>) -> String {
    // Only the last comments are worth decoding, and only the end shows which those are.
    let (mut plies, mut last_commented) = (0, None);
    let is_valid = each_comment(game, &mut |comment| {
        match comment {
            Some(_) => last_commented = Some(plies),
            None => plies += 1,
        }
        Flow::Continue
    });
    let mut text = String::new();
    if is_valid && last_commented == Some(plies) {
        each_comment(game, &mut |comment| {
            match comment {
                Some(comment) if plies == 0 => text.extend([&comment.prose(), " "]),
                Some(_) => {}
                None => plies -= 1,
            }
            Flow::Continue
        });
    }
    text
}

/// Gives `visit` each comment of the main line, and `None` for each ply. Returns whether there may
/// be a comment, and the game is valid as far as it was read.
fn each_comment(game: &RawGame<'_>, visit: &mut dyn FnMut(Option<Comment<'_>>) -> Flow) -> bool {
    struct Comments<'a>(&'a mut dyn FnMut(Option<Comment<'_>>) -> Flow);
    impl<P: GamePosition> Visitor<P> for Comments<'_> {
        fn begin_game(&mut self, _: &RawGame<'_>) -> Flow {
            Flow::Continue
        }

        fn ply(&mut self, _: &P, _: P::Ply) -> Flow {
            self.0(None)
        }

        fn comment(&mut self, comment: Comment<'_>) -> Flow {
            self.0(Some(comment))
        }

        fn begin_variation(&mut self) -> Flow {
            Flow::SkipVariation
        }
    }
    memchr::memchr2(b'{', b';', game.bytes()).is_some()
        && if game.is_variant() {
            game.variant_visit(&mut Comments(visit)).is_ok()
        } else {
            game.visit(&mut Comments(visit) as &mut dyn Visitor).is_ok()
        }
}
