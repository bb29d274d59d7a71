//! The extension of an output is obeyed or refused.

use tabiya::toolkit::Input;

use super::*;

/// Whether a text is what its extension promises.
fn is_in_format(text: &str, extension: &str) -> bool {
    let is_table = |separator| {
        let mut reader =
            csv::ReaderBuilder::new().delimiter(separator).from_reader(text.as_bytes());
        let rows: Result<Vec<_>, _> = reader.records().collect();
        rows.is_ok_and(|rows| rows.first().is_some_and(|row| row.len() > 2))
    };
    let is_json = |text| serde_json::from_str::<serde_json::Value>(text).is_ok();
    match extension {
        "pgn" => text.starts_with('[') && text.contains("1. e4"),
        "csv" => is_table(b','),
        "tsv" => is_table(b'\t'),
        "jsonl" => text.starts_with('{') && text.lines().all(is_json),
        "json" => is_json(text),
        "epd" => text.parse::<tabiya::Epd>().is_ok(),
        "html" => text.contains("<html"),
        "svg" => text.starts_with("<svg"),
        _ => false,
    }
}

#[test]
fn every_command_obeys_or_refuses_every_extension() {
    let folder = Folder::new();
    let commands = WRITERS.map(|command| format!("pgn {command}"));
    for command in commands.iter().map(String::as_str).chain(["\"$TABIYA\" show"]) {
        for extension in ["pgn", "csv", "tsv", "jsonl", "json", "epd", "html", "svg", "xlsx"] {
            let name = format!("out.{extension}");
            folder.write(&name, "old");
            let (run, text) =
                (folder.run(&format!("{command} in.pgn -o {name}")), folder.read(&name));
            let is_obeyed = run.status == 0 && is_in_format(&text, extension);
            let is_refused = run.status == 2 && text == "old" && run.errors.contains(&name);
            assert!(is_obeyed || is_refused, "{command} -o {name}: {run:?} {text}");
        }
    }
}

#[test]
fn the_format_is_found_in_any_case_and_under_a_compression() {
    let folder = Folder::new();
    for command in ["export", "stats", "tree", "list"] {
        let expected = folder.succeed(&format!("pgn {command} --format csv in.pgn"));
        for name in ["a.csv", "a.CSV", "a.tsv.csv", "a.csv.gz", "a.Csv.ZST", "a.csv.zip"] {
            folder.succeed(&format!("pgn {command} in.pgn -o {name}"));
            let text = std::io::read_to_string(Input::open(folder.path(name)).unwrap());
            assert_eq!(text.unwrap(), expected, "{command} -o {name}");
        }
    }
}

#[test]
fn a_flag_decides_only_where_the_extension_says_nothing() {
    let folder = Folder::new();
    for name in ["a", "a.txt", "a.2024", "a.gz"] {
        folder.succeed(&format!("pgn export --format tsv in.pgn -o {name}"));
    }
    assert!(is_in_format(&folder.read("a.txt"), "tsv"));
    folder.succeed("pgn export --format jsonl in.pgn -o a.json");
    for contradiction in [
        "export --format tsv -o b.csv",
        "stats --format jsonl -o b.csv.gz",
        "review --html -o b.pgn",
        "review --list blunders -o b.html",
        "dedup --dropped b.csv",
    ] {
        folder.assert_refuses(&format!("pgn {contradiction} in.pgn"), "choose another name");
    }
}

#[test]
fn an_archive_that_cannot_be_written_is_refused() {
    let folder = Folder::new();
    for name in ["a.pgn.xz", "a.7z", "a.tar", "a.tar.gz", "a.tgz"] {
        folder.assert_refuses(&format!("pgn fmt in.pgn -o {name}"), "can be written");
    }
    assert_eq!(folder.names("."), ["in.pgn"]);
}
