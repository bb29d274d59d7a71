//! Moves as people say and type them, and hints for what they may have meant.

use std::fmt::Display;

use tabiya::{
    CastlingSide, Color, IllegalMove, Language, MoveError, Piece, Role,
    text::{excerpt, nearest},
    variant::{VariantMove, VariantPosition},
};

/// The order of [`Language::letters`].
const LETTERED: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

const QWERTY: &str = "qwertyuiopasdfghjklzxcvbnm";
const CYRILLIC: &str = "йцукенгшщзфывапролдячсмить";

/// What some keys give in a layout, and what was meant by them.
const LAYOUTS: [(&str, &str); 6] = [
    (CYRILLIC, QWERTY),
    ("йцукенгшщзфівапролдячсмить", QWERTY),
    (";ςερτυθιοπασδφγηξκλζχψωβνμ", QWERTY),
    ("/'קראטוןםפשדגכעיחלךזסבהנמצ", QWERTY),
    // French and Czech keyboards need Shift for the digits.
    ("&é\"'(-è_", "12345678"),
    ("+ěščřžýá", "12345678"),
];

/// The move that is meant, or why it is illegal.
pub(crate) type Found = Result<VariantMove, IllegalMove>;

/// How to read what is typed at one prompt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Typing<'a> {
    pub(crate) position: &'a VariantPosition,
    pub(crate) language: Language,
    /// The words that the prompt takes besides moves.
    pub(crate) commands: &'a [&'a str],
}

impl Typing<'_> {
    /// Fails with the sentences that say why no move can be made out.
    pub(crate) fn read(self, text: &str) -> Result<Found, String> {
        let text = text.trim();
        if let Some(castling) = self.castling(text) {
            return castling;
        }
        match self.parse(text, self.language) {
            Ok(mv) => Ok(Ok(mv)),
            Err(MoveError::Illegal(cause)) => Ok(Err(cause)),
            Err(_) => {
                let others = if self.commands.is_empty() { "" } else { " or a command" };
                let help = if self.commands.is_empty() { "" } else { " Type help for both." };
                let hint = self.hint(text).map_or(help.to_owned(), |hint| format!(" {hint}"));
                Err(format!("{:?} is not a move{others}.{hint}", excerpt(text)))
            }
        }
    }

    /// Also takes a move's number, and words as in `e2 to e4` or `knight takes e5`.
    fn parse(self, text: &str, language: Language) -> Result<VariantMove, MoveError> {
        let unnumbered = text.trim_start_matches(|it: char| it.is_ascii_digit()).trim_start();
        let text = match unnumbered.strip_prefix(['.', '…']) {
            Some(rest) => rest.trim_start_matches(['.', '…', ' ']),
            None => text,
        };
        let symbols = |word: &str| match (&*word.to_lowercase(), word.parse::<Role>()) {
            ("to" | "pawn", _) => String::new(),
            ("takes" | "captures", _) => "x".to_owned(),
            // A figurine means the same in every language.
            (_, Ok(role)) if word.len() > 3 => Piece::new(Color::White, role).symbol().to_string(),
            _ => word.to_owned(),
        };
        let text: String = text.split_whitespace().map(symbols).collect();
        self.position.parse_move_in(&text, language)
    }

    /// The move, if `text` is castling in words.
    fn castling(self, text: &str) -> Option<Result<Found, String>> {
        let text = text.to_lowercase().replace([' ', '-', '\''], "");
        let mut spellings = ["castling", "castles", "castle"].into_iter();
        let wing = spellings.find_map(|it| text.strip_prefix(it).or(text.strip_suffix(it)))?;
        let [short, long] = CastlingSide::ALL.map(|side| self.position.find_castling(side));
        Some(match (wing, short, long) {
            ("", Ok(_), Ok(_)) => Err("Which side? Type castle short, or castle long.".to_owned()),
            ("", Err(_), Ok(_)) | ("", Err(IllegalMove::CastlingRightLost { .. }), _) => Ok(long),
            ("" | "short" | "king" | "kingside" | "kingsside", ..) => Ok(short),
            ("long" | "queen" | "queenside" | "queensside", ..) => Ok(long),
            _ => return None,
        })
    }

    /// What was probably meant. It is never done unasked.
    fn hint(self, text: &str) -> Option<String> {
        let is_move = |text: &str, language| {
            matches!(
                self.parse(text, language),
                Ok(_) | Err(MoveError::Illegal(IllegalMove::PromotionNeeded { .. }))
            )
        };
        let (first, rest) = text.split_at(text.ceil_char_boundary(1));
        let retypings = LAYOUTS.into_iter().flat_map(|(typed, meant)| {
            [retyped(text, typed, meant), first.to_owned() + &retyped(rest, typed, meant)]
        });
        let mut retypings = retypings.chain([retyped(first, QWERTY, CYRILLIC) + rest]);
        let is_meant = |it: &String| self.commands.contains(&&**it) || is_move(it, self.language);
        if let Some(meant) = retypings.find(is_meant) {
            return Some(format!("Did you mean {meant}? Check the keyboard's layout."));
        } else if Language::all().any(|language| is_move(text, language)) {
            return Some(format!(
                "The piece letters are {}; --language chooses others.",
                self.language.letters().join(" ")
            ));
        }
        let words = self.commands.iter().copied().chain(["castle"]);
        nearest(text.split_whitespace().next()?, words).map(|it| format!("Did you mean {it}?"))
    }
}

