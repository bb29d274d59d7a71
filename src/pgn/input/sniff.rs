//! Names the files that are not PGN text, from their first bytes.

use std::io;

/// A compressed format that the toolkit opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Archive {
    Zstd,
    Gzip,
    Bzip2,
    Zip,
}

impl Archive {
    pub(crate) fn of(head: &[u8]) -> Option<Archive> {
        match head {
            // The second is a skippable frame, with which a parallel compressor starts.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Zstd => "zstd",
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Zip => "zip",
        }
    }
}

/// The first archive or UTF-16 file within text, as `cat a.pgn b.zip` leaves it: where it starts,
/// and what it is.
///
/// The signatures are longer than those of [`Archive::of`], so that no text has one by chance.
#[cfg(feature = "toolkit")]
pub(crate) fn joined_file(text: &[u8]) -> Option<(usize, &'static str)> {
    /// Each with its distance from the start of its file.
    const SIGNATURES: [(usize, &[u8], &str); 6] = [
        (0, b"\x28\xb5\x2f\xfd", "zstd archive"),
        (0, b"\x1f\x8b\x08", "gzip archive"),
        (4, b"1AY&SY", "bzip2 archive"),
        (0, b"PK\x03\x04", "zip archive"),
        (0, b"\xff\xfe[\0", "UTF-16 file"),
        (0, b"\xfe\xff\0[", "UTF-16 file"),
    ];
    let find = |(distance, signature, kind): (usize, &[u8], _)| {
        Some((memchr::memmem::find(text, signature)?.checked_sub(distance)?, kind))
    };
    SIGNATURES.into_iter().filter_map(find).min()
}

/// Says why a file that starts so cannot be read as PGN, if it cannot.
pub(crate) fn require_text(head: &[u8]) -> io::Result<()> {
    refusal(head).map_or(Ok(()), |cause| Err(io::Error::new(io::ErrorKind::InvalidData, cause)))
}

fn refusal(head: &[u8]) -> Option<String> {
    const EXPORT: &str = "export the games as PGN";
    const SAVE: &str = "save the games as plain text";
    const UNPACK: &str = "unpack it first";
    if let Some(archive) = Archive::of(head) {
        return Some(format!("this is a {} archive, not PGN text; {UNPACK}", archive.name()));
    }
    let (format, remedy) = match head {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            return Some("this is UTF-16 text, but is being read in another encoding".into());
        }
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF document", SAVE),
        [b'{', b'\\', b'r', b't', b'f', ..] => ("an RTF document", SAVE),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("an Office document", SAVE),
        [0, 0, 0x24 | 0x2c, 0, 0x2e, ..] => ("a ChessBase database", EXPORT),
        [b'S', b'c', b'i', b'd', b'.', b's', b'i' | b'n', 0, ..] => ("a Scid database", EXPORT),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => ("an xz archive", UNPACK),
        [b'7', b'z', 0xbc, 0xaf, ..] => ("a 7z archive", UNPACK),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => ("a RAR archive", UNPACK),
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => ("an image", EXPORT),
        _ if head.get(257..262) == Some(b"ustar") => ("a tar archive", UNPACK),
        _ if is_binary(head) => ("binary data, such as a ChessBase database", EXPORT),
        _ => return None,
    };
    Some(format!("this is {format}, not PGN text; {remedy}"))
}

/// Padding is allowed for, since games may follow it.
fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(1024)];
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)).count();
    controls * 50 > head.len() && controls > 1 && memchr::memmem::find(head, b"\"]").is_none()
}
