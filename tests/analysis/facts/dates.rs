use tabiya::{
    analysis::{Criterion, Date, Filter, Span},
    pgn::ErrorKind,
};

use super::ask;

#[test]
fn a_date_is_read_in_any_order_as_far_as_it_is_certain() {
    let cases: [(&str, &[&str]); 5] = [
        (
            "2024-03-27",
            &[
                "2024.03.27",
                "2024/3/27",
                "20240327",
                "2024.27.03",
                "27.03.2024",
                "27/3/2024",
                "03/27/2024",
                "27-03-2024",
                "27. 3. 2024",
                "27 March 2024",
                "March 27, 2024",
                "27th Mar 2024",
                "27-MAR-2024",
                "27Mar2024",
                "27.III.2024",
                "Wed 27.03.2024",
                "2024.03.27?",
                "2024 Mar 27",
                "27. März 2024",
                "27 mars 2024",
                "27 de marzo de 2024",
                "27 марта 2024 г.",
                "2024年3月27日",
                "2024-03-27T18:30:00+01:00",
                "2024.03.27 18:30",
                "27.03.2024 9:05:00",
                "Wed, 27 Mar 2024 10:00:00 +0100",
                "Wed Mar 27 10:00:00 2024",
                "2024.03.27.",
            ],
        ),
        (
            "2024-04-04",
            &["04.04.2024", "4 avril 2024", "mardi 4 avril 2024", "martes, 4 abril 2024"],
        ),
        (
            "2024-02",
            &[
                "2024.02.??",
                "2024.02.31",
                "??.02.2024",
                "02/2024",
                "Feb 2024",
                "2024.02.2?",
                "Feb 2024, round 3",
                "3-5 February 2024",
            ],
        ),
        (
            "2024",
            &[
                "2024.??.??",
                "2024.??.05",
                "??.??.2024",
                "03.04.2024",
                "Spring 2024",
                "2024/2025",
                "13.13.2024",
                "March-April 2024",
                "27.??.2024",
                "Marathon 2024",
                "2024.1?.05",
                "2024?",
                "2024-W13-3",
                "Round 3 2024",
                "Q1 2024",
            ],
        ),
        (
            "",
            &[
                "????.??.??",
                "0000.00.00",
                "27.03.24",
                "19??.??.??",
                "0001.01.01",
                "9999.99.99",
                "",
                "unknown",
            ],
        ),
    ];
    for (expected, spellings) in cases {
        for text in spellings {
            let date = Date::from_tag(text).map(|date| date.to_string());
            assert_eq!(date.unwrap_or_default(), expected, "{text}");
        }
    }
}

#[test]
fn a_date_with_two_readings_needs_a_range_that_holds_both_and_says_so() {
    let verdict = |range: &str, player: &str| {
        let filter = Filter::default()
            .require(Criterion::date(range.parse::<Span<Date>>().unwrap()))
            .require(Criterion::player(player));
        let mut warnings = Vec::new();
        let is_chosen = ask("[White \"Ada\"]\n[Date \"03.04.2024\"]\n\n*", |game| {
            filter.accepts_with_warnings(game, &mut |it| {
                warnings.push((it.line(), it.kind().clone()))
            })
        });
        (is_chosen.unwrap(), warnings)
    };
    let warning = vec![(2, ErrorKind::AmbiguousDate("03.04.2024".into()))];
    assert_eq!(verdict("2024.03.04..2024.04.03", "ada"), (true, vec![]));
    assert_eq!(verdict("2024.03", "ada"), (false, warning.clone()));
    assert_eq!(verdict("2024.04.03..", "ada"), (false, warning));
    assert_eq!(verdict("2024.05", "ada"), (false, vec![]));
    assert_eq!(verdict("2024.03", "tobin"), (false, vec![]));
}
