use tabiya::analysis::Ending::{self, *};

use super::ask;

/// The ending, after checking that it is the only one that applies.
fn ending(text: &str) -> Option<Ending> {
    ask(text, |game| {
        let ending = Ending::of(game).unwrap();
        let applying = Ending::ALL.iter().copied().filter(|it| it.applies_to(game).unwrap());
        assert_eq!(applying.collect::<Vec<_>>(), Vec::from_iter(ending), "{text}");
        ending
    })
}

#[test]
fn the_tag_or_the_last_comment_names_the_ending() {
    let cases: [(Option<Ending>, &[&str]); 6] = [
        (
            Some(Timeout),
            &[
                "Time forfeit",
                "White forfeits on time",
                "Black wins on time.",
                "Time",
                "(time)",
                "White ran out of time",
                "White's flag fell",
                "Zeitüberschreitung",
                "time out",
                "+0.31/12 1.2s, White loses on time",
                "lost on time in a won position",
                "0-1 on time",
                "0-1 (time)",
                "TimeForfeit",
                "White's time ran out",
                "White exceeded time limit",
                "Black wins - White out of time",
                "White flagged here in a won position",
                "White forfeited on time",
            ],
        ),
        (
            Some(Abandonment),
            &[
                "Abandoned",
                "Black won - game abandoned",
                "White forfeits by disconnection",
                "White left the game.",
                "White's engine crashed",
            ],
        ),
        (
            Some(Forfeit),
            &[
                "Forfeit",
                "Black wins by default",
                "Rules infraction",
                "kampflos",
                "no-show",
                "w/o",
                "White forfeited because his phone rang",
                "Xboard: Forfeit due to invalid move: e2e5",
            ],
        ),
        (
            Some(Adjudication),
            &["adjudication", "TCEC win rule", "Black wins by adjudication: SyzygyTB"],
        ),
        (
            Some(Resignation),
            &["White resigns", "Timeout won by resignation", "White resigned in time trouble"],
        ),
        (None, &["White resigned rather than lose on time"]),
    ];
    for (expected, reasons) in cases {
        for reason in reasons {
            for text in [
                format!("[Black \"Timeout\"] [Termination \"{reason}\"] 1. e4 c5 0-1"),
                format!(
                    "[Black \"Timeout\"] [Termination \"Normal\"] 1. e4 c5 {{ [%clk 0:00:01] {reason} }} 0-1"
                ),
                format!("[Black \"Timeout\"] 1. e4 c5 (1... e5 {{ resigns }}) 0-1 {{{reason}}}"),
            ] {
                assert_eq!(ending(&text), expected, "{text}");
            }
        }
    }
}

#[test]
fn other_comments_name_no_ending() {
    for text in [
        "1. e4 { White nearly lost on time } c5 0-1",
        "1. e4 c5 (1... e5 { wins on time }) 0-1",
        "1. e4 c5 { White has abandoned the defence of d4 } 0-1",
        "1. e4 c5 { White left the queen } 0-1",
        "1. e4 c5 { The pawn arrives just on time for the attack } 0-1",
    ] {
        assert_eq!(ending(text), Some(Resignation), "{text}");
    }
}

#[test]
fn the_result_and_the_board_have_their_say() {
    let last_move = |mv| format!("[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 99 80\"] 80. {mv} *");
    assert_eq!(ending(&last_move("Ra8#")), Some(Checkmate));
    assert_eq!(ending(&last_move("Ra7")), Some(FiftyMoves));
    assert_eq!(ending("[Result \"+/-\"] *"), Some(Forfeit));
    assert_eq!(ending("[Termination \"death\"] 1. e4 1-0"), None);
    assert_eq!(ending("1. e4 { Game drawn by mutual agreement } 1/2-1/2"), Some(Agreement));
    assert_eq!(ending("1. e4 { draw agreed } 1-0"), None);
    assert_eq!(ending("1. e4 1/2-1/2"), None);
}
