//! Tells whether two names or streams are one file, so that one would spoil the other.

use std::{io, path::Path};

use crate::toolkit::{input::folder::pgn_files, paths::is_standard_stream};

pub(super) use system::Identity;

/// Refuses an output that is one of `inputs`, or one of the PGN files in a folder among them.
pub(super) fn require_no_input(
    output: Option<&Identity>,
    inputs: &[impl AsRef<Path>],
) -> io::Result<()> {
    let Some(output) = output else { return Ok(()) };
    let is_output = |path: &Path| Identity::of_path(path).as_ref() == Some(output);
    let clashes = inputs.iter().map(AsRef::as_ref).any(|input| {
        if is_standard_stream(input) {
            Identity::of_stdin().as_ref() == Some(output)
        } else if input.is_dir() {
            pgn_files(input).is_ok_and(|files| files.iter().any(|file| is_output(file)))
        } else {
            is_output(input)
        }
    });
    if clashes {
        return Err(io::Error::other("this is also an input; choose another name for the output"));
    }
    Ok(())
}

#[cfg(unix)]
mod system {
    use std::{
        fs::{self, File, Metadata},
        io,
        os::{
            fd::AsFd,
            unix::fs::{FileTypeExt, MetadataExt},
        },
        path::Path,
    };

    /// A file's or a pipe's device and inode. Terminals and sockets have none, as they can be shared.
    ///
    /// Nothing is opened to find it: opening a pipe would wait for its other end, or take it away.
    #[derive(Debug, PartialEq, Eq)]
    pub(crate) struct Identity(u64, u64);

    impl Identity {
        pub(crate) fn of_path(path: &Path) -> Option<Identity> {
            Identity::of(&fs::metadata(path).ok()?)
        }

        pub(crate) fn of_stdin() -> Option<Identity> {
            Identity::of_stream(&io::stdin())
        }

        pub(crate) fn of_stdout() -> Option<Identity> {
            Identity::of_stream(&io::stdout())
        }

        fn of_stream(stream: &dyn AsFd) -> Option<Identity> {
            Identity::of(&File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?)
        }

        fn of(found: &Metadata) -> Option<Identity> {
            (found.is_file() || found.file_type().is_fifo())
                .then(|| Identity(found.dev(), found.ino()))
        }
    }
}

#[cfg(windows)]
mod system {
    use std::path::Path;

    use winapi_util::{AsHandleRef, Handle, HandleRef, file};

    /// An ordinary file's volume and number. The file does not stay open, so it can be replaced.
    #[derive(Debug, PartialEq, Eq)]
    pub(crate) struct Identity(u64, u64);

    impl Identity {
        pub(crate) fn of_path(path: &Path) -> Option<Identity> {
            path.is_file().then(|| Identity::of(Handle::from_path(path).ok()?))?
        }

        pub(crate) fn of_stdin() -> Option<Identity> {
            Identity::of(HandleRef::stdin())
        }

        pub(crate) fn of_stdout() -> Option<Identity> {
            Identity::of(HandleRef::stdout())
        }

        fn of(handle: impl AsHandleRef) -> Option<Identity> {
            file::typ(&handle).ok().filter(file::Type::is_disk)?;
            let found = file::information(&handle).ok()?;
            Some(Identity(found.volume_serial_number(), found.file_index()))
        }
    }
}
