//! The names of players and openings, in a form in which their spellings are equal.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A player's name without what spellings of it differ in: case, spacing and Unicode form.
pub(crate) fn name_key(name: &str) -> String {
    if !name.is_ascii() {
        // By way of capitals, so that `ß` meets `ss`.
        return respaced(&name.to_uppercase().to_lowercase().nfc().collect::<String>());
    }
    let has_spacing = name.bytes().fold(false, |any, byte| any | (byte <= b' '));
    let mut key = if has_spacing { respaced(name) } else { name.to_owned() };
    key.make_ascii_lowercase();
    key
}

/// With one space between words, and none beside a comma.
fn respaced(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !(key.is_empty() || key.ends_with(',') || word.starts_with(',')) {
            key.push(' ');
        }
        key.push_str(word);
    }
    key
}

/// A text in lower case, without accents and apostrophes.
pub(crate) fn folded(text: &str) -> String {
    if text.is_ascii() && !text.contains('\'') {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(text.len());
    for letter in text.nfd().filter(|&it| !is_combining_mark(it)).flat_map(char::to_lowercase) {
        // Unicode does not take these apart.
        match letter {
            '\'' | '’' => {}
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            'ς' => plain.push('σ'),
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            _ => plain.push(letter),
        }
    }
    plain
}

/// The words of a text, as [`folded`] gives them.
pub(crate) fn words(text: &str) -> Vec<String> {
    words_of(&folded(text)).map(str::to_owned).collect()
}

/// The runs of letters and digits.
pub(crate) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The [`words`] of an opening's name, each after a space.
pub(crate) fn opening_key(name: &str) -> String {
    let mut key = String::with_capacity(name.len() + 1);
    for word in words_of(&folded(name)) {
        key.extend([" ", if word == "defence" { "defense" } else { word }]);
    }
    key
}
