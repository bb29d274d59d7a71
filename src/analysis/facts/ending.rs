//! How a recorded game ended.

use super::{main_line, names::words};
use crate::{
    ByColor, DrawReason, Position,
    analysis::named::named_enum,
    pgn::{Error, GameResult, RawGame},
    variant::{Rules, VariantPosition},
};

named_enum! {
    /// How a game ended: by the last position, or as its tags or its last comment say.
    ///
    /// ```
    /// use tabiya::{analysis::Ending, pgn::Reader};
    ///
    /// let mut games = Reader::new(&b"1. e4 c5 { White forfeits on time } 0-1"[..]);
    /// assert_eq!(Ending::of(&games.next_game()?.unwrap())?, Some(Ending::Timeout));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum Ending {
        /// The side to move is mated.
        #[strum(to_string = "checkmate", serialize = "mate")]
        Checkmate,
        /// The side to move has no move.
        Stalemate,
        /// Neither side can mate.
        #[strum(to_string = "insufficient-material", serialize = "insufficient")]
        InsufficientMaterial,
        /// The last position has stood three times.
        Repetition,
        /// The last fifty moves had no capture or pawn move, and did not end in mate.
        FiftyMoves,
        /// A flag fell.
        Timeout,
        /// A win without mate, for which no other reason is given.
        Resignation,
        /// A player left, or lost the connection.
        #[strum(to_string = "abandonment", serialize = "abandoned")]
        Abandonment,
        /// A player did not come, or broke a rule.
        Forfeit,
        /// An arbiter or a program decided the result.
        Adjudication,
        /// A draw that is said to be agreed.
        #[strum(to_string = "agreement", serialize = "agreed")]
        Agreement,
        /// A variant's own rule ended it, as the third check does in Three-check.
        VariantEnd,
    }
}

/// For each ending, the phrases that name it in any text, and those that do in a short note only,
/// since "Black abandoned the defence of f7" names none. They are written as [`words`] gives them.
#[rustfmt::skip]
const PHRASES: [(Ending, &[&str], &[&str]); 6] = [
    (
        Ending::Timeout,
        &[
            "time forfeit", "forfeits on time", "forfeited on time", "forfeit on time",
            "wins on time", "won on time", "win on time", "loses on time", "lost on time",
            "lose on time", "loss on time", "by timeout", "on timeout", "timed out", "times out",
            "ran out of time", "runs out of time", "flag fell", "flag falls", "flag fall",
            "time expired", "overstepped the time", "exceeded the time", "zeituberschreitung",
            "time ran out", "time runs out", "white out of time", "black out of time",
            "is out of time", "exceeded time", "white flagged", "black flagged", "timeforfeit",
            "time limit exceeded", "op tijd", "просрочили время", "просрочка",
            "auf zeit", "au temps", "por tiempo", "por tempo", "per il tempo", "по времени",
        ],
        &["on time", "by time", "timeout", "time out", "out of time", "outoftime", "time loss",
          "time over", "time up", "flag", "flagged", "flags", "overstepped", "timevsinsufficient", "zu",
          "время"],
    ),
    (
        Ending::Abandonment,
        &[
            "game abandoned", "abandoned the game", "abandons the game", "by abandonment",
            "left the game", "by disconnection", "disconnects", "disconnected",
            "connection stalls", "stalled connection", "lost connection", "game aborted",
            "engine crashed",
        ],
        &["abandoned", "abandons", "abandonment", "disconnection", "disconnect", "aborted"],
    ),
    (
        Ending::Forfeit,
        &[
            "by forfeit", "on forfeit", "by default", "forfeits the game", "forfeited the game",
            "rules infraction", "makes an illegal move", "by illegal move", "did not show",
            "didnt show", "did not appear", "didnt move", "was forfeited", "was disqualified",
            "cheat detected", "kampflos", "par forfait", "incomparecencia",
            "white forfeited", "black forfeited", "white forfeits because", "black forfeits because",
            "was defaulted", "forfeit due to", "false win claim", "false draw claim",
        ],
        &["forfeit", "forfeits", "forfeited", "default", "defaulted", "walkover", "no show", "ff",
          "illegal move", "disqualified", "unplayed", "forfait", "nostart"],
    ),
    (
        Ending::Adjudication,
        &["by adjudication", "was adjudicated", "arbiter decision", "arbiters decision"],
        &["adjudication", "adjudicated", "win rule", "draw rule", "syzygytb"],
    ),
    (Ending::Agreement, &["by agreement", "mutual agreement", "draw agreed"], &["agreement", "agreed"]),
    (
        Ending::Resignation,
        &["resigns", "resigned", "by resignation"],
        &["resign", "resignation", "gave up", "aufgabe", "aufgegeben"],
    ),
];

