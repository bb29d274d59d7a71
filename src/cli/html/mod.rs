//! The frame of every web page that we write: one file, which fetches nothing.

use std::fmt::{self, Display};

use tabiya::text::printable;

/// A whole page. `Display` gives its text.
pub(super) struct Document<'a, B> {
    /// Plain text.
    pub(super) title: &'a str,
    /// Rules beyond those of `base.css`.
    pub(super) style: &'a str,
    /// Runs before the body is read. It may be empty.
    pub(super) script: &'a str,
    pub(super) body: B,
}

impl<B: Display> Display for Document<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Document { title, style, script, body } = self;
        let scripts = if script.is_empty() { "" } else { "; script-src 'unsafe-inline'" };
        writeln!(
            f,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" \
             content=\"default-src 'none'; style-src 'unsafe-inline'{scripts}\">\n\
             <title>{}</title>\n<style>\n{}{style}</style>",
            escaped(title),
            include_str!("base.css")
        )?;
        if !script.is_empty() {
            writeln!(f, "<script>\n{script}</script>")?;
        }
        writeln!(f, "</head>\n<body>\n{body}</body>\n</html>")
    }
}

/// A user's text, for an element or a quoted attribute.
pub(super) fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}
