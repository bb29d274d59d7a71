//! The match: players, turns, clocks and offers. It reads neither the time nor any file.

use std::time::Duration;

use super::{
    MatchError, Player, PlayerStatus,
    clock::Clock,
    kinds::{History, MatchPosition},
    player::{Computer, default_name, tidy_name},
};
use crate::{
    Bitboard, ByColor, Color, DrawReason, Outcome, Position, Role, WinReason, pgn::Tags, sort,
};

/// A game between two players, with their clocks and offers.
///
/// Time passes only through [`Match::elapse`], so the caller decides what time it is.
///
/// ```
/// use std::time::Duration;
/// use tabiya::{ByColor, Color, Position, play::{Match, PlayerStatus}};
///
/// let mut game = Match::new(Position::default());
/// game.set_name(Color::White, "Ann");
/// game.set_time_controls(Some(ByColor::new("5+3".parse()?, "5+3".parse()?)));
/// game.play(game.position().parse_move("e4")?)?;
/// game.elapse(Duration::from_secs(300));
/// assert_eq!(game.player(Color::White).status, PlayerStatus::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match<P: MatchPosition = Position> {
    pub(super) game: P::Game,
    pub(super) names: ByColor<String>,
    pub(super) clock: Option<Clock>,
    /// The side that an engine plays. The match only records it.
    pub computer: Option<Computer>,
    pub(super) chess960: bool,
    pub(super) odds: Bitboard,
    /// An end that the board does not show: resignation, a flag, a claim or an agreement.
    pub(super) verdict: Option<Outcome>,
    /// A result that was taken back. It can be restored until another move is made.
    undone_ending: Option<Ending>,
    pub(super) draw_offer: Option<Color>,
    pub(super) paused: bool,
    /// The PGN tags that play does not change, such as the event and the date.
    pub(super) tags: Tags,
}

/// A [`Match`] under the rules of any variant, or of standard chess.
///
/// ```
/// use tabiya::{Color, play::{PlayerStatus, VariantMatch}, variant::Rules};
///
/// let mut game = VariantMatch::from_start(Rules::Atomic.start());
/// for text in ["Nf3", "a6", "Ne5", "a5", "Nxf7"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.player(Color::White).status, PlayerStatus::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(feature = "variants")]
pub type VariantMatch = Match<crate::variant::VariantPosition>;

/// How a game had ended, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Ending {
    outcome: Outcome,
    plies: usize,
    clocks: Option<ByColor<Duration>>,
}

impl Match {
    /// A match between Player 1 and Player 2, without clocks.
    #[must_use]
    pub fn new(start: Position) -> Match {
        Match::from_start(start)
    }
}

impl<P: MatchPosition> Match<P> {
    /// [`Match::new`] for either kind of position.
    #[must_use]
    pub fn from_start(start: P) -> Match<P> {
        Match {
            game: P::Game::new(start),
            names: ByColor::from_fn(|color| default_name(color).to_owned()),
            clock: None,
            computer: None,
            chess960: start.is_chess960(),
            odds: Bitboard::EMPTY,
            verdict: None,
            undone_ending: None,
            draw_offer: None,
            paused: false,
            tags: Tags::default(),
        }
    }

    /// Names a player. A blank name changes nothing.
    pub fn set_name(&mut self, color: Color, name: &str) {
        if let Some(name) = tidy_name(name) {
            self.names[color] = name;
        }
    }

    /// The tags that play does not change, such as the event and the date.
    #[must_use]
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// Those tags, for editing. The names, the clocks and the result are written over them.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// The moves and positions so far.
    #[must_use]
    pub fn game(&self) -> &P::Game {
        &self.game
    }

    /// The current position.
    #[must_use]
    pub fn position(&self) -> &P {
        &self.game.positions()[self.plies()]
    }

    /// The position before the first move.
    #[must_use]
    pub fn start(&self) -> &P {
        &self.game.positions()[0]
    }

