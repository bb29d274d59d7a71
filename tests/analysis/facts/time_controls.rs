use tabiya::analysis::{Speed, TimeControl};

use super::ask;

/// Base and increment in seconds, and the speed, with `?` for what is unknown.
fn read(control: &str, rest: &str) -> String {
    ask(&format!("[TimeControl \"{}\"]\n{rest} *", control.replace('"', "\\\"")), |game| {
        let times = TimeControl::of(game).map_or("?".to_owned(), |it| {
            format!("{}+{}", it.base().as_secs_f64(), it.increment().as_secs_f64())
        });
        format!("{times} {}", Speed::of(game).map_or("?", Speed::name))
    })
}

#[test]
fn a_control_is_read_in_words_and_in_stages() {
    let cases: [(&str, &[&str]); 15] = [
        (
            "5400+30 classical",
            &[
                "5400+30",
                "40/5400+30:1800+30",
                "40/90+30:30+30",
                "90 min + 30 sec",
                "90m+30s",
                "90'+30''",
                "90'+30\"",
                "90’+30”",
                "G/90+30",
                "G90 inc 30",
                "G/90;d30",
                "1h30+30s",
                "1 hour 30 minutes plus 30 seconds per move",
                "1:30:00+30",
                "01:30:00+00:00:30",
                "1:30:00+0:30:00+0:00:30",
                "90min/40+30min+30sec",
                "90'/40 + 30' + 30''",
                "90 min + 30",
                "90 мин + 30 сек",
                "40/90, SD/30; +30",
                "90 minutes for 40 moves, then 30 minutes, with 30 seconds per move from move 1",
                "90 Minuten für 40 Züge + 30 Sekunden pro Zug",
            ],
        ),
        (
            "7200+0 classical",
            &["40/7200:3600", "40/120:60", "40 moves in 2 hours", "2h + 30min", "40/2, SD/1"],
        ),
        (
            "180+2 blitz",
            &[
                "180+2",
                "180|2",
                "3 min + 2 sec",
                "3m 2s",
                "3+2 blitz",
                "0:03:00+0:00:02",
                "3 minutes, 2 second increment",
            ],
        ),
        ("300+0 blitz", &["300", "5 min", "G/5", "Blitz 5 minutes", "*300", "5 min for the game"]),
        ("150+0 bullet", &["2.5 min", "2,5 min"]),
        ("60+0 classical", &["1/60", "60 seconds per move"]),
        ("259200+0 correspondence", &["1/259200", "3 days per move", "3 days"]),
        ("10+0.1 ultrabullet", &["10+0.1"]),
        ("7200+60 classical", &["2 hours + 1 min per move"]),
        ("604800+86400 correspondence", &["7 days + 1 day", "1 week + 1 day"]),
        ("900+10 rapid", &["Rapid 15+10"]),
        ("? correspondence", &["-", "Unlimited", "10 moves in 50 days"]),
        ("? blitz", &["Blitz"]),
        ("? classical", &["120+60"]),
        (
            "? ?",
            &[
                "90+30",
                "15+10",
                "3+2",
                "5",
                "0",
                "0+0",
                "25",
                "90",
                "1/2+0",
                "1/2 min",
                "G/2",
                "40/120",
                "?",
                "",
                "fast",
                "1e400",
                "-5",
                "90/40+30+30",
            ],
        ),
    ];
    for (expected, spellings) in cases {
        for control in spellings {
            assert_eq!(read(control, ""), expected, "{control}");
        }
    }
}

#[test]
fn the_clocks_or_the_event_tell_seconds_from_minutes() {
    let clock = |time| format!("1. e4 {{ [%clk {time}] }}");
    let cases = [
        ("90+30", clock("1:30:52"), "5400+30 classical"),
        ("90+30", clock("0:01:30"), "90+30 rapid"),
        ("3+2", clock("0:03:01"), "180+2 blitz"),
        ("1+0", clock("0:00:59"), "60+0 bullet"),
        ("60+0", clock("0:59:40"), "3600+0 classical"),
        ("60+0", clock("0:00:30"), "60+0 bullet"),
        ("40/120", clock("1:59:00"), "7200+0 classical"),
        ("3+2", clock("5:00:00"), "? ?"),
        ("5|0", "[Site \"Chess.com\"]".into(), "300+0 blitz"),
        ("60|0", clock("0:00:59"), "60+0 bullet"),
        ("60", "1. c4 { [%emt 0:0:4] } e5 { [%emt 0:11:30] }".into(), "3600+0 classical"),
        ("60", "1. c4 { [%emt 0:0:4] } e5 { [%emt 0:0:50] }".into(), "60+0 bullet"),
        ("120+12", "[Site \"FICS freechess.org\"]".into(), "120+12 rapid"),
        ("90+0", "[Event \"Arena\"] [Site \"https://lichess.org/abcd1234\"]".into(), "90+0 bullet"),
        ("90+30", "[Site \"https://lichess.org/broadcast/open/abcd1234\"]".into(), "? ?"),
        ("15+10", "[Event \"Winter Rapid\"]".into(), "900+10 rapid"),
        ("15", "[Event \"Winter Rapid\"]".into(), "900+0 rapid"),
        (
            "90+30",
            "[Event \"Rated Classical game\"] [Site \"https://lichess.org/a\"]".into(),
            "90+30 rapid",
        ),
    ];
    for (control, rest, expected) in cases {
        assert_eq!(read(control, &rest), expected, "{control} {rest}");
    }
}
