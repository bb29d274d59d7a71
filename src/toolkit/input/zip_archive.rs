//! Reads the PGN members of a zip archive, or of several that were joined into one file.

use std::{
    fs::File,
    io::{self, Read},
    iter,
};

use flate2::CrcReader;
use zip::{CompressionMethod, ZipArchive, result::ZipError};

use super::{
    archive::{Explained, Member, Members, Meter, Metered, Stream, decoder, decompress},
    folder::is_pgn_name,
    zip_bounds::last_archive,
};
use crate::{
    pgn::input::sniff::Archive,
    toolkit::{DiagnosticKind, section::Section},
};

const CUT_OFF: DiagnosticKind = DiagnosticKind::ArchiveCutOff { format: "zip" };

pub(super) fn open<'a>(file: File, meter: Meter) -> io::Result<Members<'a>> {
    let mut rest = Section::whole(file)?;
    // An archive's directory is at its end, so joined archives are found from last to first.
    let mut parts: Vec<Members<'a>> = Vec::new();
    while rest.len() > 0 {
        let Some(found) = last_archive(&rest)? else {
            // What we cannot find the bounds of, the crate may still read, or else it says why not.
            parts.push(members(rest, None, meter)?);
            break;
        };
        parts.extend(appended_text(rest.part(found.bytes.end..rest.len()), &meter)?);
        parts.push(members(rest.part(found.bytes.clone()), Some(found.members), meter.clone())?);
        rest = rest.part(0..found.bytes.start);
    }
    Ok(Box::new(parts.into_iter().rev().flatten()))
}

/// What follows an archive and is more than padding: a file of another kind that was joined to it.
fn appended_text<'a>(section: Section, meter: &Meter) -> io::Result<Option<Members<'a>>> {
    let mut bytes = io::BufReader::new(section.clone()).bytes();
    let is_padding = |byte: &u8| matches!(byte, 0 | 0x1a) || byte.is_ascii_whitespace();
    if bytes.find(|byte| !byte.as_ref().is_ok_and(is_padding)).transpose()?.is_none() {
        return Ok(None);
    }
    let meter = meter.clone();
    Ok(Some(Box::new(iter::once_with(move || {
        match decompress(Box::new(Metered(section, meter)))? {
            (Some(Archive::Zip), _) => Err(CUT_OFF.into_io_error()),
            (_, stream) => Ok(Member { name: Some("(after the archive)".into()), stream }),
        }
    }))))
}

/// The members whose names say PGN or, if there are none, all of them.
///
/// An inner zip archive counts as PGN, so that it is reported and not passed over.
fn members<'a>(section: Section, count: Option<u64>, meter: Meter) -> io::Result<Members<'a>> {
    let mut archive = ZipArchive::new(io::BufReader::new(section.clone())).map_err(zip_error)?;
    if ["word/document.xml", "content.xml"].iter().any(|it| archive.index_for_name(it).is_some()) {
        return Err(unsupported(
            "this is an Office document, not PGN text; save the games as plain text",
        ));
    } else if count.is_some_and(|count| count > archive.len() as u64) {
        // The crate would keep only the last of them.
        return Err(unsupported("two members of the zip archive have one name; unpack it first"));
    }
    let is_file = |name: &str| !name.ends_with('/') && !name.starts_with("__MACOSX/");
    let names =
        (0..archive.len()).filter_map(|index| Some((index, archive.name_for_index(index)?)));
    let (named_pgn, others): (Vec<_>, Vec<_>) = names
        .filter(|(_, name)| is_file(name))
        .map(|(index, name)| (index, name.to_owned()))
        .partition(|(_, name)| {
            name.to_ascii_lowercase().contains(".pgn") || is_pgn_name(name.as_ref())
        });
    let chosen = if named_pgn.is_empty() { others } else { named_pgn };
    if chosen.is_empty() {
        return Err(unsupported("the zip archive is empty"));
    }
    Ok(Box::new(chosen.into_iter().map(move |(index, name)| {
        let stream = member(&mut archive, index, &section, &meter)?;
        Ok(Member { name: Some(name), stream })
    })))
}

/// The crate's own reader would borrow the archive, so the member's bytes are read directly.
fn member(
    archive: &mut ZipArchive<io::BufReader<Section>>,
    index: usize,
    section: &Section,
    meter: &Meter,
) -> io::Result<Stream<'static>> {
    let member = archive.by_index_raw(index).map_err(zip_error)?;
    let refuse =
        |cause| Err(unsupported(format!("{:?} is {cause}; unpack it first", member.name())));
    if member.encrypted() {
        return refuse("encrypted");
    }
    let bytes = member.data_start()..member.data_start().saturating_add(member.compressed_size());
    let packed = Box::new(Metered(section.part(bytes), meter.clone()));
    let unpacked = match member.compression() {
        CompressionMethod::STORE => packed,
        CompressionMethod::DEFLATE => decoder(Archive::Zip, packed)?,
        CompressionMethod::BZIP2 => decoder(Archive::Bzip2, packed)?,
        CompressionMethod::ZSTD => decoder(Archive::Zstd, packed)?,
        _ => return refuse("packed by an unsupported method"),
    };
    let verified = Verified(CrcReader::new(unpacked), member.crc32());
    Ok(decompress(Box::new(Explained(verified, Archive::Zip)))?.1)
}

/// Verifies a zip member's checksum at its end.
struct Verified(CrcReader<Stream<'static>>, u32);

impl Read for Verified {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !buffer.is_empty() && self.0.crc().sum() != self.1 => {
                Err(io::Error::other("wrong checksum"))
            }
            length => Ok(length),
        }
    }
}

fn unsupported(cause: impl Into<String>) -> io::Error {
    DiagnosticKind::UnsupportedFormat(cause.into()).into_io_error()
}

fn zip_error(error: ZipError) -> io::Error {
    let kind = match error {
        ZipError::Io(error) if error.raw_os_error().is_some() => return error,
        ZipError::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => CUT_OFF,
        ZipError::InvalidArchive(cause) if cause.contains("Could not find EOCD") => CUT_OFF,
        _ => DiagnosticKind::ArchiveDamaged { format: "zip", cause: error.to_string() },
    };
    kind.into_io_error()
}
