//! `add`, `edit` and `sort`.

use std::fs;

use super::*;
use crate::Folder;

const ATOMIC: &str = "[Event \"Fun\"]\n[Date \"2020.01.01\"]\n[Round \"9\"]\n[White \"Lind, Ada\"]\n\
    [Black \"Tobin\"]\n[Result \"1-0\"]\n[Variant \"Atomic\"]\n\n1. Nf3 a6 2. Ne5 a5 3. Nxd7# 1-0\n\n";
const NEW: &str = "[Event \"New\"]\n[Round \"7\"]\n[White \"Müller\"]\n\n1. c4 *\n\n";

#[test]
fn add_appends_what_is_new_once_and_keeps_the_index_fresh() {
    let folder = Folder::new();
    let base = format!("A club's games\n\n{CLUB}{ILLEGAL}").trim_end().to_owned();
    folder.write("base.pgn", &base);
    folder.run("pgn index base.pgn", "");
    let respelt = pgn("fmt", CLUB).replace("Lind, Ada\"", "Lind,A\"");
    let week = format!("{respelt}{NEW}{ATOMIC}{NEW}");
    for message in ["2 games added to \"base.pgn\", 6 duplicates left out\n", "0 games added"] {
        folder.refuses("pgn add --to base.pgn", &week, 0, message);
        assert_eq!(folder.read("base.pgn"), format!("{base}\n\n{NEW}{ATOMIC}"));
        let found = folder.run("pgn filter --count --player Muller base.pgn", "");
        assert_eq!((&*found.out, &*found.errors), ("1\n", ""));
    }
    let noted = NEW.replace("c4", "c4 {Mine}");
    folder.refuses("pgn add --to base.pgn", &noted, 0, "1 of them had a copy there");
    assert!(folder.read("base.pgn").ends_with(&noted));
    folder.refuses("pgn add --player Tobin --to new.pgn", CLUB, 0, "3 games added to the new file");
}

#[test]
fn add_writes_as_the_file_is_written() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    for name in ["base.pgn.zst", "base.pgn.gz", "base.pgn.bz2"] {
        folder.run(&format!("pgn filter -o {name}"), CLUB);
        folder.refuses(&format!("pgn add --to {name}"), NEW, 0, "1 game added");
        assert_eq!(folder.run(&format!("pgn filter {name}"), "").out, format!("{CLUB}{NEW}"));
    }
    let old = b"[White \"J\xf6rg H\xfcbner\"]\r\n\r\n1. e4 *\r\n";
    fs::write(path("old.pgn"), old).unwrap();
    folder.refuses("pgn add --to old.pgn", CLUB, 2, "cannot hold a new game");
    folder.refuses("pgn add --to old.pgn", NEW, 0, "1 game added");
    let added =
        b"\r\n[Event \"New\"]\r\n[Round \"7\"]\r\n[White \"M\xfcller\"]\r\n\r\n1. c4 *\r\n\r\n";
    assert_eq!(fs::read(path("old.pgn")).unwrap(), [&old[..], added].concat());
}

#[test]
fn add_leaves_the_file_alone_unless_all_is_well() {
    let folder = Folder::new();
    let path = folder.0.path().join("base.pgn");
    let wide: Vec<u8> = "\u{feff}1. e4 *\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cut = &CLUB[..CLUB.find("Nxd4").unwrap()];
    for (base, new, status, cause) in [
        (NEW.as_bytes(), cut, 1, "left as it was"),
        (NEW.as_bytes(), "hello", 1, "left as it was"),
        (b"A letter", NEW, 2, "no game"),
        (b"[White \"A\"]\n\n1. Sf3 *", NEW, 2, "another language"),
        (b"1. d4 *\n\n[Result \"*\"]\n", "1. e4 *", 2, "would swallow"),
        (cut.as_bytes(), NEW, 2, "cut off"),
        (b"1. d4 *\n\n[White \"A\"]\n", NEW, 2, "cut off"),
        (b"1. d4 *\n\n1. e4 *\n\n[White \"A", NEW, 2, "cut off"),
        (b"1. d4 *\n\n[White \"A\"]\n\n1. e4 {open\n", NEW, 2, "cut off"),
        (&wide, NEW, 2, "would not read back"),
    ] {
        fs::write(&path, base).unwrap();
        folder.refuses("pgn add --to base.pgn", new, status, cause);
        assert_eq!(
            (&*fs::read(&path).unwrap(), folder.0.path().read_dir().unwrap().count()),
            (base, 1)
        );
    }
    folder.refuses("pgn add base.pgn --to base.pgn", "", 2, "also an input");
    folder.refuses("pgn add --to base.zip", NEW, 2, "zip");
    folder.refuses("pgn add --to base.csv", NEW, 2, "not .csv");
    folder.refuses("pgn add --to -", NEW, 2, "name a file");
}

