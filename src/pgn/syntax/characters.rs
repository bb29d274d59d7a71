//! Characters and spacing, as editors, web pages and mail programs leave them.

use std::borrow::Cow;

use nom::{
    Parser,
    branch::alt,
    bytes::complete::{tag, tag_no_case, take_while_m_n},
    character::complete::{alpha1, u32 as decimal},
    combinator::{opt, peek, recognize, verify},
    number::complete::hex_u32,
    sequence::{delimited, preceded},
};

use crate::pgn::{NO_MATCH, Parsed};

/// What was done to a whole game on its way here, and so must be undone in its comments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Markup {
    /// Lines start with the `>` of a mail reply.
    pub(crate) quoted: bool,
    /// The text is the source of a web page.
    pub(crate) html: bool,
}

#[inline(always)]
pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The rest of the line, without its end.
pub(crate) fn line(input: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = input.split_at(memchr::memchr2(b'\n', b'\r', input).unwrap_or(input.len()));
    (rest, line)
}

/// Control characters count as spaces, which covers the padding and the Ctrl-Z of DOS files.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// Soft hyphens, zero-width spaces and byte order marks, which no text needs.
fn is_filler(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Fillers, and the joiners, direction marks and selectors that only prose needs.
pub(crate) fn is_invisible(character: char) -> bool {
    is_filler(character)
        || matches!(character, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{fe0e}' | '\u{fe0f}')
}

/// One character, which may be written as an HTML entity.
#[inline]
pub(crate) fn character(input: &[u8]) -> Parsed<'_, char> {
    let (&first, rest) = input.split_first().ok_or(NO_MATCH)?;
    match first {
        b'&' => entity(input).or(Ok((rest, '&'))),
        ..0x80 => Ok((rest, first.into())),
        0xc3 if let Some(mended) = garbled(input) => Ok(mended),
        _ => {
            let bytes = input.get(..first.leading_ones() as usize).unwrap_or_default();
            Ok(match str::from_utf8(bytes).ok().and_then(|text| text.chars().next()) {
                Some(character) => (&input[bytes.len()..], character),
                None => (rest, char::REPLACEMENT_CHARACTER),
            })
        }
    }
}

/// Marks whose UTF-8 was once taken for Windows-1252 and saved again. No real text has these.
fn garbled(input: &[u8]) -> Option<(&[u8], char)> {
    #[rustfmt::skip]
    const MARKS: [(&str, char); 8] = [
        ("ï»¿", '\u{feff}'), ("Â\u{a0}", ' '), ("Â½", '½'), ("â€“", '–'), ("â€”", '—'), ("â€¦", '…'),
        ("â€œ", '“'), ("â€\u{9d}", '”'),
    ];
    MARKS.iter().find_map(|(garbled, mark)| Some((input.strip_prefix(garbled.as_bytes())?, *mark)))
}

fn entity(input: &[u8]) -> Parsed<'_, char> {
    #[rustfmt::skip]
    const NAMES: [(&str, char); 26] = [
        ("quot", '"'), ("amp", '&'), ("lt", '<'), ("gt", '>'), ("apos", '\''), ("nbsp", ' '),
        ("ensp", ' '), ("emsp", ' '), ("thinsp", ' '), ("shy", '\u{ad}'), ("ndash", '–'),
        ("mdash", '—'), ("minus", '−'), ("hellip", '…'), ("frac12", '½'), ("half", '½'),
        ("times", '×'), ("plusmn", '±'), ("infin", '∞'), ("ldquo", '“'), ("rdquo", '”'),
        ("bdquo", '„'), ("lsquo", '‘'), ("rsquo", '’'), ("lbrack", '['), ("rbrack", ']'),
    ];
    /// The names of the letters from U+00C0 on.
    const LETTERS: &str = "Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc \
        Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash \
        Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig \
        ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc \
        otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";
    let named = take_while_m_n(2, 8, |byte: u8| byte.is_ascii_alphanumeric()).map_opt(|name| {
        let mut all = NAMES.into_iter().chain(LETTERS.split(' ').zip('À'..));
        all.find(|(known, _)| known.as_bytes() == name).map(|(_, character)| character)
    });
    let number = preceded(tag("#"), alt((preceded(tag_no_case("x"), hex_u32), decimal)));
    delimited(tag("&"), alt((number.map_opt(char::from_u32), named)), tag(";")).parse(input)
}

