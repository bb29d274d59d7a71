use rand::{SeedableRng, rngs::StdRng};

use super::{game::NoLetter, *};

fn expect(game: &mut Hangman, replies: &[(&str, &str)]) {
    for (letter, reply) in replies {
        assert_eq!(game.guess(letter), *reply, "after {letter:?}");
    }
}

fn first_reply(phrase: &str, letter: &str) -> String {
    Hangman::new(phrase).unwrap().guess(letter)
}

#[test]
fn a_game_is_won_or_lost_in_these_exact_lines() {
    let mut game = Hangman::new("Frontend Raccoon").unwrap();
    assert_eq!(game.to_string(), "________ _______ | left: 6");
    let opening = [
        ("a", "________ _a_____ | left: 6"),
        ("z", "________ _a_____ | z | left: 5"),
        ("t", "____t___ _a_____ | z | left: 5"),
        ("c", "____t___ _acc___ | z | left: 5"),
        ("m", "____t___ _acc___ | zm | left: 4"),
        ("f", "F___t___ _acc___ | zm | left: 4"),
        ("r", "Fr__t___ Racc___ | zm | left: 4"),
        ("g", "Fr__t___ Racc___ | zmg | left: 3"),
        ("o", "Fro_t___ Raccoo_ | zmg | left: 3"),
        ("n", "Front_n_ Raccoon | zmg | left: 3"),
        ("c", "You have already entered this letter"),
        ("b", "Front_n_ Raccoon | zmgb | left: 2"),
        ("e", "Fronten_ Raccoon | zmgb | left: 2"),
    ];
    let win = [
        ("d", "You won! The word was Frontend Raccoon"),
        ("v", "You have already won! The word was Frontend Raccoon"),
    ];
    let loss = [
        ("y", "Fronten_ Raccoon | zmgby | left: 1"),
        ("k", "Fronten_ Raccoon | zmgbyk | left: 0"),
        ("i", "You lost. :( The word was Frontend Raccoon"),
        ("m", "You have already lost. :( The word was Frontend Raccoon"),
    ];
    expect(&mut game, &opening);
    expect(&mut game.clone(), &win);
    expect(&mut game, &loss);
}

#[test]
fn case_is_ignored_in_guesses_and_kept_in_the_display() {
    assert_eq!(first_reply("Anna", "A"), "A__a | left: 6");
    assert_eq!(first_reply("Шашки", "ш"), "Ш_ш__ | left: 6");
    assert_eq!(first_reply("Σωσίας", "ς"), "Σ_σ__ς | left: 6");
    assert_eq!(first_reply("Maß", "ẞ"), "__ß | left: 6");
}

#[test]
fn accents_do_not_count_but_cyrillic_letters_stay_apart() {
    assert_eq!(first_reply("Réti", "e"), "_é__ | left: 6");
    assert_eq!(first_reply("Re\u{301}ti", "E\u{301}"), "_é__ | left: 6");
    assert_eq!(first_reply("Møller", "o"), "_ø____ | left: 6");
    assert_eq!(first_reply("Синий", "и"), "_и_и_ | left: 6");
    assert_eq!(first_reply("Синий", "и\u{306}"), "____й | left: 6");
}

#[test]
fn only_letters_are_hidden_and_outer_space_is_trimmed() {
    let game = Hangman::new(" \tIt's  4-0! \n").unwrap();
    assert_eq!(game.to_string(), "__'_  4-0! | left: 6");
}

#[test]
fn a_phrase_needs_a_letter() {
    for phrase in ["", "  ", "1-0!"] {
        assert_eq!(Hangman::new(phrase).unwrap_err(), NoLetter);
    }
}

#[test]
fn slips_and_repeats_cost_nothing() {
    let replies = [
        ("", "Please enter a letter"),
        ("ab", "Please enter one letter at a time"),
        ("7", "That is not a letter"),
        (" Z\r", "___ | z | left: 5"),
        ("z", "You have already entered this letter"),
        ("a", "_a_ | z | left: 5"),
    ];
    expect(&mut Hangman::new("Tal").unwrap(), &replies);
}

#[test]
fn the_console_game_ends_with_the_game_or_the_input() {
    let transcript = |input: &[u8]| {
        let mut out = Vec::new();
        play(Hangman::new("Aa").unwrap(), "", input, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    };
    assert_eq!(transcript(b"a\nb\n"), "__ | left: 6\n> You won! The word was Aa\n");
    assert!(transcript(b"b\nc\nd\ne\nf\ng\nh\na\n").ends_with("> You lost. :( The word was Aa\n"));
    assert_eq!(transcript(b"\xff\n"), "__ | left: 6\n> That is not a letter\n> \n");
}

#[test]
fn the_clue_is_the_position_and_its_moves() {
    let french = Opening::all().iter().find(|it| it.name() == "French Defense").unwrap();
    assert!(clue(french).contains("\n6  . . . . p . . .\n"));
    assert!(clue(french).ends_with("Which opening is 1. e4 e6?\n"));
    assert!(!pick_opening(&mut StdRng::seed_from_u64(1)).name().contains(':'));
}

#[test]
fn every_opening_can_be_spelled_from_a_to_z() {
    for opening in Opening::all() {
        for letter in opening.name().chars().filter(|it| it.is_alphabetic() && !it.is_ascii()) {
            let wins =
                |key: char| first_reply(&letter.to_string(), &key.to_string()).contains("won");
            assert!(('a'..='z').any(wins), "{opening}");
        }
    }
}
