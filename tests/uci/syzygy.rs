use crate::session::{after, best_moves, notes, talk};

#[test]
fn a_wrong_syzygy_path_gets_a_message() {
    let lines = talk("setoption name SyzygyPath value no such directory\ngo depth 1");
    assert!(
        lines[0]
            .starts_with("info string SyzygyPath is not used: cannot read \"no such directory\"")
    );
    assert_eq!(best_moves(&lines).len(), 1);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn a_right_syzygy_path_works_after_a_wrong_one() {
    let right = format!(
        "{}/syzygy",
        std::env::var("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set")
    );
    let paths = ["nowhere", &right, &format!("{right}/")];
    let settings = paths.map(|path| format!("setoption name SyzygyPath value {path}\n")).concat();
    let lines = talk(settings + "position fen 8/k1P5/8/K7/8/8/8/8 w - - 0 1\ngo depth 1");
    assert_eq!(notes(&lines)[1..], ["found Syzygy tables for up to 4 men"; 2]);
    assert_eq!(best_moves(&lines), ["c7c8r"]);
    assert_ne!(after(&lines[lines.len() - 2], "tbhits")[0], "0");
}
