//! Opens a file or a stream as the texts that it holds.

use std::{
    fs::File,
    io::{self, Seek},
    path::Path,
};

use super::{
    archive::{Member, Members, Meter, Metered, Stream, decompress, identify},
    zip_archive,
};
use crate::pgn::input::sniff::Archive;

pub(crate) fn open_file<'a>(path: &Path, meter: &Meter) -> io::Result<Members<'a>> {
    let mut file = File::open(path)?;
    if file.metadata()?.is_file() {
        let (archive, _) = identify(Box::new(file.try_clone()?))?;
        file.rewind()?;
        if archive == Some(Archive::Zip) {
            return zip_archive::open(file, meter.clone());
        }
    }
    open_stream(Box::new(file), meter)
}

pub(crate) fn open_stream<'a>(stream: Stream<'a>, meter: &Meter) -> io::Result<Members<'a>> {
    match decompress(Box::new(Metered(stream, meter.clone())))? {
        // A zip archive's directory is at its end.
        (Some(Archive::Zip), mut stream) => {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut stream, &mut copy)?;
            zip_archive::open(copy, Meter::default())
        }
        (_, stream) => Ok(Box::new(std::iter::once(Ok(Member { name: None, stream })))),
    }
}
