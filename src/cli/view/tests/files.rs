//! The list of a file's games, and saving.

use std::{fs, io::Write};

use crossterm::event::KeyCode::{Down, End, Enter, Esc, Right};
use tabiya::Square::{C5, C7, D2, D4};

use super::{ANNOTATED, Folder, view};
use crate::cli::widgets::Program;

const CLUB: &str = "\
[White \"Müller, Jo\"]\n[Black \"Ann\"]\n[Date \"2024.03.01\"]\n\n1. e4 c5 1-0\n\n\
[White \"Ann\"]\n[Black \"Bob\"]\n[Event \"Spring Open\"]\n\n1. d4 d5 0-1\n\n\
[White \"Bob\"]\n[Black \"O'Neil\"]\n\n1. e4 e5 1/2-1/2\n";

#[test]
fn the_list_is_searched_by_words_or_by_number() {
    let folder = Folder::with(CLUB);
    let mut window = folder.view(&[]);
    window.shows("3 games in games.pgn");
    for (search, count, row) in [
        ("ann", "2 games", "Spring"),
        ("MULLER ann", "1 game", "Müller, Jo"),
        ("oneil", "1 game", "½-½"),
        ("2024.03", "1 game", "1-0"),
        ("nobody", "0 games", "Search: nobody"),
        ("#2", "1 game", "0-1"),
    ] {
        window.control('u');
        window.keys(search);
        window.wait_for(count);
        window.shows(row);
    }
    window.press([Enter, Right]);
    assert_eq!(window.highlighted(), [D2, D4]);
}

#[test]
fn flags_and_a_search_list_the_same_games_through_an_index() {
    let folder = Folder::with(format!("{CLUB}\n[White \"Bob\"]\n\n1. e4 e4 *\n\n{CLUB}"));
    for is_indexed in [false, true] {
        if is_indexed {
            tabiya::analysis::Indexer::new(folder.path("games.pgn")).write(|_| {}).unwrap();
        }
        let cases: [(&[&str], _, _); 5] = [
            (&[], "bob", "5 games"),
            (&["--moves", "e4"], "bob", "2 games"),
            (&["--moves", "e4"], "#2", "0 games"),
            (&["--moves", "e4", "--limit", "3"], "bob", "1 game"),
            (&["--moves", "e4", "--limit", "3"], "#7", "0 games"),
        ];
        for (flags, search, count) in cases {
            let mut window = folder.view(flags);
            window.keys(search);
            window.wait_for(count);
        }
    }
}

#[test]
fn a_rating_of_zero_is_none() {
    let game =
        "[White \"Ann\"]\n[Black \"Bob\"]\n[WhiteElo \"0\"]\n[BlackElo \"1875\"]\n\n1. e4 *\n\n";
    let folder = Folder::with(game.repeat(2));
    let mut window = folder.view(&[]);
    window.shows("1875");
    assert!(!window.text().contains(" 0 "));
    window.press([Enter]);
    window.shows("Ann (white)");
    window.shows("Bob 1875 (black)");
}

#[test]
fn games_are_opened_from_the_list_and_one_after_another() {
    let folder = Folder::with(CLUB);
    let mut window = folder.view(&[]);
    window.click_on("O'Neil");
    window.keys("]");
    window.shows("This is the last game");
    window.keys("[");
    window.shows("Game 2");
    window.keys("l");
    window.press([Down, Esc]);
    window.shows("Game 2");
}

#[test]
fn flags_choose_the_games_and_the_place() {
    let folder = Folder::with(CLUB);
    folder.view(&["--player", "bob"]).shows("2 games in");
    folder.view(&["--player", "bob", "--limit", "1"]).shows("Game 2");
    assert_eq!(folder.view(&["--game", "2", "--ply", "1"]).highlighted(), [D2, D4]);
    let sicilian = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    assert_eq!(folder.view(&["--fen", sicilian]).highlighted(), [C5, C7]);
    assert_eq!(folder.view(&["--where", "Pd4"]).highlighted(), [D2, D4]);
    for (flags, cause) in [
        (&["--game", "4"][..], "it has only 3 games"),
        (&["--game", "1", "--ply", "3"], "at ply 2"),
        (&["--player", "Cy", "--ply", "0"], "no game matches"),
    ] {
        assert!(folder.try_view(flags).err().unwrap().contains(cause), "{flags:?}");
    }
}

