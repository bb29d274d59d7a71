//! Streaming the parts of games, and owning them.

use tabiya::{
    Position,
    pgn::{Comment, Error, Flow, GameResult, Nag, Ply, ReadError, Reader, Visitor},
};

/// Writes down each event, and gives `answer` to the first that reads `cue`.
struct Log {
    events: Vec<String>,
    cue: &'static str,
    answer: Flow,
}

impl Log {
    fn note(&mut self, event: impl ToString) -> Flow {
        self.events.push(event.to_string());
        let is_cue = event.to_string() == self.cue;
        if is_cue && self.events.iter().filter(|it| *it == self.cue).count() == 1 {
            self.answer
        } else {
            Flow::Continue
        }
    }
}

impl Visitor for Log {
    fn tag(&mut self, name: &str, value: &str) -> Flow {
        self.note(format!("{name}={value}"))
    }

    fn start(&mut self, _: &Position) -> Flow {
        self.note("start")
    }

    fn ply(&mut self, before: &Position, ply: Ply) -> Flow {
        self.note(ply.san(before))
    }

    fn comment(&mut self, comment: Comment<'_>) -> Flow {
        self.note(comment.text())
    }

    fn nag(&mut self, nag: Nag) -> Flow {
        self.note(nag)
    }

    fn begin_variation(&mut self) -> Flow {
        self.note("(")
    }

    fn end_variation(&mut self) -> Flow {
        self.note(")")
    }

    fn warning(&mut self, warning: Error) {
        self.note(warning.kind().name());
    }

    fn end_game(&mut self, _: Option<&Position>, result: GameResult) -> Flow {
        self.note(result)
    }
}

fn log(text: &str, cue: &'static str, answer: Flow) -> String {
    let (mut reader, mut log) = (Reader::new(text.as_bytes()), Log { events: vec![], cue, answer });
    while let Err(error) = reader.visit(&mut log as &mut dyn Visitor) {
        log.note(error);
    }
    log.events.join(" ")
}

const GAMES: &str = "[White \"A\"]\n[Black \"B\"]\n\n\
    1. e4 {a} e5! (1... c5 {b} 2. Nf3 (2. c3 d5) d6) 2. f4 1-0 {c}\n\n[White \"C\"]\n\n1. d4 *";

#[test]
fn a_visitor_sees_every_part_and_can_skip_or_stop_at_each() {
    let all = "White=A Black=B start e4 a e5 $1 ( c5 b Nf3 ( c3 d5 ) d6 ) f4 c 1-0";
    let next = "White=C start d4 *";
    assert_eq!(log(GAMES, "", Flow::Stop), format!("{all} {next}"));
    for cue in all.split(' ') {
        let events: Vec<&str> = all.split(' ').collect();
        let seen = events[..=events.iter().position(|it| *it == cue).unwrap()].join(" ");
        assert_eq!(log(GAMES, cue, Flow::Stop), seen);
        assert_eq!(log(GAMES, cue, Flow::SkipGame), format!("{seen} {next}"));
    }
    for (cue, moves) in [
        ("(", "e4 a e5 $1 ( f4 c 1-0"),
        ("c5", "e4 a e5 $1 ( c5 ) f4 c 1-0"),
        ("b", "e4 a e5 $1 ( c5 b ) f4 c 1-0"),
        ("c3", "e4 a e5 $1 ( c5 b Nf3 ( c3 ) d6 ) f4 c 1-0"),
        ("e5", "e4 a e5"),
    ] {
        let expected = format!("White=A Black=B start {moves} {next}");
        assert_eq!(log(GAMES, cue, Flow::SkipVariation), expected);
    }
}

#[test]
fn faults_reach_a_visitor_unless_it_skips_them() {
    let text = "1. e4 (1. d4 Ke7 2. c4) e5 2. Ke3 *\n\n1. c4 *";
    let seen = log(text, "", Flow::Stop);
    assert!(
        seen.starts_with("start e4 ( d4 illegal-move ) e5 1:31: game 1: move 2. Ke3"),
        "{seen}"
    );
    assert!(seen.ends_with("start c4 *"));
    assert_eq!(log(text, "e4", Flow::SkipGame), "start e4 start c4 *");
}

#[cfg(feature = "variants")]
#[test]
fn a_visitor_of_positions_is_given_the_text_of_a_diagram() {
    let diagram = "[FEN \"8/8/8/8/8/8/8/8 w\"] {Empty.} *";
    assert_eq!(log(diagram, "", Flow::Stop), "FEN=8/8/8/8/8/8/8/8 w diagram Empty. *");
}

#[test]
fn owned_games_outlive_their_reader_and_its_thread() {
    let read = || Reader::new("1. e4 *\n\n1. e5 *\n\n1. d4 d5 *".as_bytes()).games().collect();
    let games: Vec<_> = std::thread::spawn(read).join().unwrap();
    let [Ok(first), Err(ReadError::Game { number: 2, .. }), Ok(last)] = &games[..] else {
        panic!("{games:?}")
    };
    assert_eq!((first.mainline().count(), last.mainline().count()), (1, 2));
    let prose: Vec<_> = Reader::new("Dear all".as_bytes()).games().collect();
    assert!(matches!(prose[..], [Err(ReadError::Io(_))]));
}
