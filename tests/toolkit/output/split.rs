//! The folder and the tag of a split.

use super::*;

#[test]
fn a_folder_is_not_named_like_a_file_by_mistake() {
    let folder = Folder::new();
    for name in ["parts.zip", "parts.pgn", "parts.csv", "-"] {
        folder
            .assert_refuses(&format!("pgn split --games 1 in.pgn -o {name}"), "a folder of files");
    }
    assert_eq!(folder.names("."), ["in.pgn"]);
    folder.succeed("pgn split --games 1 --compress bz2 in.pgn -o parts.pgn/");
    assert_eq!(folder.names("parts.pgn"), ["00001.pgn.bz2"]);
    assert_eq!(folder.succeed("pgn filter parts.pgn"), GAME);
}

#[test]
fn a_tag_that_no_game_has_gets_a_warning_with_the_nearest_name() {
    let run = Folder::new().run("pgn split --by Whte in.pgn");
    assert!(run.errors.starts_with("warning: ") && run.errors.contains("White"), "{run:?}");
}