/// The most words of a note that is no sentence about the position.
const SHORT_NOTE: usize = 4;

/// What a game says about its own end.
#[derive(Clone, Copy, PartialEq)]
enum Statement {
    Nothing,
    Names(Ending),
    /// Some other reason, or several.
    Unclear,
}

impl Ending {
    /// How the game ended, if that is known. Where several endings apply, this is the one that
    /// ended it: a variant's own rule, mate or stalemate, then a stated reason, then a draw that
    /// the position allowed.
    ///
    /// # Errors
    /// The game is invalid.
    pub fn of(game: &RawGame<'_>) -> Result<Option<Ending>, Error> {
        let end = End::of(game)?;
        let on_board = |endings: &[Ending]| -> Result<Option<Ending>, Error> {
            for &ending in endings {
                if end.shows(ending, game)? {
                    return Ok(Some(ending));
                }
            }
            Ok(None)
        };
        if let Some(ending) = on_board(&[Ending::VariantEnd, Ending::Checkmate, Ending::Stalemate])?
        {
            return Ok(Some(ending));
        }
        Ok(match (statement(game), game.result()) {
            (Statement::Names(ending), _) if ending != Ending::Resignation => Some(ending),
            (Statement::Unclear, GameResult::Win(_)) => None,
            (_, GameResult::Win(_)) => Some(Ending::Resignation),
            _ => on_board(&[Ending::InsufficientMaterial, Ending::Repetition, Ending::FiftyMoves])?,
        })
    }

    /// Whether this is true of the game's end. Several may be, as when a flag falls in a repetition.
    ///
    /// # Errors
    /// The answer needs the last position, and the game is invalid.
    pub fn applies_to(self, game: &RawGame<'_>) -> Result<bool, Error> {
        use Ending::*;
        Ok(match self {
            Checkmate | Stalemate | InsufficientMaterial | Repetition | FiftyMoves | VariantEnd => {
                End::of(game)?.shows(self, game)?
            }
            Resignation => {
                matches!(game.result(), GameResult::Win(_))
                    && matches!(statement(game), Statement::Nothing | Statement::Names(Resignation))
                    && !End::of(game)?.is_won()
            }
            _ => statement(game) == Statement::Names(self),
        })
    }
}

/// A game's last position.
enum End {
    Standard(Position),
    Variant(VariantPosition),
    /// Without both kings, no placement ends a game of standard chess.
    Diagram,
}

impl End {
    fn of(game: &RawGame<'_>) -> Result<End, Error> {
        if !game.is_variant() {
            return Ok(End::Standard(game.main_line()?.played.end));
        }
        let end = game.variant_end()?.0;
        Ok(if end.rules == Rules::Standard { End::Diagram } else { End::Variant(end) })
    }

    fn is_won(&self) -> bool {
        match self {
            End::Standard(end) => end.is_checkmate(),
            End::Variant(end) => end.is_checkmate() || end.variant_outcome().is_some(),
            End::Diagram => false,
        }
    }

    fn shows(&self, ending: Ending, game: &RawGame<'_>) -> Result<bool, Error> {
        Ok(match (self, ending) {
            (End::Standard(end), Ending::Checkmate) => end.is_checkmate(),
            (End::Standard(end), Ending::Stalemate) => DrawReason::Stalemate.holds(end, 1),
            (End::Standard(end), Ending::InsufficientMaterial) => {
                DrawReason::InsufficientMaterial.holds(end, 1)
            }
            (End::Standard(end), Ending::FiftyMoves) => DrawReason::FiftyMoves.holds(end, 1),
            (End::Standard(end), Ending::Repetition) => {
                let line = game.main_line()?;
                let since_zeroing = line
                    .hashes
                    .iter()
                    .rev()
                    .take((end.halfmove_clock() as usize).saturating_add(1));
                let times = since_zeroing.filter(|&&it| it == end.zobrist()).count();
                DrawReason::ThreefoldRepetition.holds(end, times)
            }
            (End::Variant(end), _) if end.variant_outcome().is_some() => {
                ending == Ending::VariantEnd
            }
            (End::Variant(end), Ending::Checkmate) => end.is_checkmate(),
            (End::Variant(end), Ending::Stalemate) => end.is_stalemate(),
            (End::Variant(end), Ending::InsufficientMaterial) => end.is_insufficient_material(),
            (End::Variant(end), Ending::FiftyMoves) => {
                end.has_made_no_progress(50) && !end.is_checkmate()
            }
            (End::Variant(end), Ending::Repetition) => {
                let mut times = 1;
                game.variant_replay(|it, _| times += usize::from(it.repeats(end)))?;
                times >= 3
            }
            _ => false,
        })
    }
}

