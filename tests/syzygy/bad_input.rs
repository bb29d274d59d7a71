//! Wrong paths, damaged files and garbled positions.

use std::{fs, path::Path};

use tabiya::{Position, Setup, syzygy::Tablebases};

use crate::{open, random::Random, real, synthetic};

#[test]
fn wrong_paths_are_errors() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().to_str().unwrap();
    let refusal = |paths: &str| Tablebases::open(paths).unwrap_err().to_string();
    assert!(refusal(&format!("{path}/none")).starts_with("cannot read"));
    assert!(refusal("a\0b").starts_with("cannot read"));
    assert!(refusal("").starts_with("no Syzygy tables"));
    fs::write(directory.path().join("._KQvK.rtbw"), "left by macOS").unwrap();
    assert!(refusal(path).starts_with("no Syzygy tables"));
    for length in [0, 16, 80, 100] {
        fs::write(directory.path().join("KQvK.rtbw"), vec![0; length]).unwrap();
        assert!(refusal(path).ends_with("KQvK.rtbw\" is incomplete or is not a Syzygy table"));
    }
}

#[test]
fn a_table_under_another_name_gives_no_answer() {
    let directory = synthetic::set(4, &["KRvKN"]);
    fs::copy(directory.path().join("KRvKN.rtbw"), directory.path().join("KRvKB.rtbw")).unwrap();
    let position = "k6b/8/8/8/8/8/8/1KR5 w - - 0 1".parse().unwrap();
    assert_eq!(open(directory.path()).probe_wdl(&position), None);
}

#[test]
fn a_file_that_is_cut_or_removed_while_open_gives_no_answer() {
    let directory = synthetic::set(3, &["KQRBNvK"]);
    let path = directory.path().join("KQRBNvK.rtbw");
    let [first, second] = ["7k/8/8/8/8/8/8/KRQBN3 w - - 0 1", "8/8/7k/8/3K4/8/8/1NR1QB2 b - - 0 1"]
        .map(|fen| fen.parse::<Position>().unwrap());
    let [used, unused] = [(); 2].map(|()| open(directory.path()));
    assert!(used.probe_wdl(&first).is_some());

    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..80]).unwrap();
    assert_eq!([&used, &unused].map(|tables| tables.probe_wdl(&second)), [None; 2]);
    fs::remove_file(&path).unwrap();
    assert_eq!(unused.probe_wdl(&second), None);
    fs::write(&path, whole).unwrap();
    assert!(unused.probe_wdl(&second).is_some());
}

#[test]
fn damaged_tables_never_panic() {
    let endings = ["KRvK", "KNNvK", "KPvKP", "KRPPvK"];
    let directory = synthetic::set(5, &endings);
    for ending in endings {
        let alone = tempfile::tempdir().unwrap();
        copy_tables(directory.path(), alone.path(), |name| name.len() <= 5 || name == ending);
        damage_and_probe(alone.path(), ending, 150);
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn damaged_real_tables_never_panic() {
    let directory = tempfile::tempdir().unwrap();
    copy_tables(real::directory().as_ref(), directory.path(), |name| name.len() <= 5);
    for ending in synthetic::endings(4) {
        damage_and_probe(directory.path(), &ending, 100);
    }
}

fn copy_tables(from: &Path, to: &Path, is_wanted: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(from).unwrap() {
        let path = entry.unwrap().path();
        if is_wanted(path.file_stem().unwrap().to_str().unwrap()) {
            fs::write(to.join(path.file_name().unwrap()), fs::read(&path).unwrap()).unwrap();
        }
    }
}

fn damage_and_probe(directory: &Path, ending: &str, rounds: usize) {
    let random = &mut Random::new(ending);
    for extension in ["rtbw", "rtbz"] {
        let path = directory.join(format!("{ending}.{extension}"));
        let whole = fs::read(&path).unwrap();
        for _ in 0..rounds {
            fs::write(&path, damaged(random, &whole)).unwrap();
            let tables = open(directory);
            for _ in 0..20 {
                let _ = tables.probe_wdl(&random.position(ending));
            }
            let _ = crate::best_moves(&tables, &random.position(ending));
        }
        fs::write(&path, whole).unwrap();
    }
}

/// Keeps what `open` checks, and favours the header, where a byte matters most.
fn damaged(random: &mut Random, whole: &[u8]) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    if random.below(10) == 0 {
        bytes.truncate(80 + 64 * random.below(whole.len() / 64));
    }
    let reach = random.pick(&[30, 100, 1000, 10_000, usize::MAX]).min(bytes.len() - 4);
    for _ in 0..random.pick(&[1, 1, 3, 30]) {
        let any = random.below(256) as u8;
        bytes[4 + random.below(reach)] = random.pick(&[0, 255, any % 64, any, any]);
    }
    bytes
}

#[test]
fn garbled_positions_are_refused() {
    let directory = synthetic::set(5, &["KRvKP", "KPvKP"]);
    let tables = open(directory.path());
    let foreign = Position::default().parse_move("e4").unwrap();
    let garbled = "8/8/8/8/4K3/2k5/8/8 w - - 0 1".parse::<Position>().unwrap().after(foreign);
    assert_eq!(tables.probe_wdl(&garbled), None);
    assert_eq!(crate::best_moves(&tables, &garbled), None);

    let random = &mut Random::new("garbled");
    for _ in 0..3000 {
        let ending = random.pick(&["KRvKP", "KPvKP", "KPvK"]);
        let mut position = random.position(ending);
        for mv in random.position(ending).legal_moves().into_iter().take(3) {
            position.play_unchecked(mv);
            let answers = (tables.probe_wdl(&position), crate::best_moves(&tables, &position));
            assert!(Position::try_from(Setup::from(position)).is_ok() || answers == (None, None));
        }
    }
}

#[test]
fn a_damaged_file_among_chosen_ones_is_left_out() {
    let directory = synthetic::set(4, &["KRvK"]);
    let [good, bad] = ["KRvK.rtbw", "KQvK.rtbw"].map(|name| directory.path().join(name));
    fs::write(&bad, [0; 100]).unwrap();
    let mut refused = Vec::new();
    let tables =
        Tablebases::from_files(&[good, bad.clone()], |path, _| refused.push(path.to_owned()));
    let stored = |fen: &str| tables.stored_wdl(&fen.parse().unwrap());
    assert!(stored("4k3/8/8/8/8/8/8/R3K3 w - -").is_some());
    assert_eq!((stored("4k3/8/8/8/8/8/8/Q3K3 w - -"), refused), (None, vec![bad]));
}
