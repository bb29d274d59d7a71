use tabiya::{
    CastlingSide, Game,
    engine::{Control, Elo, Limits, Score},
    uci::{AnyEngine, Client, ClientError},
};

use crate::session::{CHECKMATE, MATE_IN_ONE, TABIYA};

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap())
}

#[test]
fn it_drives_a_real_engine() {
    let mut client = Client::spawn(TABIYA).unwrap();
    assert!(client.name().starts_with("tabiya "));
    client.set_option("hash", 4).unwrap();
    client.set_option("Clear Hash", "").unwrap();
    client.new_game().unwrap();

    let limits = Limits::default().depth(4);
    let report = client.analyse(&game(MATE_IN_ONE), &limits.clone().lines(3)).unwrap();
    assert_eq!(report.best_move().unwrap().to_string(), "a1a8");
    assert_eq!((report.lines.len(), report.lines[0].score), (3, Score::Mate(1)));
    assert!(report.depth > 0 && report.nodes > 0);

    let mated = client.analyse(&game(CHECKMATE), &limits).unwrap();
    assert_eq!((mated.best_move(), mated.lines[0].score), (None, Score::Mate(0)));

    let mut chess960 = game("1rk5/8/8/8/8/8/8/6KR w Hb - 0 1");
    chess960.play(chess960.position().find_castling(CastlingSide::King).unwrap()).unwrap();
    let castles = chess960.position().find_castling(CastlingSide::Queen).unwrap();
    let report = client.analyse(&chess960, &limits.moves([castles])).unwrap();
    assert_eq!((report.best_move(), report.lines.len()), (Some(castles), 1));
}

