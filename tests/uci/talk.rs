//! The client's half of the protocol, line by line.

use std::time::Duration;

use tabiya::{
    ByColor, Color, Game, Score,
    engine::Limits,
    uci::{Answer, Fact, Request, Session},
};

const INTRODUCTION: &str = "Welcome
id name Mock  1
option name Hash type spin default 16 min 1 max 64
option name Clear Hash type button
option name Log File type string default my min var.txt
option name Ponder type check default false
option name MultiPV type spin default 1 min 1 max 9
option name UCI_Opponent type string default
option name UCI_Variant type combo default chess var chess var king of the hill";

fn said(session: &mut Session) -> Vec<String> {
    std::iter::from_fn(|| session.next_line()).collect()
}

fn introduced() -> Session {
    let mut session = Session::default();
    session.introduce();
    assert_eq!(said(&mut session), ["uci"]);
    assert!(INTRODUCTION.lines().all(|line| session.hear(line) == Answer::Nothing));
    assert_eq!(session.hear("uciok"), Answer::Ready);
    session
}

fn request(change: impl FnOnce(&mut Request)) -> Request {
    let mut request = Request::new(&Game::default(), &Limits::default().depth(1));
    change(&mut request);
    request
}

/// What is said before the position, to an engine that answers at once.
fn preparation(session: &mut Session, request: &Request) -> Vec<String> {
    session.search(request).unwrap();
    let mut lines = said(session);
    session.hear("readyok");
    lines.extend(said(session));
    assert_eq!(session.hear("bestmove (none)"), Answer::BestMove(None, None));
    lines.into_iter().take_while(|line| !line.starts_with("position")).collect()
}

#[test]
fn options_are_read_whole() {
    let session = introduced();
    assert_eq!(session.id(), [("name".into(), "Mock  1".into())]);
    let option = |name| session.option(name).unwrap();
    assert_eq!((option("hash").min, option("hash").max), (Some(1), Some(64)));
    assert_eq!(option("Log File").default.as_deref(), Some("my min var.txt"));
    assert_eq!(option("UCI_Variant").choices, ["chess", "king of the hill"]);
}

#[test]
fn the_options_of_one_search_are_undone_for_the_next() {
    let mut session = introduced();
    session.set_option("hash", 8).unwrap();
    session.set_option("Clear Hash", "").unwrap();
    assert_eq!(said(&mut session), ["setoption name Hash value 8", "setoption name Clear Hash"]);
    let special = request(|it| {
        (it.lines, it.options) = (Some(2), vec![("Hash".into(), "1".into())]);
    });
    let lines = ["setoption name Hash value 1", "setoption name MultiPV value 2"];
    assert_eq!(preparation(&mut session, &special), lines);
    let lines = ["setoption name Hash value 8", "setoption name MultiPV value 1"];
    assert_eq!(preparation(&mut session, &request(|_| {})), lines);
    assert!(preparation(&mut session, &request(|_| {})).is_empty());
}

#[test]
fn each_new_game_hears_of_the_opponent() {
    let mut session = introduced();
    let game = request(|it| {
        (it.is_new_game, it.options) = (true, vec![("UCI_Opponent".into(), "Ada".into())]);
    });
    for _ in 0..2 {
        let lines = ["ucinewgame", "isready", "setoption name UCI_Opponent value Ada"];
        assert_eq!(preparation(&mut session, &game), lines);
    }
}

#[test]
fn a_refused_search_says_nothing() {
    let mut session = introduced();
    for wrong in [
        request(|it| it.lines = Some(10)),
        request(|it| it.is_chess960 = true),
        request(|it| it.variant = Some("horde".into())),
        request(|it| it.options = vec![("ponder".into(), "true".into())]),
        request(|it| it.moves = vec!["e2e4\nquit".into()]),
    ] {
        assert!(session.search(&wrong).is_err() && session.is_idle(), "{wrong:?}");
    }
}

#[test]
fn pondering_is_used_only_for_the_expected_search() {
    let second = Some(Duration::from_secs(1));
    let first = request(|it| {
        it.clocks = ByColor::new(second, second);
        (it.increments[Color::Black], it.moves_to_go) = (second, Some(2));
    });
    let after =
        |reply: &str, spent| first.after(["e2e4".into(), reply.into()], Color::White, spent);
    for (reply, word) in [("e7e5", "ponderhit"), ("c7c5", "stop")] {
        let mut session = introduced();
        session.ponder(after("e7e5", Duration::from_millis(300)));
        let go = "go ponder wtime 700 btime 2000 binc 1000 movestogo 1 depth 1";
        assert_eq!(said(&mut session), ["position startpos moves e2e4 e7e5", go]);
        assert_eq!(session.hear("info depth 1"), Answer::Nothing);
        session.search(&after(reply, Duration::ZERO)).unwrap();
        assert_eq!(said(&mut session), [word]);
        let answer = session.hear("bestmove g1f3 ponder b8c6");
        assert_eq!(answer == Answer::BestMove(Some("g1f3"), Some("b8c6")), word == "ponderhit");
        assert_eq!(said(&mut session).len(), if word == "stop" { 2 } else { 0 });
    }
}

#[test]
fn info_lines_are_read_in_any_order() {
    let mut session = introduced();
    session.search(&request(|_| {})).unwrap();
    said(&mut session);
    let line = "info pv e7e8k N@f3 0000 depth x nodes 7 score upperbound mate -2 string pv  e2e4";
    let facts = vec![
        Fact::Pv(vec!["e7e8k", "N@f3", "0000"]),
        Fact::Count("nodes", 7),
        Fact::UpperBound,
        Fact::Score(Score::Mate(-2)),
        Fact::Text("pv  e2e4"),
    ];
    assert_eq!(session.hear(line), Answer::Info(facts));
    assert_eq!(session.hear("readyok"), Answer::Unexpected);
}
