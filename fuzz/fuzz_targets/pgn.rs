//! Every way through a game agrees, and what is written is valid and formats to itself.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{
    Color, Language, Position,
    pgn::{Comment, Flow, FormatOptions, Ply, RawGame, Reader, Visitor},
};

fuzz_target!(|bytes: &[u8]| {
    let languages: Vec<Language> = Language::all().collect();
    let other = languages[bytes.len() % languages.len()];
    let mut reader = Reader::new(bytes);
    while let Ok(Some(game)) = reader.next_game() {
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

impl Visitor for Counter {
    fn ply(&mut self, _: &Position, _: Ply) -> Flow {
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

fn check(game: &RawGame<'_>) {
    let mut plies = 0;
    let end = game.replay(|position, ply| {
        assert!(ply.to_move().is_none_or(|mv| position.is_legal(mv)));
        plies += 1;
    });
    let checked = game.check(drop);
    assert_eq!(game.departures().err(), checked.clone().err());
    let mut counter = Counter::default();
    assert_eq!(game.visit(&mut counter).map(|_| counter.plies), checked);
    assert!(game.warnings().iter().all(|it| it.game_offset() == game.offset()));
    if game.is_diagram() {
        return assert!(checked == Ok(0) && end.is_err());
    }
    assert_eq!(checked, end.clone().map(|_| plies));
    assert_eq!(game.end(), end.clone().map(|end| (end, plies)));
    let Ok(end) = end else { return };
    let tree = game.tree().unwrap();
    assert_eq!((*tree[tree.end()].position(), tree.result()), (end, game.result()));
    for node in tree.mainline() {
        std::hint::black_box((tree[node].annotations().clock(), tree[node].eval()));
    }

    let translated = tree.in_language(game.language()).to_string();
    let again = Reader::new(translated.as_bytes()).language(game.language()).games().next();
    assert_eq!(again.unwrap().unwrap().to_string(), tree.to_string());

    let mut stripping = FormatOptions::default();
    (stripping.strip_clocks, stripping.strip_variations) = (true, true);
    for text in
        [formatted(game, &FormatOptions::default()), formatted(game, &stripping), tree.to_string()]
    {
        let mut reader = Reader::new(text.as_bytes());
        let again = reader.next_game().expect(&text).expect(&text);
        assert_eq!((again.replay(|_, _| {}), again.result()), (Ok(end), game.result()), "{text}");
        assert_eq!(formatted(&again, &FormatOptions::default()), text);
        assert!(reader.next_game().unwrap().is_none(), "{text}");
    }
}

fn formatted(game: &RawGame<'_>, options: &FormatOptions) -> String {
    let mut text = Vec::new();
    game.format(options, &mut text, drop).unwrap();
    String::from_utf8(text).unwrap()
}
