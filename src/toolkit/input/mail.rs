//! Saved mail whose header says that its text is quoted-printable.

pub(super) fn is_quoted_printable(head: &[u8]) -> bool {
    let mut lines = head.split(|&byte| byte == b'\n').take_while(|line| !line.starts_with(b"["));
    lines.any(|line| {
        line.trim_ascii_end().eq_ignore_ascii_case(b"Content-Transfer-Encoding: quoted-printable")
    })
}

/// Joins the lines that end in `=`, and turns `=3D` and its like into bytes.
pub(super) fn unquote(mut rest: &[u8]) -> Vec<u8> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut text = Vec::with_capacity(rest.len());
    loop {
        rest = match rest {
            [] => return text,
            [b'=', b'\r', b'\n', after @ ..] | [b'=', b'\n' | b'\r', after @ ..] => after,
            [b'=', high, low, after @ ..]
                if let Some((high, low)) = digit(high).zip(digit(low)) =>
            {
                text.push((high * 16 + low) as u8);
                after
            }
            [byte, after @ ..] => {
                text.push(*byte);
                after
            }
        };
    }
}
