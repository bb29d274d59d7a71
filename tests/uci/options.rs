use std::fs;

use tabiya::Position;

use crate::{
    book::book_bytes,
    session::{MATE_IN_ONE, after, best_moves, notes, talk},
};

#[test]
fn every_option_takes_its_own_default_in_any_case() {
    let lines = talk("uci");
    assert!(lines[0].starts_with("id name tabiya ") && lines[1].starts_with("id author "));
    assert_eq!(lines.last().unwrap(), "uciok");
    let options =
        lines.iter().filter_map(|line| line.strip_prefix("option name ")?.split_once(" type "));
    let (mut names, mut commands) = (Vec::new(), String::new());
    for (name, kind) in options {
        let default = after(kind, "default").first().copied().unwrap_or_default();
        commands += &format!("setoption name {} value {default}\n", name.to_uppercase());
        names.push(name);
    }
    let constants = names.extract_if(.., |name| name.starts_with(char::is_lowercase)).count();
    assert_eq!(constants > 0, cfg!(feature = "tune"));
    assert_eq!(
        names.join(", "),
        "Hash, Threads, MultiPV, Ponder, Move Overhead, Clear Hash, UCI_Chess960, UCI_ShowWDL, \
         UCI_LimitStrength, UCI_Elo, OwnBook, BookFile, SyzygyPath, SyzygyProbeLimit, EvalFile"
    );
    assert_eq!(talk(commands + "isready"), ["readyok"]);
}

#[test]
fn wrong_values_get_a_message() {
    for (setting, expected) in [
        ("name Threads value 257", "Threads is unchanged: \"257\" is not a number from 1 to 256"),
        ("name multipv value -1", "MultiPV is unchanged: \"-1\" is not a number from 1 to 256"),
        ("name Hash", "Hash is unchanged: \"\" is not a number from 1 to 1048576"),
        ("name OwnBook value yes", "OwnBook is unchanged: \"yes\" is not true or false"),
        ("name Contempt value 1", "there is no option \"Contempt\""),
        ("", "setoption needs a name"),
    ] {
        assert_eq!(notes(&talk(format!("setoption {setting}"))), [expected]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hash_table_that_cannot_be_had_gets_a_message() {
    use crate::session::{Session, TABIYA};

    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -v 2000000 && exec \"$0\"", TABIYA]);
    let lines =
        Session::of(&mut limited).send("setoption name Hash value 4096\ngo depth 2").finish();
    assert!(notes(&lines)[0].starts_with("Hash is unchanged: "));
    assert_eq!(best_moves(&lines).len(), 1);
}

#[test]
fn there_can_be_more_threads_than_cores() {
    let lines = talk("setoption name Threads value 256\ngo nodes 2000");
    assert_eq!((notes(&lines).len(), best_moves(&lines).len()), (0, 1));
}

#[test]
fn multipv_comes_in_full_sets() {
    for (wanted, size) in [(3, 3), (256, 20)] {
        let lines = talk(format!("setoption name MultiPV value {wanted}\ngo nodes 30000"));
        let [infos @ .., answer] = &lines[..] else { panic!("no output") };
        assert_eq!(infos.len() % size, 0);
        for set in infos.chunks(size) {
            let column = |name| set.iter().map(move |line| after(line, name)[0]);
            assert!(column("multipv").eq((1..=size).map(|number| number.to_string())));
            assert!(column("depth").all(|depth| depth == after(&set[0], "depth")[0]));
            assert!(column("cp").rev().is_sorted_by_key(|score| score.parse::<i32>().unwrap()));
            assert_eq!(column("pv").collect::<std::collections::HashSet<_>>().len(), size);
        }
        assert_eq!(after(&infos[infos.len() - size], "pv")[0], after(answer, "bestmove")[0]);
    }
}

#[test]
fn wdl_follows_the_score_and_adds_up() {
    let lines = talk("setoption name UCI_ShowWDL value true\ngo depth 1");
    let [_, _, "wdl", win, draw, loss, "nodes", ..] = after(&lines[0], "score")[..] else {
        panic!("{lines:#?}");
    };
    assert_eq!([win, draw, loss].iter().map(|it| it.parse::<u32>().unwrap()).sum::<u32>(), 1000);
}

#[test]
fn castling_takes_the_rook_only_in_chess960() {
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1h1\n";
    let lines = talk(format!("{castle}setoption name UCI_Chess960 value true\n{castle}"));
    assert_eq!(best_moves(&lines), ["e1g1", "e1h1"]);

    let shuffled = "position fen 4k3/8/8/8/8/8/8/1RK5 w Q - 0 1\ngo perft 1";
    assert!(
        talk(format!("setoption name UCI_Chess960 value true\n{shuffled}"))
            .contains(&"c1b1: 1".into())
    );
    let lines = talk(shuffled);
    assert!(!lines.contains(&"c1b1: 1".into()));
    assert_eq!(notes(&lines), ["Chess960 castling rights are ignored while UCI_Chess960 is off"]);
}

#[test]
fn elo_counts_only_with_limit_strength() {
    let depth = |limited| {
        let lines = talk(format!(
            "setoption name UCI_Elo value 800\nsetoption name UCI_LimitStrength value {limited}\n\
             go depth 7"
        ));
        after(&lines[lines.len() - 2], "depth")[0].parse::<u32>().unwrap()
    };
    assert_eq!(depth(false), 7);
    assert!(depth(true) < 7);
}

#[test]
fn the_book_plays_but_does_not_analyse() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("my  value book.bin");
    let position: Position = MATE_IN_ONE.parse().unwrap();
    fs::write(&path, book_bytes(&[(position, "a1a2", 1)])).unwrap();
    let lines = talk(format!(
        "position fen {MATE_IN_ONE}\nsetoption name BookFile value {0}\ngo depth 2\n\
         setoption name OwnBook value true\ngo wtime 600000 btime 600000\ngo mate 1\n\
         setoption name BookFile value {0}.missing\ngo depth 2",
        path.display()
    ));
    assert_eq!(best_moves(&lines), ["a1a8", "a1a2", "a1a8", "a1a8"]);
    assert!(notes(&lines)[0].starts_with("BookFile is not used: cannot read the book"));
}

#[test]
fn a_network_file_changes_the_scores_and_a_bad_one_changes_nothing() {
    let root = env!("CARGO_MANIFEST_DIR");
    let folder = tempfile::tempdir().unwrap();
    let cut = folder.path().join("cut.net");
    let small = format!("{root}/tests/train/fixtures/network-v1.bin");
    std::fs::write(&cut, &std::fs::read(&small).unwrap()[..1000]).unwrap();
    let search = |files: &[&str]| {
        let settings = files.iter().map(|file| format!("setoption name EvalFile value {file}\n"));
        let lines = talk(settings.collect::<String>() + "go depth 4");
        let last = &lines[lines.len() - 2];
        (format!("{} {}", after(last, "cp")[0], after(last, "nodes")[0]), notes(&lines).join("\n"))
    };
    let (built_in, loaded) = (search(&[]), search(&[&small]));
    assert_ne!(built_in, loaded);
    assert_eq!(search(&[&small, "<empty>"]), built_in);
    for (file, cause) in [
        (cut.to_str().unwrap(), "its length does not fit"),
        (&format!("{root}/README.md"), "not a network file"),
        (root, "not a network file"),
        ("no such file", "EvalFile is unchanged"),
    ] {
        let (result, said) = search(&[&small, file]);
        assert!(result == loaded.0 && said.contains(cause), "{said}");
    }
}