#[cfg(unix)]
#[test]
fn additions_at_the_same_time_all_arrive() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for round in 1..=6 {
            let (folder, games) =
                (&folder, format!("{CLUB}{}", NEW.replace('7', &format!("1{round}"))));
            scope.spawn(move || folder.refuses("pgn add --to base.pgn", &games, 0, "added"));
        }
    });
    assert_eq!(folder.run("pgn filter --count base.pgn", "").out, "11\n");
}

#[test]
fn edit_changes_the_tags_of_the_chosen_games_and_nothing_else() {
    let games = format!("{CLUB}{ATOMIC}");
    let edited = |flags: &str| pgn(&format!("edit|{flags}"), &games);
    assert_eq!(edited("--tag|Event=Fun|--set|event=A \"B\""), games.replace("Fun", "A \\\"B\\\""));
    assert_eq!(edited("--rename|Round=Board"), games.replace("[Round", "[Board"));
    assert_eq!(
        edited("--remove|eco,Opening"),
        games.replace("[ECO \"B27a\"]\n[Opening \"Home brew\"]\n", "")
    );
    assert_eq!(edited("--game|3|--set|Result=½-½"), games.replace("0-1", "1/2-1/2"));
    let dated = "[Date \"2024.03.10\"]";
    assert_eq!(
        edited("--limit|1|--set|Site=Oslo"),
        games.replace(dated, &format!("[Site \"Oslo\"]\n{dated}"))
    );
    for (flags, before, after) in [
        ("--set|White=A", "1.e4  *", "[White \"A\"]\n\n1.e4  *"),
        ("--set|White=A", "[white “B”] [Black \"C\"] 1.e4 *", "[white \"A\"] [Black \"C\"] 1.e4 *"),
        ("--remove|White", "[White \"B\"]\n{Note}\n[Black \"C\"]\n\n*", "[Black \"C\"]\n\n*"),
        ("--set|Event=E", "[White \"B\"]\r\n\r\n*", "[Event \"E\"]\r\n[White \"B\"]\r\n\r\n*"),
        ("--remove|White", "[White \"B\"]\n\n1. e4 1-0", "1. e4 1-0"),
    ] {
        let out = pgn(&format!("edit|{flags}"), before);
        assert_eq!(out.trim().trim_start_matches("{Note}\n"), after);
        assert_eq!(out.contains("{Note}"), before.contains("{Note}"));
    }
}

#[test]
fn edit_loses_no_game_and_no_value() {
    let games = format!("{ILLEGAL}{CLUB}");
    let renamed = games.replace("[Round", "[Board");
    assert_eq!(pgn("edit --keep-invalid --rename Round=Board", &games), renamed);
    for (flags, cause, out) in [
        ("--rename Round=Board", "Ke7", renamed.replacen("[Board", "[Round", 1)),
        ("--game 2 --rename Round=Event", "game 2 is left as it was", games.clone()),
        ("--game 5 --remove FEN", "starting position", games.clone()),
    ] {
        let run = try_pgn(&format!("edit {flags}"), &games);
        assert!(run.errors.contains(cause), "{}", run.errors);
        assert_eq!((run.status, run.out), (1, out));
    }
    let broken = format!("[Event \"A\"]\n[White \"B\n[Black \"C\"]\n\n1. e4 *\n\n{CLUB}");
    let run = try_pgn("edit --remove Annotator", &broken);
    assert_eq!((run.status, run.out), (1, broken));
    for flags in
        ["edit", "edit --set Result=won", "edit --set A]B=1", "edit --set A=B\n[C", "edit --set A"]
    {
        assert_eq!(try_pgn(flags, CLUB).status, 2, "{flags}");
    }
}

