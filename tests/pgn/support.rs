use std::io::{self, Read};

use tabiya::pgn::{FormatOptions, RawGame, Reader};

pub fn each_game<T>(
    source: impl Read,
    mut read: impl FnMut(RawGame<'_>) -> T,
) -> io::Result<Vec<T>> {
    let (mut reader, mut all) = (Reader::new(source), Vec::new());
    while let Some(game) = reader.next_game()? {
        all.push(read(game));
    }
    Ok(all)
}

/// The main line in SAN, or the error.
pub fn line_of(game: RawGame<'_>) -> String {
    let mut moves = Vec::new();
    let end = game.replay(|before, ply| {
        moves.push(ply.to_move().map_or("--".into(), |mv| before.san(mv).to_string()));
    });
    end.map_or_else(|error| error.to_string(), |_| moves.join(" "))
}

pub fn lines(text: impl AsRef<[u8]>) -> Vec<String> {
    each_game(text.as_ref(), line_of).unwrap()
}

pub fn tag(text: impl AsRef<[u8]>, name: &str) -> Option<String> {
    each_game(text.as_ref(), |game| game.tag(name).map(String::from)).unwrap().remove(0)
}

/// The valid games in the export format.
pub fn formatted_with(text: impl AsRef<[u8]>, options: &FormatOptions) -> String {
    let mut out = Vec::new();
    let _ = each_game(text.as_ref(), |game| game.format(options, &mut out, drop).is_ok());
    String::from_utf8(out).unwrap()
}

pub fn formatted(text: impl AsRef<[u8]>) -> String {
    formatted_with(text, &FormatOptions::default())
}

/// The moves of an exported game.
pub fn movetext(exported: &str) -> &str {
    exported.split("\n\n").nth(1).unwrap()
}
