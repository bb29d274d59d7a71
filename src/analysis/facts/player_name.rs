//! A player's name as it is asked for, and the spellings that fit it.

use unicode_normalization::UnicodeNormalization;

use super::names::{folded, name_key};

/// A longer name has too many readings to try, and is only read whole.
const MOST_WORDS: usize = 8;
const TITLES: [&str; 10] =
    ["GM ", "IM ", "FM ", "CM ", "NM ", "WGM ", "WIM ", "WFM ", "WCM ", "Dr. "];
const DIAERESIS: char = '\u{308}';

/// A surname, with or without first names or initials, or `=` and one spelling.
#[derive(Clone, Debug)]
pub(crate) struct PlayerName {
    asked: String,
    key: String,
    /// Each of its [`foldings`], or none if only one spelling is wanted.
    forms: Vec<Parts>,
}

#[derive(Clone, Debug, Default)]
struct Parts {
    words: Vec<Word>,
    /// How many words come before the first comma.
    comma: Option<usize>,
}

#[derive(Clone, Debug)]
struct Word {
    text: String,
    /// Whether it stands for any name that starts so.
    is_abbreviated: bool,
    /// Whether only a hyphen, or the like, parts it from the word before.
    is_joined: bool,
}

impl PlayerName {
    pub(crate) fn new(asked: &str) -> PlayerName {
        let (key, mut forms) = match asked.trim_start().strip_prefix('=') {
            Some(spelling) => (name_key(spelling), Vec::new()),
            None => (name_key(asked), foldings(asked).map(|it| Parts::of(&it)).collect()),
        };
        forms.retain(|parts| !parts.words.is_empty());
        PlayerName { asked: asked.to_owned(), key, forms }
    }

    pub(crate) fn as_asked(&self) -> &str {
        &self.asked
    }

    /// Whether a game that has `written` may be this player's.
    pub(crate) fn fits(&self, written: &str) -> bool {
        if self.forms.is_empty() {
            return name_key(written) == self.key;
        }
        foldings(written).any(|text| self.forms.iter().any(|parts| parts.fits(&text)))
    }
}

/// A name without accents and, if it has any, with `ü` and the like written as `ue`, and without
/// the title before it.
fn foldings(name: &str) -> impl Iterator<Item = String> {
    let umlauts = (!name.is_ascii()).then(|| name.nfd().collect::<String>());
    let spelt_out =
        umlauts.filter(|it| it.contains(DIAERESIS)).map(|it| it.replace(DIAERESIS, "e"));
    let untitled = TITLES.iter().find_map(|&title| name.strip_prefix(title));
    let others = spelt_out.map(|it| folded(&it)).into_iter().chain(untitled.map(folded));
    [folded(name)].into_iter().chain(others)
}

impl Parts {
    fn fits(&self, text: &str) -> bool {
        // Most names have nothing of the surname, and need not be taken apart.
        let may_be_surname = |word: &&Word| !word.is_initial() || self.has_only_initials();
        if !self.words.iter().filter(may_be_surname).any(|it| text.contains(&it.text)) {
            return false;
        }
        let found = Parts::of(text);
        // A user name such as `dark-knight` has no shorter form.
        let may_be_longer = found.comma.is_some();
        self.readings().any(|(surname, first_names)| {
            found.readings().any(|(their_surname, their_first_names)| {
                (surname.len() == their_surname.len()
                    || may_be_longer && surname.len() < their_surname.len())
                    && surname.iter().zip(their_surname).all(|(a, b)| a.text == b.text)
                    && (first_names.is_empty() || !their_first_names.is_empty())
                    && first_names.iter().zip(their_first_names).all(|(a, b)| a.agrees_with(b))
            })
        })
    }

    fn of(text: &str) -> Parts {
        let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
        let (mut parts, mut rest) = (Parts::default(), text);
        while let Some(start) = rest.find(is_in_word) {
            let (gap, word) = rest.split_at(start);
            let (word, after) =
                word.split_at(word.find(|it| !is_in_word(it)).unwrap_or(word.len()));
            if gap.contains(',') && !parts.words.is_empty() {
                parts.comma.get_or_insert(parts.words.len());
            }
            let is_number = word.starts_with(|it: char| it.is_ascii_digit());
            let mut word = Word {
                text: word.to_owned(),
                // The Week in Chess writes `Polgar,Ju`.
                is_abbreviated: !is_number
                    && (after.starts_with('.') || gap == "," && word.chars().count() == 2),
                is_joined: !gap.contains(|it: char| it.is_whitespace() || ",.".contains(it)),
            };
            word.is_abbreviated |= word.is_initial();
            parts.words.push(word);
            rest = after;
        }
        parts
    }