#[test]
fn saving_keeps_every_other_byte_the_line_ends_and_the_code_page() {
    let utf8 = ("\u{feff}; é\r\n".as_bytes(), "Müller".as_bytes());
    for (start, name) in [utf8, (&b"% caf\xe9\r\n"[..], &b"M\xfcller"[..])] {
        let before =
            [start, b"[White \"", name, b"\"]\r\n\r\n1.e4   e5?! {x}  1-0\r\n\r\n\r\n"].concat();
        let after = [&b"\r\n\r\n[White \""[..], name, b"\"]\n\n1. e4 Ke7 junk"].concat();
        let game = [&b"[White \""[..], name, b"\"]\r\n\r\n1. d4 *"].concat();
        let folder = Folder::with([&before[..], &game, &after].concat());
        let mut window = folder.view(&["--game", "2", "--ply", "1"]);
        for reply in ["d5", "c4"] {
            window.type_lines(reply);
            window.keys("s");
            window.shows("Saved game 2 in games.pgn.");
        }
        let file = folder.read("games.pgn");
        let saved = file.strip_prefix(&before[..]).unwrap().strip_suffix(&after[..]).unwrap();
        assert!(saved.ends_with(b"\r\n\r\n1. d4 d5 2. c4 *"), "{}", saved.escape_ascii());
        assert!(saved.windows(name.len()).any(|part| part == name));
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_game_that_shares_a_line_gets_its_own_only_with_tags() {
    let folder = Folder::with("1. e4 e5 1-0 1. d4 d5 0-1 1. c4 *");
    let mut window = folder.view(&["--game", "2"]);
    window.type_lines("a3");
    window.keys("s");
    window.type_lines("a6");
    window.keys("s");
    assert_eq!(folder.text("games.pgn"), "1. e4 e5 1-0 1. d4 (1. a3 a6) 1... d5 0-1 1. c4 *");
    window.press([crossterm::event::KeyCode::Home]);
    window.type_lines(";First");
    window.keys("s");
    assert_eq!(
        folder.text("games.pgn"),
        "1. e4 e5 1-0 \n\n[Result \"0-1\"]\n\n{ First } 1. d4 (1. a3 a6) 1... d5 0-1\n\n 1. c4 *"
    );
}

#[test]
fn a_note_is_saved_in_the_code_page_of_its_file_or_not_at_all() {
    let file = |note: &[u8]| {
        [b"[White \"M\xfcller\"]\n\n1. e4 *\n\n[White \"A\"]\n\n1.d4 ", note, b"*\nA line\n"]
            .concat()
    };
    let folder = Folder::with(file(b""));
    let mut window = folder.view(&["--game", "2", "--ply", "1"]);
    for (note, message) in [(";für", "Saved game 2"), (";棋", "Not saved")] {
        window.type_lines(note);
        window.keys("s");
        window.shows(message);
        assert_eq!(folder.read("games.pgn"), file(b"{ f\xfcr } "));
    }
}

#[test]
fn a_file_that_has_changed_is_not_saved_but_the_game_can_go_elsewhere() {
    let folder = Folder::with(ANNOTATED);
    let mut window = folder.view(&[]);
    window.type_lines("a3");
    let changed = format!("{ANNOTATED}\n1. h4 *\n");
    fs::write(folder.path("games.pgn"), &changed).unwrap();
    window.keys("qy");
    window.shows("Not saved: another program");
    assert!(!window.program.is_finished());
    window.type_lines(&format!("S{}", folder.path("copy.pgn").display()));
    assert!(folder.text("copy.pgn").contains("(1. a3)"));
    assert_eq!(folder.text("games.pgn"), changed);
}

#[test]
fn leaving_a_game_with_edits_asks_first() {
    let folder = Folder::with(CLUB);
    let mut window = folder.view(&[]);
    window.press([Enter]);
    window.type_lines("a3");
    window.control('c');
    window.shows("Save the edits? (y/n)");
    window.control('c');
    window.press([Esc]);
    assert!(!window.program.is_finished());
    window.keys("]y");
    window.shows("Bob (black)");
    window.type_lines("h3");
    window.keys("qn");
    assert!(window.program.is_finished() && window.program.unsaved().is_none());
    let file = folder.text("games.pgn");
    assert!(
        file.contains("(1. a3)") && file.ends_with(&CLUB[CLUB.find("[White \"Ann").unwrap()..])
    );
}

#[test]
fn packed_and_utf16_files_are_shown_but_not_rewritten() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(CLUB.as_bytes()).unwrap();
    let utf16 = format!("\u{feff}{CLUB}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [gzip.finish().unwrap(), utf16] {
        let folder = Folder::with(&bytes);
        let mut window = folder.view(&["--game", "3"]);
        window.shows("O'Neil");
        window.type_lines("a3");
        window.keys("s");
        window.shows("Not saved: a compressed");
        assert_eq!(folder.read("games.pgn"), bytes);
    }
}

#[test]
fn a_game_of_an_archive_is_saved_in_the_file_that_was_named_last() {
    let folder = Folder::with("");
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    gzip.write_all(CLUB.as_bytes()).unwrap();
    let [archive, notes] = ["games.pgn.gz", "notes.pgn"].map(|name| folder.path(name));
    fs::write(&archive, gzip.finish().unwrap()).unwrap();
    let mut window = view(&[archive.to_str().unwrap()], true).unwrap();
    window.press([Enter]);
    window.type_lines("a3");
    window.keys("s");
    window.type_lines(notes.to_str().unwrap());
    window.keys("l");
    window.wait_until(|screen| screen.contains("3 games"));
    window.press([Down, Enter]);
    window.type_lines("h3");
    window.keys("s");
    window.press([Enter]);
    let saved = folder.text("notes.pgn");
    assert!(saved.contains("1. a3") && saved.contains("1. h3"), "{saved}");
}

#[test]
fn a_player_who_is_named_sits_at_the_bottom() {
    for (player, is_below) in [("ann", false), ("bob", true)] {
        let screen = Folder::with(ANNOTATED).view(&["--player", player]).text();
        assert_eq!(screen.find("Bob") > screen.find("Ann"), is_below, "{screen}");
    }
}

#[test]
fn a_faulty_game_is_shown_up_to_its_fault_and_never_cut_short_in_its_file() {
    let folder = Folder::with("1. e4 c5 2. Ke3 d6 *");
    let mut window = folder.view(&[]);
    window.shows("Only the moves before");
    window.press([End]);
    assert_eq!(window.highlighted(), [C5, C7]);
    window.type_lines("Nf3");
    window.keys("s");
    window.shows("Save in:");
}

#[test]
fn a_game_in_another_language_is_saved_in_it() {
    let folder = Folder::with("1. Sf3 Sf6 *");
    folder.view(&[]).shows("--language");
    let mut window = folder.view(&["--language", "de", "--ply", "2"]);
    window.type_lines("Nc3");
    window.keys("s");
    assert!(folder.text("games.pgn").ends_with("1. Sf3 Sf6 2. Sc3 *"));
    window.type_lines(&format!("S\n{}", folder.path("copy.pgn").display()));
    assert!(folder.text("copy.pgn").contains("1. Sf3 Sf6 2. Sc3 *"));
}

#[test]
fn a_position_is_added_to_a_file_once_however_often_it_is_saved() {
    let folder = Folder::with(CLUB);
    let mut window = view(&["4k3/8/8/8/8/8/8/R3K3 w - -"], true).unwrap();
    window.type_lines(&format!("Ra2\ns{}\nKd7", folder.path("games.pgn").display()));
    window.keys("s");
    let added = folder.text("games.pgn").strip_prefix(CLUB).unwrap().to_owned();
    assert!(added.matches("[FEN").count() == 1 && added.contains("1. Ra2 Kd7 *"), "{added}");
}

#[test]
fn the_autosave_of_play_is_never_written() {
    let folder = Folder::with("1. e4 *");
    fs::write(folder.path(".games.pgn.lock"), "").unwrap();
    let mut window = folder.view(&[]);
    window.type_lines(&format!("a3\ns{}", folder.path("games.pgn").display()));
    window.shows("That file is where");
    assert_eq!(folder.text("games.pgn"), "1. e4 *");
}

#[test]
fn the_copy_of_a_game_with_an_illegal_move_lacks_none_of_its_text() {
    let folder = Folder::with("[White \"Ann\"]\n\n1. e4 {Fine} (1. d4) e5 2. Ke3 {Oops} Nc6 1-0");
    folder.view(&[]).type_lines(&format!("s{}", folder.path("copy.pgn").display()));
    let copy = folder.text("copy.pgn").replace('\n', " ");
    assert!(
        copy.contains("1. e4 { Fine } (1. d4) 1... e5 { Not read: Ke3 (Oops) Nc6 1-0 }"),
        "{copy}"
    );
}