/// An HTML element's tag, a forum's `[pgn]` or a Markdown fence.
fn wrapping(input: &[u8]) -> Parsed<'_, &[u8]> {
    const ELEMENTS: &str = "a b i u p br hr em strong font span div pre code blockquote textarea \
        body html li ul td tr table";
    let is_among = |names: &'static str| {
        move |name: &[u8]| names.split(' ').any(|known| known.as_bytes().eq_ignore_ascii_case(name))
    };
    let name = |names| (opt(tag("/")), verify(alpha1, is_among(names)));
    let attributes = (tag(" "), take_while_m_n(0, 200, |byte| !b"<>\n\r".contains(&byte)));
    alt((
        recognize((tag("<"), name(ELEMENTS), opt(attributes), opt(tag("/")), tag(">"))),
        recognize((tag("["), name("pgn code quote"), tag("]"))),
        recognize((tag("```"), opt(tag_no_case("pgn")))),
        // Quoted-printable mail spells out the space at the end of a line.
        recognize((tag("=20"), peek(alt((tag("\n"), tag("\r")))))),
    ))
    .parse(input)
}

/// Skips spacing, `%` lines and the marks of quoted mail. Returns how many line ends it passed.
#[inline]
pub(crate) fn blanks(mut input: &[u8], mut at_line_start: bool) -> (&[u8], usize) {
    let mut line_ends = 0_usize;
    let mut in_margin = at_line_start;
    loop {
        input = match input {
            [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => {
                (input, line_ends, at_line_start, in_margin) = (rest, line_ends + 1, true, true);
                continue;
            }
            [..=b' ', rest @ ..] => rest,
            [b'%', ..] if at_line_start => {
                line_ends = line_ends.saturating_sub(1);
                line(input).0
            }
            [b'<' | b'[' | b'`' | b'=' | b'&' | b'>' | b'%' | 0x7f.., ..] => {
                match (wrapping(input), character(input)) {
                    (Ok((rest, _)), _) => rest,
                    (_, Ok((_, '%'))) if in_margin => line(input).0,
                    (_, Ok((rest, '>'))) if in_margin => rest,
                    (_, Ok((rest, it))) if is_space(it) || is_invisible(it) => rest,
                    _ => return (input, line_ends),
                }
            }
            _ => return (input, line_ends),
        };
        at_line_start = false;
    }
}

/// Whether `rest`, which is the tail of `text`, starts a line.
#[inline]
pub(crate) fn starts_line(text: &[u8], rest: &[u8]) -> bool {
    text[..text.len() - rest.len()].last().is_none_or(|&byte| is_line_end(byte))
}

/// The characters of a tag value or a comment, without markup and with every space a plain one.
pub(crate) fn prose(mut input: &[u8], markup: Markup) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        loop {
            let (rest, next) = match input {
                [b'&', rest @ ..] if !markup.html => (rest, '&'),
                [b'<', ..] if markup.html && wrapping(input).is_ok() => {
                    (wrapping(input).ok()?.0, ' ')
                }
                [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => {
                    input = rest;
                    while let (true, Ok((rest, '>' | ' '))) = (markup.quoted, character(input)) {
                        input = rest;
                    }
                    (input, ' ')
                }
                _ => character(input).ok()?,
            };
            input = rest;
            if !is_filler(next) {
                return Some(if is_space(next) { ' ' } else { next });
            }
        }
    })
}

/// Whether the bytes are printable ASCII, which [`prose`] leaves alone outside a web page.
#[inline]
pub(crate) fn is_printable(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
}

/// The comment's text, if that needs no more than trimming: plain ASCII words, one space apart.
#[inline]
pub(crate) fn tidy_comment(bytes: &[u8], markup: Markup) -> Option<&[u8]> {
    let trimmed = bytes.trim_ascii();
    let mut last = 0;
    let is_tidy = |&byte: &u8| match byte {
        b' ' => std::mem::replace(&mut last, byte) != b' ',
        _ => {
            last = byte;
            (b'!'..b'}').contains(&byte)
        }
    };
    (!markup.html && trimmed.iter().all(is_tidy)).then_some(trimmed)
}

/// A comment's words, one space apart, and without the backslashes that escape its braces.
pub(crate) fn comment_text(bytes: &[u8], markup: Markup) -> Cow<'_, str> {
    if let Some(text) = tidy_comment(bytes, markup) {
        return String::from_utf8_lossy(text);
    }
    let mut words = String::with_capacity(bytes.len());
    for next in prose(bytes, markup) {
        if next != ' ' || !words.is_empty() && !words.ends_with(' ') {
            words.push(next);
        }
    }
    words.truncate(words.trim_end().len());
    if words.contains("\\}") {
        words = words.replace("\\{", "{").replace("\\}", "}");
    }
    words.into()
}
