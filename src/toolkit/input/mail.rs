//! Saved mail whose header says that its text is quoted-printable.

use quoted_printable::ParseMode;

pub(super) fn is_quoted_printable(head: &[u8]) -> bool {
    let mut lines = head.split(|&byte| byte == b'\n').take_while(|line| !line.starts_with(b"["));
    lines.any(|line| {
        line.trim_ascii_end().eq_ignore_ascii_case(b"Content-Transfer-Encoding: quoted-printable")
    })
}

/// Joins the lines that end in `=`, and turns `=3D` and its like into bytes.
///
/// The crate drops the last line end and any byte beyond ASCII, which a mailbox that also holds
/// unquoted mail has. So it is given one line at a time, with such bytes quoted first.
pub(super) fn unquote(mut rest: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(rest.len());
    while !rest.is_empty() {
        let (line, after) =
            rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
        let (end, after) =
            after.split_at(if after.starts_with(b"\r\n") { 2 } else { after.len().min(1) });
        let mut quoted = Vec::with_capacity(line.len());
        for &byte in line {
            match byte {
                b'\t' | b' '..=b'~' => quoted.push(byte),
                _ => quoted.extend(format!("={byte:02X}").bytes()),
            }
        }
        // The robust mode refuses nothing.
        text.extend(quoted_printable::decode(quoted, ParseMode::Robust).unwrap_or_default());
        if !line.trim_ascii_end().ends_with(b"=") {
            text.extend(end);
        }
        rest = after;
    }
    text
}