    /// Whose turn it is.
    #[must_use]
    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    /// The player of `color`.
    #[must_use]
    pub fn player(&self, color: Color) -> Player<'_> {
        let status = match self.outcome().map(Outcome::winner) {
            Some(None) => PlayerStatus::Drew,
            Some(Some(winner)) if winner == color => PlayerStatus::Won,
            Some(Some(_)) => PlayerStatus::Lost,
            None if color != self.turn() => PlayerStatus::Waiting,
            None if self.position().is_check() => PlayerStatus::InCheck,
            None => PlayerStatus::ToMove,
        };
        let clock = self.clock.as_ref().map(|clock| clock.left[color]);
        Player { name: &self.names[color], color, clock, status }
    }

    /// How the game has ended, on the board or off it.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.verdict.or_else(|| self.game.outcome())
    }

    /// The pieces that `color` has taken, the most valuable first.
    #[must_use]
    pub fn captures(&self, color: Color) -> Vec<Role> {
        let own_plies = (0..self.plies()).filter(|&ply| self.game.positions()[ply].turn() == color);
        let mut roles: Vec<Role> = own_plies.filter_map(|ply| self.game.captured(ply)).collect();
        sort::by_key(&mut roles, |role| std::cmp::Reverse(role.index()));
        roles
    }

    /// Lets time pass for the player to move. A fallen flag loses, unless the opponent cannot win.
    pub fn elapse(&mut self, elapsed: Duration) {
        let turn = self.turn();
        if !self.paused
            && self.outcome().is_none()
            && let Some(clock) = &mut self.clock
        {
            clock.run(turn, elapsed);
            if clock.left[turn].is_zero() {
                self.end(if self.position().can_win(!turn) {
                    Outcome::Win(!turn, WinReason::Timeout)
                } else {
                    Outcome::Draw(DrawReason::TimeoutWithoutMatingMaterial)
                });
            }
        }
    }

    /// Whether the clocks have been stopped.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or restarts the clocks. A move restarts them too.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused && self.outcome().is_none();
    }

    /// Plays a move and presses the clock. This declines the opponent's offer of a draw.
    ///
    /// # Errors
    /// The game is over, or the move is illegal. Nothing has changed.
    pub fn play(&mut self, mv: P::Move) -> Result<(), MatchError> {
        self.require_in_play()?;
        let (mover, ply) = (self.turn(), self.plies());
        self.game.play(mv).map_err(MatchError::Illegal)?;
        if let Some(clock) = &mut self.clock {
            clock.press(mover, ply);
        }
        (self.paused, self.undone_ending) = (false, None);
        self.draw_offer = self.draw_offer.filter(|&by| by == mover && self.outcome().is_none());
        Ok(())
    }

    /// Takes back the last move, with the time that it took, and returns it.
    ///
    /// A resignation, a claim, an agreement or a fallen flag is taken back first, by itself, which
    /// gives `Ok(None)`. A game that was over is then paused, so that no flag falls unnoticed.
    ///
    /// # Errors
    /// There is nothing to take back.
    pub fn undo(&mut self) -> Result<Option<P::Move>, MatchError> {
        let clocks = self.clock.as_ref().map(|clock| clock.left);
        let ending = self.outcome().map(|outcome| Ending { outcome, plies: self.plies(), clocks });
        let undone = match self.verdict.take() {
            Some(_) => None,
            None => Some(self.game.undo().ok_or(MatchError::NothingToUndo)?),
        };
        self.paused |= ending.is_some() && self.clock.is_some();
        self.undone_ending = ending.or(self.undone_ending);
        self.restart_turn();
        Ok(undone)
    }

    /// Restores a resignation, a claim, an agreement or a fallen flag that was taken back.
    ///
    /// # Errors
    /// The game is over, or did not end so at this move.
    pub fn redo_outcome(&mut self) -> Result<Outcome, MatchError> {
        self.require_in_play()?;
        let ending = self.undone_ending.filter(|ending| ending.plies == self.plies());
        let Ending { outcome, clocks, .. } = ending.ok_or(MatchError::NothingToRedo)?;
        if let Some((clock, left)) = self.clock.as_mut().zip(clocks) {
            clock.left = left;
        }
        self.end(outcome);
        Ok(outcome)
    }

    /// Plays the last undone move again, with its time, and returns it.
    ///
    /// # Errors
    /// The game is over, or nothing was undone.
    pub fn redo(&mut self) -> Result<P::Move, MatchError> {
        self.require_in_play()?;
        let mv = self.game.redo().ok_or(MatchError::NothingToRedo)?;
        self.restart_turn();
        Ok(mv)
    }

    /// Gives up the game for `color`.
    ///
    /// # Errors
    /// The game is over.
    pub fn resign(&mut self, color: Color) -> Result<(), MatchError> {
        self.require_in_play()?;
        self.end(Outcome::Win(!color, WinReason::Resignation));
        Ok(())
    }

    /// Ends the game by threefold repetition or the fifty-move rule.
    ///
    /// # Errors
    /// The game is over, or neither rule applies.
    pub fn claim_draw(&mut self) -> Result<(), MatchError> {
        self.require_in_play()?;
        let reason = self.game.claimable_draw().ok_or(MatchError::NothingToClaim)?;
        self.end(Outcome::Draw(reason));
        Ok(())
    }

    /// Offers a draw for `color`. If the opponent has offered one already, that makes an agreement.
    ///
    /// # Errors
    /// The game is over.
    pub fn offer_draw(&mut self, color: Color) -> Result<(), MatchError> {
        self.require_in_play()?;
        if self.draw_offer.replace(color) == Some(!color) { self.accept_draw() } else { Ok(()) }
    }

    /// The side whose offer of a draw stands. It lasts until the opponent answers or moves.
    #[must_use]
    pub fn draw_offer(&self) -> Option<Color> {
        self.draw_offer
    }

    /// Accepts the offer of a draw, for the side to which it was made.
    ///
    /// # Errors
    /// No offer stands.
    pub fn accept_draw(&mut self) -> Result<(), MatchError> {
        self.draw_offer.ok_or(MatchError::NoOffer)?;
        self.end(Outcome::Draw(DrawReason::Agreement));
        Ok(())
    }

    /// Declines the offer of a draw, for the side to which it was made.
    ///
    /// # Errors
    /// No offer stands.
    pub fn decline_draw(&mut self) -> Result<(), MatchError> {
        self.draw_offer.take().map(drop).ok_or(MatchError::NoOffer)
    }

    /// How many moves have been made, by both sides together.
    #[must_use]
    pub fn plies(&self) -> usize {
        self.game.positions().len() - 1
    }

    /// Refuses as every action does once the game is over.
    ///
    /// # Errors
    /// [`MatchError::GameOver`].
    pub fn require_in_play(&self) -> Result<(), MatchError> {
        self.outcome().map_or(Ok(()), |_| Err(MatchError::GameOver))
    }

    fn end(&mut self, verdict: Outcome) {
        (self.verdict, self.draw_offer, self.paused) = (Some(verdict), None, false);
    }

    fn restart_turn(&mut self) {
        self.draw_offer = None;
        self.set_paused(self.paused);
        let plies = self.plies();
        if let Some(clock) = &mut self.clock {
            clock.return_to(plies);
        }
    }
}