/// `text` as the same keys give it in another layout.
fn retyped(text: &str, typed: &str, meant: &str) -> String {
    let other = |key: char| {
        let mut pairs = typed.chars().zip(meant.chars());
        let (_, small) = pairs.find(|&(it, _)| key.to_lowercase().eq([it]))?;
        if key.is_uppercase() { small.to_uppercase().next() } else { Some(small) }
    };
    text.chars().map(|key| other(key).unwrap_or(key)).collect()
}

/// The piece that a letter of `language` names, or else an English letter or word.
pub(crate) fn role_named(text: &str, language: Language) -> Option<Role> {
    let mut pieces = LETTERED.into_iter().zip(language.letters());
    let own = pieces.find(|(_, letter)| letter.to_lowercase() == text.to_lowercase());
    own.map(|(role, _)| role).or_else(|| text.parse().ok())
}

/// The one key that [`role_named`] reads as `role`.
pub(crate) fn role_key(role: Role, language: Language) -> String {
    let letter = spelled(role.char(), language);
    if letter.chars().count() == 1 { letter } else { role.char().to_string() }.to_lowercase()
}

/// Moves in SAN with the piece letters of `language`, so that they can be typed as they are shown.
pub(crate) fn spelled(moves: impl Display, language: Language) -> String {
    language.translate(&moves.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    const CASTLES: &str = "r3k2r/P7/8/8/8/8/8/R3K2R w KQkq -";

    fn read(fen: &str, language: &str, text: &str) -> String {
        let (position, language) = (&fen.parse().unwrap(), language.parse().unwrap());
        let commands = &["undo", "redo", "resign", "resume", "fen"];
        match (Typing { position, language, commands }).read(text) {
            Ok(Ok(mv)) => position.san(mv).to_string(),
            Ok(Err(cause)) => cause.to_string(),
            Err(why) => why,
        }
    }

    #[test]
    fn numbers_words_and_other_letters_are_understood() {
        for (fen, language, text, san) in [
            ("startpos", "en", "1.e4", "e4"),
            ("startpos", "en", "12 ... Nf3", "Nf3"),
            ("startpos", "en", "E2 to E4", "e4"),
            ("startpos", "fr", "knight to f3", "Nf3"),
            ("startpos", "en", "pawn to e4", "e4"),
            ("startpos", "ru", "Кf3", "Nf3"),
            ("startpos", "de", "1. Sf3", "Nf3"),
            ("8/P7/8/8/8/8/7k/K7 w", "ru", "a8Ф", "a8=Q"),
            ("k7/8/8/8/8/8/8/K7[N] w", "de", "S@f3", "N@f3"),
            (CASTLES, "en", "rook takes h8", "Rxh8+"),
            (CASTLES, "en", "0-0", "O-O"),
            (CASTLES, "en", "castle queen-side", "O-O-O"),
            (CASTLES, "en", "Short castles", "O-O"),
            ("4k3/8/8/8/8/8/8/R3K2R w Q -", "en", "castle", "O-O-O"),
            ("4k3/8/8/8/8/8/8/RN2K2R w KQ -", "en", "castle", "O-O"),
        ] {
            assert_eq!(read(fen, language, text), san, "{text}");
        }
    }

    #[test]
    fn what_is_unclear_gets_a_hint_and_is_not_played() {
        for (fen, language, text, hint) in [
            (CASTLES, "en", "castle", "Which side?"),
            ("startpos", "en", "у4", "Did you mean e4? Check the keyboard's layout."),
            ("startpos", "en", "Та3", "Did you mean Nf3? Check"),
            ("startpos", "en", "гтвщ", "Did you mean undo? Check"),
            ("startpos", "en", "e'", "Did you mean e4? Check"),
            ("startpos", "en", "δ4", "Did you mean d4? Check"),
            ("startpos", "ru", "Rf3", "Did you mean Кf3? Check"),
            ("startpos", "en", "Sf3", "--language"),
            ("startpos", "en", "resgin black", "Did you mean resign?"),
            ("startpos", "en", "udno", "Did you mean undo?"),
            ("startpos", "en", "castel", "Did you mean castle?"),
            ("startpos", "en", "xyzzy", "Type help for both."),
            ("startpos", "en", "", "Type help for both."),
        ] {
            assert!(read(fen, language, text).contains(hint), "{}", read(fen, language, text));
        }
    }

    #[test]
    fn every_layout_has_a_key_for_each_meaning_and_every_piece_a_key() {
        for (typed, meant) in LAYOUTS {
            assert_eq!(typed.chars().count(), meant.len(), "{typed}");
        }
        for language in Language::all() {
            for role in LETTERED {
                assert_eq!(role_named(&role_key(role, language), language), Some(role));
            }
        }
    }
}