#[test]
fn edit_in_place_changes_the_file_and_keeps_the_index_fresh() {
    let folder = Folder::new();
    for start in ["", "\u{feff}", "\u{feff}A club's games\n\n"] {
        let base = format!("{start}{CLUB}{ILLEGAL}{NEW}").replace('\n', "\r\n");
        folder.write("base.pgn", &base);
        folder.run("pgn index base.pgn", "");
        let edit = "pgn edit --white Muller --set White=Berg --in-place base.pgn";
        folder.refuses(edit, "", 0, "1 of 7 games changed");
        assert_eq!(folder.read("base.pgn"), base.replace("Müller", "Berg"));
        let found = folder.run("pgn filter --count --player Berg base.pgn", "");
        assert_eq!((&*found.out, &*found.errors), ("1\n", ""));
    }
}

#[test]
fn edit_in_place_leaves_the_file_alone_if_anything_would_be_lost() {
    let folder = Folder::new();
    let path = folder.0.path().join("base.pgn");
    folder.run("pgn filter -o base.zip", CLUB);
    let zip = fs::read(folder.0.path().join("base.zip")).unwrap();
    let too_many_tags: String = (0..1001).map(|it| format!("[Tag{it} \"A\"]\n")).collect();
    let overlong = format!("{NEW}{too_many_tags}\n1. e4 *\n\n{NEW}");
    let cut = format!("{NEW}{}", &CLUB[..CLUB.find("Nxd4").unwrap()]);
    for (base, status, cause) in [
        (overlong.as_bytes(), 1, "1 game would be lost"),
        (cut.as_bytes(), 1, "cut off"),
        (b"A letter", 1, "no game"),
        (b"[White \"J\xf6rg\"]\n\n1. e4 *\n", 2, "needs plain UTF-8"),
        (&zip, 2, "needs plain UTF-8"),
    ] {
        fs::write(&path, base).unwrap();
        folder.refuses("pgn edit --set Site=Oslo --in-place base.pgn", "", status, cause);
        assert_eq!(fs::read(&path).unwrap(), base, "{cause}");
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 2, "{cause}");
    }
    for (files, cause) in [
        ("", "one file"),
        (" base.pgn base.zip", "one file"),
        (" .", "directory"),
        (" lost.pgn", "lost.pgn"),
        (" base.pgn -o new.pgn", "cannot be used with"),
    ] {
        folder.refuses(&format!("pgn edit --set Site=Oslo --in-place{files}"), CLUB, 2, cause);
    }
}

#[cfg(unix)]
#[test]
fn edits_in_place_and_additions_at_the_same_time_all_arrive() {
    let folder = Folder::new();
    folder.write("base.pgn", NEW);
    std::thread::scope(|scope| {
        for round in 1..=4 {
            let (folder, game) = (&folder, NEW.replace('7', &format!("1{round}")));
            let edit = format!("pgn edit --game 1 --set Tag{round}=A --in-place base.pgn");
            scope.spawn(move || folder.refuses(&edit, "", 0, "changed"));
            scope.spawn(move || folder.refuses("pgn add --to base.pgn", &game, 0, "added"));
        }
    });
    let base = folder.read("base.pgn");
    assert_eq!((base.matches("[Tag").count(), base.matches("[Event").count()), (4, 5));
}

#[test]
fn edit_unifies_names_from_a_table_as_people_save_it() {
    let folder = Folder::new();
    let unified = CLUB.replace("\"Lind, Ada\"", "\"Berg, Ada\"").replace("LIND,ADA", "Berg, Ada");
    for table in [
        "Lind, Ada\tBerg, Ada",
        "\u{feff}\"Lind,Ada\",\"Berg, Ada\"\r\n\r\n",
        "lind, ada;Berg, Ada;\n",
    ] {
        folder.write("names.csv", table);
        let run = folder.run("pgn edit --names names.csv", CLUB);
        assert_eq!((run.out, &*run.errors), (unified.clone(), "3 of 5 games changed\n"));
    }
    folder.refuses(
        "pgn edit --names names.csv -o names.csv.pgn --player Lind",
        CLUB,
        0,
        "2 spellings",
    );
    for (table, status, cause) in [
        ("Old\tNew\nLind\tBerg", 0, "in no chosen game: \"Old\", \"Lind\"\n"),
        ("a\tb\nLind, Ada", 2, "line 2: this may be one name"),
        ("Lind, Ada,Berg, Ada", 2, "line 1: expected two columns, not 4"),
        ("a\tb\nLind", 2, "line 2: expected an old and a new name"),
        ("a\tb\nA\tc", 2, "line 1 has another name"),
    ] {
        folder.write("names", table);
        folder.refuses("pgn edit --names names", CLUB, status, cause);
    }
    folder.write("names", "a\tb");
    folder.refuses("pgn edit --names names -o names", CLUB, 2, "also an input");
}

