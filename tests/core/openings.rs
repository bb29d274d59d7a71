use tabiya::{Game, Position, openings::Opening};

fn game(moves: &str) -> Game {
    let mut game = Game::default();
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

#[test]
fn every_row_is_legal_and_is_found_by_its_position() {
    assert_eq!(Opening::all().len(), include_str!("../../data/openings.tsv").lines().count() - 1);
    for opening in Opening::all() {
        let mut position = Position::default();
        opening.moves().iter().for_each(|&mv| position.play(mv).unwrap());
        assert_eq!(Opening::of(&position), Some(opening));
    }
    assert!(Opening::all().is_sorted_by_key(Opening::eco));
}

#[test]
fn transpositions_are_found_and_the_last_name_counts() {
    let najdorf = Opening::of_game(&game("Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Rb1")).unwrap();
    assert_eq!(najdorf.to_string(), "B90 Sicilian Defense: Najdorf Variation");
    assert_eq!(najdorf.family(), "Sicilian Defense");
}

#[test]
fn the_start_and_a_position_with_lost_castling_rights_have_no_name() {
    assert_eq!(Opening::of_game(&Game::default()), None);
    assert!(Opening::of(game("e4 e5 Nf3 Nc6").position()).is_some());
    assert_eq!(Opening::of(game("e4 e5 Nf3 Nc6 Rg1 Rb8 Rh1 Ra8").position()), None);
}
