//! The guess at a code page, which is chardetng's.
//!
//! chardetng is made for web pages: plenty of prose, in one encoding that a browser knows. A PGN file
//! often has one or two names to go by, and may be joined from many. Each of the four rules here is
//! for a kind of file that chardetng alone misreads; `tests/pgn/encodings.rs` has a case of each.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::Encoding;

/// The likeliest encoding of lines in one script, unless they have nothing but punctuation.
pub(super) fn guess(lines: &[&[u8]], script: Script) -> Option<Encoding> {
    let with_letters =
        lines.iter().filter(|line| script == Script::Other || !has_only_punctuation(line));
    let sample: Vec<u8> = with_letters.flat_map(|line| line.iter().chain(b"\n")).copied().collect();
    if script == Script::Latin && is_western_dos(&[&lines.join(&b'\n')[..], b"\n"].concat()) {
        return Some(Encoding::WESTERN_DOS);
    }
    let domain = (script == Script::Other && is_like_russian(&sample)).then_some(&b"ru"[..]);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let is_beyond_ascii = detector.feed(&sample, true);
    is_beyond_ascii.then(|| Encoding::of_web(detector.guess(domain, Utf8Detection::Deny)))
}

/// Whether all that is beyond ASCII is the quotes, dashes and signs of Windows-1252.
///
/// chardetng takes some of them, next to a letter, for letters of another code page.
fn has_only_punctuation(line: &[u8]) -> bool {
    // „ … ‘ ’ “ ” • – — and then the no-break space, «, the soft hyphen, ±, », ½ and ×.
    const PUNCTUATION: &[u8] = b"\x84\x85\x91\x92\x93\x94\x95\x96\x97\xa0\xab\xad\xb1\xbb\xbd\xd7";
    line.iter().all(|byte| byte.is_ascii() || PUNCTUATION.contains(byte))
}

/// chardetng does not know code pages 437 and 850, in which old collections are written.
///
/// They have their accented letters where Windows has punctuation, which is rare inside a word.
fn is_western_dos(sample: &[u8]) -> bool {
    let dos_letters = sample.windows(3).filter(|around| {
        let [before, byte, after] = [around[0], around[1], around[2]];
        let is_inner = after.is_ascii_lowercase()
            && matches!(byte, 0x83 | 0x84 | 0x86..=0x89 | 0x94 | 0xa1..=0xa4);
        before.is_ascii_alphabetic() && (is_inner || matches!(byte, 0x81 | 0x82))
    });
    // 0xe1 is a letter in both: á and ß.
    let windows_letters = sample.iter().filter(|&&byte| byte >= 0xc0 && byte != 0xe1);
    dos_letters.count() > windows_letters.count()
}

/// Whether a short sample has the capitalised words that names have in Windows-1251.
///
/// Without the hint, chardetng misreads about one in thirteen Russian names that stand alone; with
/// it always, it misreads Greek and Chinese. Greek names have the same shape, but tend to end in the
/// sigma that shares its byte with `т`.
fn is_like_russian(sample: &[u8]) -> bool {
    const SHORT_LETTERS: usize = 32;
    const FINAL_SIGMA: u8 = 0xf2;
    let words = || sample.split(u8::is_ascii).filter(|word| word.len() > 1);
    let is_name = |word: &[u8]| {
        matches!(word[0], 0xa8 | 0xc0..) && word[1..].iter().all(|it| matches!(it, 0xb8 | 0xe0..))
    };
    words().flatten().count() < SHORT_LETTERS
        && words().all(is_name)
        && !words().all(|word| word.ends_with(&[FINAL_SIGMA]))
}

/// Whether letters beyond ASCII stand among ASCII ones, or make words of their own.
///
/// chardetng gives one answer, so the Western and the Russian lines of a merged file are guessed apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Latin,
    Other,
}

impl Script {
    /// The script of a line, unless it has only lone marks.
    pub(super) fn of(line: &[u8]) -> Option<Script> {
        let (mut latin, mut other) = (0, 0);
        for word in line.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()) {
            let high = word.iter().filter(|byte| !byte.is_ascii()).count();
            if high * 4 > word.len() * 3 && word.iter().any(|&byte| byte != word[0]) {
                other += high;
            } else if high < word.len() {
                latin += high;
            }
        }
        (latin + other > 0).then_some(if other > latin { Script::Other } else { Script::Latin })
    }
}
