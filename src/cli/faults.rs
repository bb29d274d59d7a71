//! A review's faults in words and tables, for the terminal and the web page.

use tabiya::analysis::review::{Cause, Counts, Fault, Summary};

pub(super) fn plural(fault: Fault) -> &'static str {
    ["inaccuracies", "mistakes", "blunders"][fault as usize]
}

/// Such as `1 blunder` or `2 inaccuracies`.
pub(super) fn counted(fault: Fault, count: usize) -> String {
    match count {
        1 => format!("1 {fault}").to_lowercase(),
        _ => format!("{count} {}", plural(fault)),
    }
}

/// The faults by phase, kind and time left, each table with its headings in the first row.
pub(super) fn tables(summary: &Summary) -> [Vec<Vec<String>>; 3] {
    let cause = |it: Option<Cause>| it.map_or("not explained".to_owned(), |it| it.to_string());
    [
        table(["phase", "moves"], true, summary.by_phase().map(|(it, n)| (it.to_string(), n))),
        table(["kind", "faults"], false, summary.by_cause().map(|(it, n)| (cause(it), n))),
        table(
            ["time left", "moves"],
            true,
            summary.by_time_left().map(|(it, n)| (it.to_string(), n)),
        ),
    ]
}

fn table(
    first_headings: [&str; 2],
    has_rate: bool,
    rows: impl Iterator<Item = (String, Counts)>,
) -> Vec<Vec<String>> {
    let headings = first_headings.into_iter().chain(Fault::ALL.map(plural));
    let headings = headings.chain(has_rate.then_some("? or ?? per 100")).map(str::to_owned);
    let row = |(name, counts): (String, Counts)| {
        let numbers = [counts.moves, counts.inaccuracies, counts.mistakes, counts.blunders];
        let rate = has_rate.then(|| format!("{:.1}", counts.rate()));
        [name].into_iter().chain(numbers.map(|it| it.to_string())).chain(rate).collect()
    };
    [headings.collect()].into_iter().chain(rows.map(row)).collect()
}
