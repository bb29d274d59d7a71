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
    status::diagnose,
    view,
    widgets::{
        BUSY_TICK, Events, Prompt, TICK, Wake, checks_given, clock_face, role_key, sentence,
        spelled,
    },
};

/// Plays on standard input and output, until the input ends or a player quits. With `top_down`,
/// rank 1 is at the top, and White in lower case.
pub(super) fn run(session: &mut Session, top_down: bool) -> anyhow::Result<()> {
    let lines = Lines::with_limit(BufReader::new(io::stdin()), Prompt::LONGEST_BYTES);
    let mut events = Events::listen(lines.map(|line| line.map_err(io::Error::from)))?;
    let mut out = io::stdout().lock();
    while !session.has_quit && !events.is_signalled() {
        show(&mut out, session, top_down)?;
        if session.is_thinking() {
            thread::sleep(BUSY_TICK);
            session.elapse(events.lap());
            session.attend_to_computer(true);
            continue;
        }
        write!(out, "{}\n> ", printable_lines(&prompt(session)))?;
        out.flush()?;
        await_line(session, &mut events)?;
        // This ends the prompt's line where no terminal has echoed the input.
        writeln!(out)?;
    }
    Ok(())
}

fn show(out: &mut impl Write, session: &mut Session, top_down: bool) -> io::Result<()> {
    for reply in &session.take_replies() {
        match reply {
            Reply::Board => {
                let (position, _) = session.shown();
                let board = position.text_diagram();
                let flipped = session.bottom(Color::White) == Color::Black;
                writeln!(out, "{}\n", board.flipped(flipped).top_down(top_down))?;
                if position.rules == Rules::ThreeCheck {
                    let [white, black] = Color::ALL.map(|it| checks_given(&position, it));
                    writeln!(out, "Checks given: white {white}, black {black}.")?;
                }
                if session.looks_back_to.is_none() {
                    for line in wording::announcements(session.game()) {
                        writeln!(out, "{line}")?;
                    }
                }
            }
            Reply::Note(text) | Reply::Refusal(text) | Reply::Text(text) => {
                writeln!(out, "{}", printable_lines(text))?;
            }
            Reply::Help(help) => writeln!(out, "{help}")?,
            Reply::Warning(text) => diagnose(printable_lines(text)),
            Reply::Review => review(out, session)?,
            Reply::View => writeln!(
                out,
                "The analysis board needs a full screen. Quit, and run: tabiya view {}",
                printable_lines(&format!("{:?}", session.autosave.path()))
            )?,
            Reply::Hint(_) => {}
        }
    }
    Ok(())
}

/// Waits for a line or a fallen flag. The end of the input quits.
fn await_line(session: &mut Session, events: &mut Events<String>) -> io::Result<()> {
    loop {
        let wake = events.wait(TICK)?;
        session.elapse(events.lap());
        match wake {
            Wake::End => session.has_quit = true,
            Wake::Input(line) => session.enter(&line),
            Wake::Tick if session.replies.is_empty() => continue,
            Wake::Tick => {}
        }
        return Ok(());
    }
}

/// Lists the mistakes of a game, and each player's accuracy.
fn review(out: &mut impl Write, session: &Session) -> io::Result<()> {
    let Some(tree) = VariantTree::from(session.game()).to_standard() else { return Ok(()) };
    writeln!(out, "Reviewing the game…")?;
    out.flush()?;
    let reviewer = view::reviewer(session.opponent.program.as_deref());
    let review = reviewer.and_then(|mut it| it.review(tree));
    let text = review.map_or_else(sentence, |review| view::review_text(&review));
    writeln!(out, "{}", printable_lines(&text))
}

fn prompt(session: &Session) -> String {
    let game = session.game();
    if let Some(question) = session.resignation_question() {
        return format!("{question} (y/n):");
    } else if let Some(plies) = session.looks_back_to {
        let place = wording::looking_back(game, plies, session.language);
        return format!("{place} Type back, forward, or board to return:");
    } else if let Some(result) = game.outcome().map(GameResult::from) {
        let review = if game.position().rules == Rules::Standard { " review," } else { "" };
        return format!(
            "Game over, {result}. Type rematch,{review} view, back, new, undo, pgn or quit:"
        );
    }
    let player = game.player(game.turn());
    let example = example(game, session.language);
    let request = format!("{player} to move. Enter your move (e.g., {example}):");
    let request = match (session.promotion, wording::draw_question(game)) {
        (Some((_, to)), _) => {
            let roles = game.position().rules.promotions();
            let names = if roles.len() > 4 { "bishop, knight or king" } else { "bishop or knight" };
            let keys: Vec<_> = roles.iter().map(|&it| role_key(it, session.language)).collect();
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
