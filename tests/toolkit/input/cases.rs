//! The samples of files as people save them, in `tests/data/cases`.

use std::{fs, path::Path};

use serde_json::{Map, Value};
use tabiya::toolkit::Input;

use crate::support::each_game;

#[test]
fn every_case_gives_its_answer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases");
    let answers: Map<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(answers.len() > 50);
    for (name, answer) in answers {
        let kinds = ["annotations", "faults", "layout", "moves", "tags"];
        let paths = kinds.map(|kind| folder.join(kind).join(format!("{name}.pgn")));
        let input = Input::open(paths.iter().find(|path| path.exists()).expect(&name)).unwrap();
        let read = each_game(input, |game| game.tree()).unwrap();
        let trees: Vec<_> = read.iter().flatten().collect();
        let fens: Value =
            trees.iter().map(|tree| tree[tree.end()].position().to_string()).collect();
        assert_eq!(fens, answer["final_fens"], "{name}");
        assert_eq!(read.len() - trees.len(), answer["errors"], "{name}");
        for (tag, value) in answer["tags"].as_object().into_iter().flatten() {
            assert!(
                trees[0].tags().iter().any(|it| it == (tag, value.as_str().unwrap())),
                "{name}: {tag}"
            );
        }
    }
}