#[test]
fn sort_has_the_order_of_list_and_copies_games_as_they_are() {
    let games = format!("{CLUB}{ATOMIC}");
    assert_eq!(rounds(&pgn("sort", &games)), "932145");
    assert_eq!(pgn("sort --by round", &pgn("sort", &games)), games);
    for keys in [
        "number",
        "date",
        "white,plies",
        "black",
        "rating",
        "result,event",
        "eco",
        "opening",
        "round",
    ] {
        for reverse in ["", " --reverse"] {
            let list = pgn(&format!("list --format csv --sort {keys}{reverse}"), &games);
            let listed: String = list.lines().skip(1).map(|line| &line[line.len() - 1..]).collect();
            assert_eq!(
                rounds(&pgn(&format!("sort --by {keys}{reverse}"), &games)),
                listed,
                "{keys}"
            );
        }
    }
    let by_round = |all: [&str; 7]| all.map(|it| format!("[Round \"{it}\"]\n\n*\n\n")).concat();
    let sorted = pgn("sort --by round", &by_round(["?", "10", "2.10", "Final", "02.9", "2", "9"]));
    assert_eq!(sorted, by_round(["2", "02.9", "2.10", "9", "10", "Final", "?"]));
    assert_eq!(
        rounds(&pgn("sort --keep-invalid --by round", &format!("{ILLEGAL}{games}"))),
        "1234569"
    );
}

#[test]
fn a_sorter_gives_the_same_order_in_any_memory() {
    let entries =
        (0..2_000_u32).map(|it| it.wrapping_mul(0x9e37_79b9)).map(|it| (it.to_be_bytes(), it));
    let mut expected: Vec<_> = entries.clone().map(|(_, number)| number).collect();
    expected.sort_unstable();
    for memory in [0, 5_000, 1 << 20] {
        let (mut sorter, mut sorted) = (tabiya::toolkit::Sorter::with_memory(memory), Vec::new());
        entries.clone().for_each(|(key, it)| sorter.push(key.into(), it.to_string()).unwrap());
        let take = |text: &str| {
            sorted.push(text.parse::<u32>().unwrap());
            Ok(())
        };
        sorter.finish(take).unwrap();
        assert_eq!(sorted, expected);
    }
}

#[test]
fn add_mixes_no_piece_letters() {
    let (folder, german) = (Folder::new(), "1. Sf3 Sf6 *\n\n");
    for (base, new, status) in [
        ("1. Nc3 *\n\n", german, 2),
        ("1. e4 *\n\n", german, 2),
        ("1. Nc3 *\n\n", "1. d4 *\n\n", 0),
        ("1. Sc3 *\n\n", german, 0),
        ("", german, 0),
    ] {
        folder.write("base.pgn", base);
        assert_eq!(folder.run("pgn add --language de --to base.pgn", new).status, status, "{base}");
        assert_eq!(folder.read("base.pgn"), [base, if status == 0 { new } else { "" }].concat());
    }
}

#[test]
fn accents_do_not_move_a_name_to_the_end() {
    let games = |names: [&str; 5]| names.map(|it| format!("[White \"{it}\"]\n\n*\n\n")).concat();
    let (mixed, sorted) =
        (["Zed", "Šulc", "Éric", "Tom", "Eric"], ["Eric", "Éric", "Šulc", "Tom", "Zed"]);
    assert_eq!(pgn("sort --by white", &games(mixed)), games(sorted));
    for command in ["list --sort white", "stats --by player --sort name"] {
        let out = pgn(command, &games(mixed));
        assert!(sorted.map(|name| out.find(name).unwrap()).is_sorted(), "{out}");
    }
}
