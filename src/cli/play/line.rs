//! The line view: a text board and a prompt, for pipes, simple terminals and screen readers.

use std::{
    io::{self, BufReader, Write},
    thread,
};

use tabiya::{
    ByColor, Color, Language,
    pgn::{GameResult, VariantTree},
    play::VariantMatch,
    text::{lines::Lines, printable_lines},
    variant::{Rules, VariantMove},
};

use super::{Reply, Session, wording};
use crate::cli::{
    view,
    widgets::{
        BUSY_TICK, Events, Prompt, TICK, Wake, checks_given, clock_face, role_key, sentence,
        spelled,
    },
};

/// Plays a [`Session`] line by line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LineView {
    /// Rank 1 at the top, and White in lower case.
    pub(crate) top_down: bool,
}

impl LineView {
    /// Plays on standard input and output, until the input ends or a player quits.
    pub(crate) fn run(self, session: &mut Session) -> anyhow::Result<()> {
        let lines = Lines::with_limit(BufReader::new(io::stdin()), Prompt::LONGEST_BYTES);
        let mut events = Events::listen(lines.map(|line| line.map_err(io::Error::from)))?;
        let mut out = io::stdout().lock();
        let mut replies = session.take_replies();
        while !session.has_quit() && !events.is_signalled() {
            self.show(&mut out, session, &replies)?;
            if session.is_thinking() {
                thread::sleep(BUSY_TICK);
                session.elapse(events.lap());
                session.attend_to_computer(true);
                replies = session.take_replies();
                continue;
            }
            write!(out, "{}\n> ", printable_lines(&prompt(session)))?;
            out.flush()?;
            let next = await_replies(session, &mut events)?;
            // This ends the prompt's line where no terminal has echoed the input.
            writeln!(out)?;
            let Some(next) = next else { break };
            replies = next;
        }
        Ok(())
    }

    fn show(self, out: &mut impl Write, session: &Session, replies: &[Reply]) -> io::Result<()> {
        for reply in replies {
            match reply {
                Reply::Board => {
                    let (position, _) = session.shown();
                    let board = position.text_diagram();
                    let flipped = session.bottom(Color::White) == Color::Black;
                    writeln!(out, "{}\n", board.flipped(flipped).top_down(self.top_down))?;
                    if position.rules == Rules::ThreeCheck {
                        let [white, black] = Color::ALL.map(|it| checks_given(&position, it));
                        writeln!(out, "Checks given: white {white}, black {black}.")?;
                    }
                    if session.looks_back_to().is_none() {
                        for line in wording::announcements(session.game()) {
                            writeln!(out, "{line}")?;
                        }
                    }
                }
                Reply::Note(text) | Reply::Refusal(text) | Reply::Text(text) => {
                    writeln!(out, "{}", printable_lines(text))?;
                }
                Reply::Help(help) => writeln!(out, "{help}")?,
                Reply::Warning(text) => {
                    // A closed stderr is no reason to stop the game.
                    let _ = writeln!(io::stderr(), "{}", printable_lines(text));
                }
                Reply::Review => review(out, session)?,
                Reply::View => writeln!(
                    out,
                    "The analysis board needs a full screen. Quit, and run: tabiya view {}",
                    printable_lines(&format!("{:?}", session.save_path()))
                )?,
                Reply::Hint(_) => {}
            }
        }
        Ok(())
    }
}

/// Waits for a line or a fallen flag. There are no more replies once the input has ended.
fn await_replies(
    session: &mut Session,
    events: &mut Events<String>,
) -> io::Result<Option<Vec<Reply>>> {
    loop {
        let wake = events.wait(TICK)?;
        session.elapse(events.lap());
        match wake {
            Wake::End => return Ok(None),
            Wake::Input(line) => {
                session.enter(&line);
                return Ok(Some(session.take_replies()));
            }
            Wake::Tick => {
                let replies = session.take_replies();
                if !replies.is_empty() {
                    return Ok(Some(replies));
                }
            }
        }
    }
}

/// Lists the mistakes of a game, and each player's accuracy.
fn review(out: &mut impl Write, session: &Session) -> io::Result<()> {
    let Some(tree) = VariantTree::from(session.game()).to_standard() else { return Ok(()) };
    writeln!(out, "Reviewing the game…")?;
    out.flush()?;
    let reviewer = view::reviewer(session.program());
    let review = reviewer.and_then(|mut it| it.review(tree));
    let text = review.map_or_else(sentence, |review| view::review_text(&review));
    writeln!(out, "{}", printable_lines(&text))
}

fn prompt(session: &Session) -> String {
    let game = session.game();
    if let Some(question) = session.resignation_question() {
        return format!("{question} (y/n):");
    } else if let Some(plies) = session.looks_back_to() {
        let place = wording::looking_back(game, plies, session.language());
        return format!("{place} Type back, forward, or board to return:");
    } else if let Some(result) = game.outcome().map(GameResult::from) {
        let review = if game.position().rules == Rules::Standard { " review," } else { "" };
        return format!(
            "Game over, {result}. Type rematch,{review} view, back, new, undo, pgn or quit:"
        );
    }
    let player = game.player(game.turn());
    let example = example(game, session.language());
    let request = format!("{player} to move. Enter your move (e.g., {example}):");
    let request = match (session.promotion(), wording::draw_question(game)) {
        (Some((_, to)), _) => {
            let roles = game.position().rules.promotions();
            let names = if roles.len() > 4 { "bishop, knight or king" } else { "bishop or knight" };
            let keys: Vec<_> = roles.iter().map(|&it| role_key(it, session.language())).collect();
            format!("Promote on {to} to queen, rook, {names}? ({}):", keys.join("/"))
        }
        (None, Some(question)) if game.draw_offer() == Some(player.color) => question,
        (None, Some(question)) => format!("{question} A move declines.\n{request}"),
        (None, None) => request,
    };
    clocks(game).unwrap_or_default() + &request
}

/// Shows how a move is typed: in a variant by a legal one, and if possible by a drop.
fn example(game: &VariantMatch, language: Language) -> String {
    let (position, usual) = (game.position(), ByColor::new("e2e4", "e7e5")[game.turn()]);
    let moves = position.legal_moves();
    let drop = moves.iter().find(|mv| matches!(mv, VariantMove::Drop { .. }));
    let is_usual = position.rules == Rules::Standard || position.parse_move(usual).is_ok();
    match drop.or(moves.first().filter(|_| !is_usual)) {
        Some(&mv) if drop.is_some() => spelled(position.san(mv), language),
        Some(&mv) => position.uci(mv).to_string(),
        None => usual.to_owned(),
    }
}

fn clocks(game: &VariantMatch) -> Option<String> {
    let [white, black] = Color::ALL.map(|color| game.player(color).clock.map(clock_face));
    let state = match game.plies() {
        _ if game.is_paused() => " Paused: move, or type resume.",
        0 => " They start with the first move.",
        _ => "",
    };
    Some(format!("Clocks: white {}, black {}.{state}\n", white?, black?))
}
