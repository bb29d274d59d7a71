//! Every way through a game agrees, and what is written is valid and formats to itself.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{
    Color, Language,
    pgn::{
        Comment, Error, Flow, FormatOptions, GamePosition, RawGame, Reader, VariantTree, Visitor,
    },
    variant::{Rules, VariantMove},
};

fuzz_target!(|bytes: &[u8]| {
    let languages: Vec<Language> = Language::all().collect();
    let other = languages[bytes.len() % languages.len()];
    let mut reader = Reader::new(bytes);
    while let Ok(Some(game)) = reader.next_game() {
        check(&game);
        check(&game.in_language(other));
    }
    // Chance would seldom spell a variant's name.
    let rules: Vec<Rules> = Rules::all().collect();
    let tag = format!("[Variant \"{}\"]\n", rules[bytes.len() % rules.len()]);
    let tagged = [tag.as_bytes(), bytes].concat();
    if let Ok(Some(game)) = Reader::new(&tagged[..]).next_game() {
        check(&game);
        check(&game.in_language(other));
    }
});

/// Counts the main line's plies, and leaves each variation after its first.
#[derive(Default)]
struct Counter {
    plies: usize,
    depth: usize,
}

impl<P: GamePosition> Visitor<P> for Counter {
    fn ply(&mut self, _: &P, _: P::Ply) -> Flow {
        self.plies += usize::from(self.depth == 0);
        if self.depth == 0 { Flow::Continue } else { Flow::SkipVariation }
    }

    fn comment(&mut self, comment: Comment<'_>) -> Flow {
        std::hint::black_box((comment.clock(), comment.prose()));
        for eval in Color::ALL.into_iter().filter_map(|mover| comment.eval(mover)) {
            assert_eq!(eval.to_string().parse(), Ok(eval));
        }
        Flow::Continue
    }

    fn begin_variation(&mut self) -> Flow {
        self.depth += 1;
        Flow::Continue
    }

    fn end_variation(&mut self) -> Flow {
        self.depth -= 1;
        Flow::Continue
    }
}

/// The calls on `Position` agree with those for any rules.
fn check_standard(game: &RawGame<'_>, checked: &Result<usize, Error>) {
    let mut plies = 0;
    let end = game.replay(|position, ply| {
        assert!(ply.to_move().is_none_or(|mv| position.is_legal(mv)));
        plies += 1;
    });
    assert_eq!(game.end(), end.clone().map(|end| (end, plies)));
    let mut counter = Counter::default();
    let visited = game.visit(&mut counter).map(|_| counter.plies);
    if game.is_variant() {
        return assert!(end.is_err());
    }
    assert_eq!((&visited, &end.clone().map(|_| plies)), (checked, checked));
    if game.start().is_ok() {
        let general = game.variant_end().ok().map(|(end, _)| end.to_standard());
        assert_eq!(general, end.ok().map(Some));
    }
    if let Ok(tree) = game.tree() {
        let general = game.variant_tree().unwrap();
        assert_eq!(general.to_string(), tree.to_string());
        assert_eq!((VariantTree::from(&tree), general.to_standard()), (general, Some(tree)));
    }
}

fn check(game: &RawGame<'_>) {
    let checked = game.check(drop);
    assert_eq!((game.departures().err(), game.plies()), (checked.clone().err(), checked.clone()));
    assert!(game.warnings().iter().all(|it| it.offset() >= game.offset()));
    check_standard(game, &checked);
    let mut counter = Counter::default();
    let visited = game.variant_visit(&mut counter).map(|_| counter.plies);
    let end = game.variant_replay(|position, mv| {
        assert!(mv == VariantMove::Null || position.legal_moves().contains(&mv));
    });
    if checked.is_err() {
        return;
    }
    assert_eq!(visited, checked);
    let (end, tree) = (end.unwrap(), game.variant_tree().unwrap());
    assert_eq!((*tree[tree.end()].position(), tree.result()), (end, game.result()));
    for node in tree.mainline() {
        std::hint::black_box((tree[node].annotations().clock(), tree[node].eval()));
    }

    let translated = tree.in_language(game.language()).to_string();
    let again = Reader::new(translated.as_bytes()).language(game.language()).variant_games().next();
    assert_eq!(again.unwrap().unwrap().to_string(), tree.to_string());

    let mut stripping = FormatOptions::default();
    (stripping.strip_clocks, stripping.strip_variations) = (true, true);
    for text in
        [formatted(game, &FormatOptions::default()), formatted(game, &stripping), tree.to_string()]
    {
        let mut reader = Reader::new(text.as_bytes());
        let again = reader.next_game().expect(&text).expect(&text);
        assert_eq!(
            (again.variant_replay(|_, _| {}), again.result()),
            (Ok(end), game.result()),
            "{text}"
        );
        assert_eq!(formatted(&again, &FormatOptions::default()), text);
        assert!(reader.next_game().unwrap().is_none(), "{text}");
    }
}

fn formatted(game: &RawGame<'_>, options: &FormatOptions) -> String {
    let mut text = Vec::new();
    game.format(options, &mut text, drop).unwrap();
    String::from_utf8(text).unwrap()
}
