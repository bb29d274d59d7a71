//! Whatever an engine says, the client sends whole lines, and takes one move for each search.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{
    Game,
    engine::Limits,
    uci::{Answer, Request, Session},
};

fuzz_target!(|text: &str| {
    let request = Request::new(&Game::default(), &Limits::default().depth(1));
    let (mut session, mut searches) = (Session::default(), 0_i32);
    session.introduce();
    // Each empty line stands for the caller's next search.
    for line in text.split(['\n', '\r']) {
        if line.is_empty() {
            for option in session.options().cloned().collect::<Vec<_>>() {
                let _ = session.set_option(&option.name, option.max.unwrap_or(1));
            }
            searches += i32::from(session.search(&request).is_ok());
        }
        say_all(&mut session);
        if let Answer::BestMove(_, _) = session.hear(line) {
            searches -= 1;
            session.ponder(request.clone());
        }
        assert!(searches >= 0);
    }
    for answer in ["uciok", "readyok", "bestmove e2e4"].iter().cycle().take(6 * text.len() + 12) {
        session.stop();
        say_all(&mut session);
        searches -= i32::from(matches!(session.hear(answer), Answer::BestMove(..)));
    }
    assert!(session.is_idle() && searches == 0);
});

fn say_all(session: &mut Session) {
    while let Some(line) = session.next_line() {
        assert!(!line.is_empty() && !line.contains(['\n', '\r']));
    }
}