    fn has_only_initials(&self) -> bool {
        self.words[..self.comma.unwrap_or(self.words.len())].iter().all(Word::is_initial)
    }

    /// Each surname that the name may have, with the first names. Without a comma, the surname may
    /// come first or last.
    fn readings(&self) -> impl Iterator<Item = (&[Word], &[Word])> {
        let words = &self.words[..];
        let has_others = self.comma.is_none() && words.len() <= MOST_WORDS;
        let cuts = (1..words.len()).filter(move |&cut| has_others && !words[cut].is_joined);
        let others = cuts.map(|cut| words.split_at(cut)).flat_map(|(a, b)| [(a, b), (b, a)]);
        let is_surname = |word: &Word| {
            !word.is_initial() && !word.text.starts_with(|it: char| it.is_ascii_digit())
        };
        let others = others.filter(move |(surname, _)| surname.iter().all(is_surname));
        [words.split_at(self.comma.unwrap_or(words.len()))].into_iter().chain(others)
    }
}

impl Word {
    /// One Chinese character is a whole name, and a digit is no name.
    fn is_initial(&self) -> bool {
        let mut letters = self.text.chars();
        letters.next().is_some_and(char::is_lowercase) && letters.next().is_none()
    }

    fn agrees_with(&self, other: &Word) -> bool {
        let shortens = |a: &Word, b: &Word| a.is_abbreviated && b.text.starts_with(&a.text);
        self.text == other.text || shortens(self, other) || shortens(other, self)
    }
}

#[cfg(test)]
mod tests {
    use super::PlayerName;

    #[test]
    fn a_name_fits_its_spellings_and_no_others() {
        #[rustfmt::skip]
        let cases = [
            ("Lind", "Lind, Ada|LIND,A|Ada Lind|Lind A.|lind|Lind-Berg, Eva", "Lindgren, Ada|Berg, Lind|lind_7|lind-7|?"),
            ("Ada Lind", "Lind, Ada|Lind,A|Lind, Ada Maria|A. Lind|Lind Ada", "Lind, Adam|Lind|Lind, B|Ada Berg"),
            ("Lind, A", "Lind, Ada|Lind, Adam|Ada Lind", "Lind, Eva|Lind|Alm, Lind"),
            ("Lind, Ada", "WGM Ada Lind|GM Lind, A|Dr. Ada Lind", "GM Eva Lind|Eva Ada Lind"),
            ("Ada", "Ada", "Lind, Ada|Adam"),
            ("Polgar, Judit", "Polgár Judit|Polgar,Ju|Polgar, Jud.", "Polgar,Jo|Polgar, Sofia"),
            ("Fischer, R.J.", "Fischer, Robert James|Fischer,R", "Fischer, Robert K"),
            ("Wang Yu", "Wang, Yu|Yu Wang", "Wang Yue|Wang, Yue"),
            ("Vachier-Lagrave", "Vachier Lagrave,M|Maxime Vachier-Lagrave", "Vachier, L"),
            ("Loek van Wely", "Van Wely,L", "Van der Werf, Loek"),
            ("Blaszczyk", "Błaszczyk, Jan", "Baszczyk"),
            ("Hübner", "Huebner,R|Hubner, R|HÜBNER", "Huber"),
            ("Huebner", "Hübner, Robert", "Hubner"),
            ("O'Kelly", "OKelly, A|O’Kelly de Galway, Alberic", "Kelly, O"),
            ("Петров", "ПЕТРОВ, Иван|Иван Петров", "Петрова, Анна"),
            ("Stockfish 1", "stockfish 1", "Stockfish 16|Komodo 1"),
            ("A", "a|A, B", "Lind A|Ada"),
            ("=Lind, A", "lind,a", "Lind, Ada|Lind"),
            ("?", "?", "Lind"),
        ];
        for (asked, fitting, others) in cases {
            let name = PlayerName::new(asked);
            fitting.split('|').for_each(|it| assert!(name.fits(it), "{asked} is {it}"));
            others.split('|').for_each(|it| assert!(!name.fits(it), "{asked} is not {it}"));
        }
    }
}