fn statement(game: &RawGame<'_>) -> Statement {
    match (first_statement(game), game.result()) {
        // Only a draw can be agreed, so either the words or the result are wrong.
        (Statement::Names(Ending::Agreement), GameResult::Win(_)) => Statement::Unclear,
        (statement, _) => statement,
    }
}

/// The first of the tags and the last comment that says anything.
fn first_statement(game: &RawGame<'_>) -> Statement {
    for name in ["Termination", "TerminationDetails", "ResultDescription"] {
        let Some(reason) = game.known_tag(name) else { continue };
        if ["normal", "-"].iter().any(|it| reason.trim().eq_ignore_ascii_case(it)) {
            continue;
        }
        return match read_statement(game, &reason, usize::MAX) {
            Statement::Nothing => Statement::Unclear,
            statement => statement,
        };
    }
    if game.tag("Result").is_some_and(|result| marks_forfeit(&result)) {
        return Statement::Names(Ending::Forfeit);
    }
    read_statement(game, &main_line::last_comment(game), SHORT_NOTE)
}

/// If the `Result` tag marks a forfeit, whether each side gets the point.
pub(in crate::analysis) fn forfeit_winners(game: &RawGame<'_>) -> Option<ByColor<bool>> {
    let result = game.tag("Result").filter(|it| marks_forfeit(it))?;
    let signs: &[char] = if result.contains(['0', '1']) { &['1', '0'] } else { &['+', '-'] };
    let wins = |sign: Option<&str>| sign.is_some_and(|it| it.starts_with(signs[0]));
    Some(ByColor::new(wins(result.matches(signs).next()), wins(result.rmatches(signs).next())))
}

/// Such as `+/-`, `--+`, `0-0`, `1F-0F` or `1-0 ff`.
fn marks_forfeit(result: &str) -> bool {
    let has_only = |allowed: &str| result.chars().all(|it| allowed.contains(it));
    result == "0-0"
        || (has_only("+-/: ") && result.matches(['+', '-']).count() >= 2)
        || (has_only("01-: fF()") && result.contains(['f', 'F']))
}

fn read_statement(game: &RawGame<'_>, text: &str, short_note: usize) -> Statement {
    if text.trim().is_empty() {
        return Statement::Nothing;
    }
    let spaced = |text: &str| words(text).iter().fold(" ".to_owned(), |all, it| all + it + " ");
    // A player may be called anything, "Timeout" too.
    let names = ["White", "Black"].map(|side| spaced(&game.tag(side).unwrap_or_default()));
    let without = |text: String, name: &String| text.replacen(name, " ", 1);
    let mut text = names.iter().fold(spaced(text), without);
    let said: Vec<_> = text.split(' ').filter(|it| it.starts_with(char::is_alphabetic)).collect();
    // These name an ending only where they are all that is said.
    match said[..] {
        ["time" | "zeit" | "temps" | "tiempo" | "tijd"] => {
            return Statement::Names(Ending::Timeout);
        }
        ["white" | "black", "left" | "crashed"] => return Statement::Names(Ending::Abandonment),
        ["w", "o"] | ["bye"] => return Statement::Names(Ending::Forfeit),
        _ => {}
    }
    let is_short = said.len() <= short_note;
    let mut found = Statement::Nothing;
    let whole = PHRASES.map(|(ending, anywhere, _)| (ending, anywhere));
    let loose = PHRASES.map(|(ending, _, in_note)| (ending, if is_short { in_note } else { &[] }));
    for (ending, phrases) in whole.into_iter().chain(loose) {
        for phrase in phrases {
            if text.contains(phrase)
                && let phrase = format!(" {phrase} ")
                && text.contains(&phrase)
            {
                // "Time forfeit" is not also a forfeit, and nor is "forfeits by disconnection".
                text = text.replace(&phrase, " ").replace(" forfeits ", " ");
                let agrees = [Statement::Nothing, Statement::Names(ending)].contains(&found);
                found = if agrees { Statement::Names(ending) } else { Statement::Unclear };
            }
        }
    }
    found
}
