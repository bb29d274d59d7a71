use tabiya::toolkit::{Item, Pipeline};

#[test]
fn a_pipeline_reads_a_stream_under_its_name() {
    let pipeline = Pipeline::from_stream("<upload>", &b"1. e4 *\n\n1. e5 *"[..]);
    assert_eq!(pipeline.total_bytes().unwrap(), None);
    let items = pipeline.items(|game, _| Ok(Some(game.end()?.1))).unwrap();
    let items: Vec<_> = items.map(Result::unwrap).collect();
    let [Item::Game { value: 1, number: 1, .. }, Item::Diagnostic(report)] = &items[..] else {
        panic!("{items:?}");
    };
    assert_eq!((report.file(), report.game()), ("<upload>", Some(2)));
}
