//! Ending a game off the board: resigning, and offering or claiming a draw.

use tabiya::Color;

use super::{Attempt, Session};
use crate::cli::{
    play::{computer, sides},
    widgets::{Board, sentence},
};

impl Session {
    /// Asks whether the side or player that `who` names gives up, or else the one whose move it is.
    pub(super) fn resign(&mut self, who: Option<&str>) -> Attempt {
        let side = who.map_or(Some(sides::acting_side(&self.game)), |who| self.side_named(who));
        let side = side.ok_or("Name a side or a player, as in: resign black")?;
        self.require_person(side)?;
        self.game.require_in_play().map_err(sentence)?;
        self.resigning = Some(side);
        Ok(())
    }

    /// What a player who has typed `resign` is being asked.
    pub(crate) fn resignation_question(&self) -> Option<String> {
        let side = self.resigning.filter(|_| self.game.outcome().is_none())?;
        Some(format!("{}, do you resign?", self.game.player(side)))
    }

    /// Takes `line` for the answer to that question, if it is one. Any other line withdraws it.
    pub(super) fn answer_resignation(&mut self, line: &str) -> Option<Attempt> {
        let side = self.resigning.take()?;
        match &*line.to_lowercase() {
            "y" | "yes" => Some(self.game.resign(side).map_err(sentence).map(|()| self.commit())),
            "n" | "no" => {
                self.note("The game goes on.".to_owned());
                Some(Ok(()))
            }
            _ => None,
        }
    }

    /// `argument` names who offers or claims, or the move that brings a draw about.
    pub(super) fn draw(&mut self, argument: Option<&str>) -> Attempt {
        let side = match argument.map(|text| self.side_named(text).ok_or(text)) {
            None => sides::acting_side(&self.game),
            Some(Ok(side)) => side,
            Some(Err(text)) => return self.draw_with_move(text),
        };
        self.require_person(side)?;
        self.require_humans_turn()?;
        // Only the player to move may claim.
        if side != self.game.turn() || self.game.claim_draw().is_err() {
            self.game.offer_draw(side).map_err(sentence)?;
        }
        if self.game.draw_offer().is_some() && self.game.computer.is_some() {
            return self.answer_draw(computer::accepts_draw(&self.for_engine()?));
        }
        self.commit_offer();
        Ok(())
    }

    /// The rules let a player claim the draw that an announced move would bring about.
    fn draw_with_move(&mut self, text: &str) -> Attempt {
        let mv = self.read_move(text, &["white", "black"])?.map_err(Board::refusal)?;
        let mut after = self.game.clone();
        after.play(mv).map_err(sentence)?;
        if after.claim_draw().is_err() {
            let san = self.san(mv);
            return Err(format!("{san} gives no draw to claim. Type draw by itself to offer one."));
        }
        self.game = after;
        self.commit();
        Ok(())
    }

    pub(super) fn answer_draw(&mut self, accept: bool) -> Attempt {
        let offerer = self.game.draw_offer();
        if accept { self.game.accept_draw() } else { self.game.decline_draw() }
            .map_err(sentence)?;
        if let Some(offerer) = offerer.filter(|_| !accept) {
            self.note(format!("{} declines the draw.", self.game.player(!offerer)));
        }
        self.commit_offer();
        Ok(())
    }

    /// Says so if the offer that `offerer` had made is gone, although the game goes on.
    pub(super) fn note_lapsed_offer(&mut self, offerer: Option<Color>) {
        if let Some(offerer) = offerer
            && self.game.draw_offer().is_none()
            && self.game.outcome().is_none()
        {
            self.note(format!("The draw offer of {} has lapsed.", self.game.player(offerer)));
        }
    }

    /// An offer or a refusal leaves the board as it is, unless it ends the game.
    fn commit_offer(&mut self) {
        self.promotion = None;
        if self.game.outcome().is_some() { self.commit() } else { self.save() }
    }

    /// The side that a colour stands for, or a name that only one player has.
    fn side_named(&self, text: &str) -> Option<Color> {
        let text = text.to_lowercase();
        let has_name = |color| self.game.player(color).name.to_lowercase() == text;
        let by_name = || Color::ALL.into_iter().find(|&color| has_name(color) && !has_name(!color));
        Color::ALL.into_iter().find(|color| color.to_string() == text).or_else(by_name)
    }

    fn require_person(&self, side: Color) -> Attempt {
        if sides::lone_human(&self.game) == Some(!side) {
            return Err("The computer decides that for itself.".to_owned());
        }
        Ok(())
    }
}
