use std::io::ErrorKind::{InvalidData, NotFound};

use tabiya::{
    Position,
    book::{Book, key},
};

/// A book of `(position, move in coordinates, weight)`.
pub fn book_bytes(entries: &[(Position, &str, u16)]) -> Vec<u8> {
    let mut records: Vec<Vec<u8>> = entries
        .iter()
        .map(|(position, text, weight)| {
            let mv: tabiya::UciMove = text.parse().unwrap();
            let promotion = mv.promotion.map_or(0, |role| role.index());
            let bits = (promotion << 12 | mv.from.index() << 6 | mv.to.index()) as u16;
            [&key(position).to_be_bytes()[..], &bits.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]]
                .concat()
        })
        .collect();
    records.sort();
    records.concat()
}

fn after(moves: &str) -> Position {
    let play = |position: Position, text| position.after(position.parse_move(text).unwrap());
    moves.split_whitespace().fold(Position::default(), play)
}

fn listed(book: &Book, position: &Position) -> Vec<String> {
    book.entries(position).iter().map(|entry| position.san(entry.mv).to_string()).collect()
}

#[test]
fn keys_are_those_of_the_format() {
    for (moves, expected) in [
        ("e4", 0x823c_9b50_fd11_4196),
        ("e4 d5", 0x0756_b944_61c5_0fb0),
        ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
        ("e4 d5 e5 f5 Ke2", 0x652a_607c_a3f2_42c1),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
        ("a4 b5 h4 b4 c4", 0x3c81_23ea_7b06_7637),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
    ] {
        assert_eq!(key(&after(moves)), expected, "{moves}");
    }
}

#[test]
fn entries_are_legal_and_heaviest_first() {
    let position: Position = "4k3/P7/8/8/8/8/8/4K2R w K - 0 1".parse().unwrap();
    let bytes = book_bytes(&[
        (position, "e1h1", 1),
        (position, "a7a8n", 7),
        (position, "h1a8", 9),
        (Position::default(), "e2e4", 1),
    ]);
    let book = Book::from_bytes(bytes).unwrap();
    assert_eq!(listed(&book, &position), ["a8=N", "O-O"]);
    assert_eq!(book.choose(&after("e4"), 0), None);
}

#[test]
fn moves_are_chosen_by_weight() {
    let start = Position::default();
    let bytes = book_bytes(&[(start, "e2e4", 3), (start, "d2d4", 1), (start, "g2g4", 0)]);
    let book = Book::from_bytes(bytes).unwrap();
    let chosen = [4, 5, 6, 7].map(|random| book.choose(&start, random).unwrap().to_string());
    assert_eq!(chosen, ["e2e4", "e2e4", "e2e4", "d2d4"]);
    let shunned = Book::from_bytes(book_bytes(&[(start, "g2g4", 0)])).unwrap();
    assert_eq!(shunned.choose(&start, 1), None);
}

#[test]
fn a_game_leaves_the_book_rather_than_repeat_a_position() {
    let book = Book::from_bytes(book_bytes(&[
        (after("Nf3 Nf6 Ng1"), "f6g8", 1),
        (after("Nf3"), "g8f6", 1),
    ]))
    .unwrap();
    let mut game = tabiya::Game::default();
    let answers = ["Nf3", "Ng1"].map(|text| {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
        let answer = book.choose_in(&game, 0);
        game.play(book.choose(game.position(), 0).unwrap()).unwrap();
        answer.map(|mv| mv.to_string())
    });
    assert_eq!(answers, [Some("g8f6".into()), None]);
}

#[test]
fn other_files_are_refused() {
    let unsorted = [[9; 16], [1; 16]].concat();
    for bytes in [Vec::new(), vec![0; 17], unsorted] {
        assert_eq!(Book::from_bytes(bytes).unwrap_err().kind(), InvalidData);
    }
    let directory = tempfile::tempdir().unwrap();
    assert_eq!(Book::open(directory.path()).unwrap_err().kind(), InvalidData);
    assert_eq!(Book::open(directory.path().join("none")).unwrap_err().kind(), NotFound);
}

#[test]
#[ignore = "needs Debian's gnuchess-book, or another book named by TABIYA_TEST_BOOK"]
fn a_real_book_knows_the_ruy_lopez() {
    let path = std::env::var("TABIYA_TEST_BOOK");
    let book = Book::open(path.as_deref().unwrap_or("/usr/share/games/gnuchess/book.bin")).unwrap();
    let mut position = Position::default();
    for text in ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O"] {
        assert!(listed(&book, &position).iter().any(|known| known == text), "{text}");
        position = position.after(position.parse_move(text).unwrap());
    }
}