#[test]
fn options_that_a_search_depends_on_cannot_be_changed_behind_its_back() {
    let mut client = Client::spawn(TABIYA).unwrap();
    let castling = game("4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    let castles = castling.position().find_castling(CastlingSide::King).unwrap();
    let before = client.analyse(&Game::default(), &Limits::default().depth(3).lines(3)).unwrap();
    assert!(matches!(client.set_option("multi pv", 1), Err(ClientError::Managed(_))));
    assert!(matches!(client.set_option("uci_chess960", true), Err(ClientError::Managed(_))));
    let after = client.analyse(&Game::default(), &Limits::default().depth(3).lines(3)).unwrap();
    assert_eq!((before.lines.len(), after.lines.len()), (3, 3));
    let report = client.analyse(&castling, &Limits::default().depth(1).moves([castles]));
    assert_eq!(report.unwrap().best_move(), Some(castles));
}

#[test]
fn it_refuses_what_would_derail_the_engine() {
    let mut client = Client::spawn(TABIYA).unwrap();
    assert!(matches!(client.set_option("Contempt", 1), Err(ClientError::NoSuchOption(_))));
    assert!(matches!(client.set_option("Hash", "1\nquit"), Err(ClientError::ControlCharacter)));
    let refusal = client.set_option("threads", 0).unwrap_err().to_string();
    assert_eq!(refusal, "the option \"Threads\" must be from 1 to 256, not \"0\"");
    let endless = client.analyse(&Game::default(), &Limits::default());
    assert!(matches!(endless, Err(ClientError::NoLimit)));
    assert!(matches!(Client::spawn(format!("{TABIYA} uci")), Err(ClientError::Start(_))));
}

#[test]
fn either_engine_streams_three_lines_until_it_is_stopped() {
    for program in [None, Some(TABIYA.as_ref())] {
        let (mut engine, control) = (AnyEngine::open(program).unwrap(), Control::new());
        assert!(engine.name().starts_with("tabiya "));
        let (limits, mut depths) = (Limits::default().lines(3), Vec::new());
        let report = engine.search(&Game::default(), &limits, &control, |so_far| {
            depths.push(so_far.depth);
            if so_far.depth >= 3 && so_far.lines.len() == 3 {
                control.stop();
            }
        });
        assert_eq!(report.unwrap().lines.len(), 3);
        assert!(depths.is_sorted() && depths[0] == 1, "{depths:?}");

        engine.set_strength(Some(Elo::MAX)).unwrap();
        engine.set_strength(None).unwrap();
        let mut choose =
            |fen| engine.choose_move(&game(fen), &limits.clone().depth(3), &Control::new());
        assert_eq!(choose(MATE_IN_ONE).unwrap().unwrap().to_string(), "a1a8");
        assert_eq!(choose(CHECKMATE).unwrap(), None);
    }
}

#[cfg(unix)]
mod mock {
    use std::{process::Command, time::Duration};

    use super::*;

    const SHORT: Duration = Duration::from_millis(100);
    const LONG: Duration = Duration::from_secs(120);

    fn shell(script: &str, patience: Duration) -> Result<Client, ClientError> {
        Client::from_command(Command::new("sh").args(["-c", script]), patience)
    }

    /// An engine that answers `uci`, and otherwise follows these arms of a shell's `case`.
    fn engine(arms: &str, mut patience: Duration) -> Client {
        let script = format!(
            "while read -r c _; do case $c in uci) echo uciok;; quit) exit;; {arms} esac; done"
        );
        // On a busy machine even the handshake can outlast a short patience.
        while patience < LONG {
            match shell(&script, patience) {
                Ok(client) => return client,
                Err(_) => patience *= 2,
            }
        }
        shell(&script, patience).unwrap()
    }

    fn analyse(client: &mut Client) -> Result<Vec<String>, String> {
        let report = client.analyse(&Game::default(), &Limits::default().depth(9));
        let describe = |line: &tabiya::engine::Line| format!("{} {}", line.score, line.moves.len());
        Ok(report.map_err(|cause| cause.to_string())?.lines.iter().map(describe).collect())
    }

    #[test]
    fn other_programs_are_no_engines() {
        for script in ["exit", "exec cat", "exec yes", "exec cat /dev/zero"] {
            assert!(matches!(shell(script, SHORT), Err(ClientError::NotAnEngine)), "{script}");
        }
    }

    #[test]
    fn a_failing_engine_is_named_for_its_fault() {
        for (go, expected) in [
            ("exit 3", "the engine ended unexpectedly (exit status: 3)"),
            ("echo bestmove e2e4", "the engine gave a move but no score"),
            ("echo bestmove e3e4", "the engine's best move is wrong: there is no piece on e3"),
        ] {
            assert_eq!(analyse(&mut engine(&format!("go) {go};;"), LONG)), Err(expected.into()));
        }
        let chess960 = game("1rk5/8/8/8/8/8/8/6KR w Hb - 0 1");
        let refusal = engine("", LONG).analyse(&chess960, &Limits::default().depth(1)).unwrap_err();
        assert_eq!(refusal.to_string(), "the engine has no option \"UCI_Chess960\"");
    }

    #[test]
    fn a_silent_engine_is_stopped_and_then_ended() {
        let mut client = engine("", SHORT);
        assert_eq!(analyse(&mut client), Err("the engine did not answer \"stop\" in time".into()));
        assert!(matches!(client.new_game(), Err(ClientError::Ended(_))));
    }

    #[test]
    fn an_engine_that_talks_but_never_answers_is_ended() {
        let chatter = "go) while echo info depth 1 string thinking; do sleep 0.01; done;;";
        for arms in ["isready) echo readyok;;", chatter] {
            let expected = "the engine did not answer \"stop\" in time";
            assert_eq!(analyse(&mut engine(arms, SHORT)), Err(expected.into()), "{arms}");
        }
    }

    #[test]
    fn a_flood_and_an_endless_line_are_refused() {
        for (go, expected) in [
            ("yes", "the engine floods its output: over 200000 lines or 32 MiB"),
            ("yes $(printf %060000d 1)", "the engine floods its output"),
            ("yes | tr -d '\\n'", "the engine wrote a line of over 64 KiB"),
        ] {
            let error = analyse(&mut engine(&format!("go) {go};;"), LONG)).unwrap_err();
            assert!(error.starts_with(expected), "{go}: {error}");
        }
    }

    #[test]
    fn a_crash_is_noticed_while_a_child_holds_the_pipe() {
        let mut client = engine("go) sleep 600 & exit 3;;", LONG);
        assert_eq!(
            analyse(&mut client),
            Err("the engine ended unexpectedly (exit status: 3)".into())
        );
    }

    #[test]
    fn a_move_can_be_chosen_without_a_score() {
        let mut engine = AnyEngine::from(engine("go) echo bestmove e2e4;;", LONG));
        let chosen =
            engine.choose_move(&Game::default(), &Limits::default().depth(1), &Control::new());
        assert_eq!(chosen.unwrap().unwrap().to_string(), "e2e4");
    }

    #[test]
    fn the_overhead_is_kept_back_from_the_clock() {
        let script = "while read -r c _ time _; do case $c in uci) echo uciok;; quit) exit;; \
            go) echo info depth 1 score cp $time pv e2e4; echo bestmove e2e4;; esac; done";
        let remaining = Duration::from_millis(9000);
        let clock = tabiya::engine::Clock::new(remaining, SHORT);
        let limits = Limits::default().clock(clock).overhead(SHORT);
        let report = shell(script, LONG).unwrap().analyse(&Game::default(), &limits).unwrap();
        assert_eq!(report.lines[0].score, Score::Centipawns(8900));
    }

    #[test]
    fn a_rating_that_the_engine_would_ignore_is_refused() {
        let script = "read -r _; echo option name UCI_Elo type spin default 9000 min 9000 max 9999; \
            echo uciok; read -r _";
        let refusal = AnyEngine::from(shell(script, LONG).unwrap()).set_strength(Some(Elo::MIN));
        assert_eq!(
            refusal.unwrap_err().to_string(),
            "the engine only plays at ratings from 9000 to 9999"
        );
    }

    #[test]
    fn untidy_output_is_understood() {
        let output = "Hello\\r\\ninfo depth 3 pv e2e4 e7e5 e4e5 score cp 20\\r\\n\
            info string score cp 999 pv d2d4\\ninfo depth 4 score cp 70 lowerbound pv e2e4\\n\
            info currmove g1f3\\nbestmove e2e4 ponder (none)\\r\\n";
        let mut client = engine(&format!("go) printf '{output}';;"), LONG);
        assert_eq!(analyse(&mut client), Ok(vec!["+0.20 2".into()]));
    }
}
