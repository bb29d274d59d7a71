//! Piece letters in other languages.

use tabiya::{
    Language, Position,
    pgn::{FormatOptions, GameTree, RawGame, Reader},
};

use crate::{
    random::{AnyTree, holds},
    support::{each_game, formatted_with, line_of, lines, movetext},
};

const PROMOTES: &str = "[FEN \"7k/1P6/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. ";

fn line_in(code: &str, text: &str) -> String {
    let language = code.parse().unwrap();
    each_game(text.as_bytes(), |game| line_of(game.in_language(language))).unwrap().remove(0)
}

#[test]
fn one_game_in_each_script() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Qe7 4. Ke2 Rb8 *";
    for (code, text) in [
        ("de", "1. e4 e5 2. Sf3 Sc6 3. Lb5 De7 4. Ke2 Tb8 *"),
        ("fr", "1. e4 e5 2. Cf3 Cc6 3. Fb5 De7 4. Re2 Tb8 *"),
        ("es", "1. e4 e5 2. Cf3 Cc6 3. Ab5 De7 4. Re2 Tb8 *"),
        ("nl", "1. e4 e5 2. Pf3 Pc6 3. Lb5 De7 4. Ke2 Tb8 *"),
        ("hu", "1. e4 e5 2. Hf3 Hc6 3. Fb5 Ve7 4. Ke2 Bb8 *"),
        ("tr", "1. e4 e5 2. Af3 Ac6 3. Fb5 Ve7 4. Şe2 Kb8 *"),
        ("ru", "1. e4 e5 2. Кf3 Кc6 3. Сb5 Фe7 4. Крe2 Лb8 *"),
    ] {
        assert_eq!([line_in(code, text)], *lines(english), "{code}");
        let mut options = FormatOptions::default();
        options.language = code.parse().unwrap();
        assert_eq!(movetext(&formatted_with(english, &options)), text);
    }
}

#[test]
fn a_line_may_start_with_a_figurine_or_a_foreign_letter() {
    for (code, knight) in [("en", "♘"), ("ru", "К"), ("de", "♞")] {
        let game = format!("[Event \"?\"]\n\n1.\n{knight}f3\n{knight}f6 2. e4 {knight}xe4 *\n\n");
        let read = |game: RawGame<'_>| line_of(game.in_language(code.parse().unwrap()));
        assert_eq!(each_game(game.repeat(3).as_bytes(), read).unwrap(), ["Nf3 Nf6 e4 Nxe4"; 3]);
    }
}

#[test]
fn loose_spellings_hold_in_any_language() {
    for (code, spellings, standard) in [
        ("de", "b8=D+|b8D|b8(D)|b8 = D|b8+=D|b7-b8D|b7b8q|b8=Q", "b8=Q+"),
        ("de", "Ta2|ta2|Ta1-a2|T1a2|TA2|♖a2|Ra2", "Ra2"),
        ("fr", "Rf1|Re1-f1|♔f1|e1f1", "Kf1"),
        ("fr", "♖b1|Tb1", "Rb1"),
        ("ru", "Крe2|Kpe2|Кре2", "Ke2"),
        ("ru", "b8Ф|b8=Ф", "b8=Q+"),
    ] {
        for spelling in spellings.split('|') {
            assert_eq!(line_in(code, &format!("{PROMOTES}{spelling} *")), standard, "{spelling}");
        }
    }
    assert_eq!(line_in("es", "1. A4 C7-C5 2. Cc3 *"), "a4 c5 Nc3");
    for no_move in ["L4", "L1c3", "♗4"] {
        assert!(line_in("de", &format!("[Round \"1\"] 1. {no_move} *")).contains("move 1."));
        assert!(Position::default().parse_move_in(no_move, Language::German).is_err());
    }
}

#[test]
fn a_letter_of_another_language_is_named_and_never_guessed() {
    for spelling in ["b8=D", "b8D", "b8(D)", "b8D+"] {
        let error = &lines(format!("{PROMOTES}{spelling} *"))[0];
        assert!(error.contains("'D' is not one of the English piece letters"), "{error}");
    }
    assert_eq!(
        line_in("fr", "1. Nf3 *"),
        "1:4: move 1. Nf3: 'N' is not one of the French piece letters R, D, T, F and C"
    );
    assert!(line_in("de", "1. Cf3 *").contains("'C' is not one of the German"));
    assert!(line_in("fr", &format!("{PROMOTES}Ra2 *")).contains("king"));
    assert!(Position::default().parse_move_in("Nf3", Language::French).is_err());
    assert!(Position::default().parse_move("Dd4").is_err());
}

#[test]
fn what_is_glued_to_a_move_is_found_in_any_language() {
    let read = |code: &str, moves: &str| {
        let text = format!("[Result \"*\"]\n\n1. e4 e5 2. {moves}");
        let found = each_game(text.as_bytes(), |game| {
            let game = game.in_language(code.parse().unwrap());
            let warnings: Vec<_> = game.warnings().iter().map(|it| it.kind().clone()).collect();
            (game.result().as_str(), game.tree().unwrap().result().as_str(), warnings)
        });
        found.unwrap().remove(0)
    };
    for (glued, result) in [("1-0", "1-0"), ("1/2-1/2", "1/2-1/2"), ("*", "*"), ("!0-1", "0-1")] {
        for (code, knight) in [("en", "N"), ("de", "S"), ("ru", "К")] {
            let found = read(code, &format!("{knight}f3 {knight}c6{glued}"));
            assert_eq!(found, (result, result, vec![]), "{code} {glued}");
        }
    }
}

#[test]
fn languages_have_codes_and_names() {
    for language in Language::all() {
        assert_eq!(language.to_string().parse(), Ok(language));
    }
    for name in ["de", "DE", "de_AT.UTF-8", "de-CH", "german"] {
        assert_eq!(name.parse(), Ok(Language::German));
    }
    let error = "klingon".parse::<Language>().unwrap_err().to_string();
    assert!(Language::all().all(|it| error.contains(&format!(" {it}"))), "{error}");
}

#[test]
fn any_game_survives_any_language() {
    fn property(AnyTree(tree): AnyTree) {
        let expected: GameTree = tree.to_string().parse().unwrap();
        for language in Language::all() {
            let text = tree.in_language(language).to_string();
            let mut games = Reader::new(text.as_bytes()).language(language).games();
            assert!(games.next().unwrap().unwrap() == expected, "{text}");
            let position = tree[tree.end()].position();
            for mv in position.legal_moves() {
                let typed = position.san(mv).in_language(language).to_string();
                assert_eq!(position.parse_move_in(&typed, language), Ok(mv), "{typed} {language}");
            }
        }
    }
    holds(15, property as fn(_));
}
