mod dates;
mod endings;
mod time_controls;

use super::ask;

#[cfg(feature = "serde")]
#[test]
fn facts_survive_json() {
    use tabiya::analysis::Facts;

    let game = "[WhiteElo \"1900\"] [Date \"03.04.2024\"] [TimeControl \"180+2\"] 1. e4 1-0";
    let facts = ask(game, Facts::of).unwrap();
    let json = serde_json::to_value(&facts).unwrap();
    assert_eq!((&json["white_rating"], &json["speed"]), (&1900.into(), &"blitz".into()));
    assert_eq!(serde_json::from_value::<Facts>(json).unwrap(), facts);
}

#[cfg(feature = "serde")]
#[test]
fn the_first_form_of_stored_facts_still_opens() {
    use tabiya::analysis::Facts;

    let game = r#"[White "Ada"] [WhiteElo "1900"] [Event "Club"] [Date "2024.04.03"]
        [TimeControl "180+2"] [Termination "time forfeit"] 1. e4 1-0"#;
    let stored: Facts = serde_json::from_str(include_str!("../fixtures/facts-v1.json")).unwrap();
    assert_eq!(stored, ask(game, Facts::of).unwrap());
}
