//! Syncs and renames files, on volumes that differ in what they allow.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use tempfile::TempPath;

use crate::toolkit::FileStamp;

/// How long a file may stay open elsewhere, on a system where that keeps it from being replaced.
const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(20);

/// Sends a file to the disk, as far as its volume allows.
///
/// Network volumes on macOS refuse the full sync of [`File::sync_all`], and some refuse any.
///
/// # Errors
/// The bytes cannot be written. A refusal is no error.
pub fn sync_file(file: &File) -> io::Result<()> {
    first_allowed(&[
        &|| file.sync_all(),
        // A server tells of a full disk only when it gets the bytes.
        #[cfg(unix)]
        &|| Ok(rustix::io::retry_on_intr(|| rustix::fs::fsync(file))?),
    ])
}

/// The outcome of the first sync that is not refused.
fn first_allowed(syncs: &[&dyn Fn() -> io::Result<()>]) -> io::Result<()> {
    let mut outcomes = syncs.iter().map(|sync| sync());
    outcomes.find(|outcome| !outcome.as_ref().is_err_and(is_refusal)).unwrap_or(Ok(()))
}

#[cfg(unix)]
fn is_refusal(error: &io::Error) -> bool {
    use rustix::io::Errno;

    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY, Errno::NOSYS];
    Errno::from_io_error(error).is_some_and(|code| refusals.contains(&code))
}

#[cfg(windows)]
fn is_refusal(error: &io::Error) -> bool {
    use windows_sys::Win32::Foundation::{ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED};

    has_code(error, &[ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED])
}

#[cfg(unix)]
fn is_in_use(_: &io::Error) -> bool {
    false
}

#[cfg(windows)]
fn is_in_use(error: &io::Error) -> bool {
    use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};

    has_code(error, &[ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION])
}

#[cfg(windows)]
pub(super) fn has_code(error: &io::Error, codes: &[u32]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code.cast_unsigned()))
}

/// Makes a rename outlast a power cut, on the systems that let a folder be synced.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| sync_file(&folder));
}

/// Gives `draft` the name `target`, in place of any file that has it.
///
/// Windows may refuse that while either is open, as in a virus scanner or a search of our own.
pub(super) fn rename_over(draft: &Path, target: &Path) -> io::Result<()> {
    let (start, stamp) = (Instant::now(), FileStamp::of(target).ok());
    // Unlike `TempPath::persist`, this takes long names, and on NTFS most files that are being read.
    while let Err(error) = fs::rename(draft, target) {
        if !is_in_use(&error) {
            return Err(error);
        } else if start.elapsed() > PATIENCE {
            let cause = format!("{error}; another program may have it open");
            return Err(io::Error::new(error.kind(), cause));
        }
        thread::sleep(PAUSE);
        if FileStamp::of(target).ok() != stamp {
            return Err(io::Error::other("another program has changed it meanwhile"));
        }
    }
    Ok(())
}

/// Gives `draft` the name `target`, which must be free.
///
/// # Errors
/// [`ErrorKind::AlreadyExists`], or the folder cannot be written to.
pub fn rename_new(draft: &Path, target: &Path) -> io::Result<()> {
    let mut temporary = TempPath::try_from_path(draft)?;
    temporary.disable_cleanup(true);
    match temporary.persist_noclobber(target).map_err(io::Error::from) {
        // Network volumes on macOS have neither such a rename nor hard links.
        Err(error) if error.kind() != ErrorKind::AlreadyExists => reserve_and_rename(draft, target),
        outcome => outcome,
    }
}

fn reserve_and_rename(draft: &Path, target: &Path) -> io::Result<()> {
    File::create_new(target)?;
    rename_over(draft, target).inspect_err(|_| drop(fs::remove_file(target)))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::fd::OwnedFd;

    use rustix::io::Errno;

    use super::*;

    fn sync(full: Errno, plain: Result<(), Errno>) -> Result<(), Option<Errno>> {
        first_allowed(&[&|| Err(full.into()), &|| Ok(plain?)])
            .map_err(|error| Errno::from_io_error(&error))
    }

    #[test]
    fn a_refused_sync_is_no_error_but_a_failed_one_is() {
        for refusal in [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY] {
            assert_eq!(sync(refusal, Ok(())), Ok(()));
            assert_eq!(sync(refusal, Err(refusal)), Ok(()));
            for failure in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
                assert_eq!(sync(failure, Ok(())), Err(Some(failure)));
                assert_eq!(sync(refusal, Err(failure)), Err(Some(failure)));
            }
        }
    }

    #[test]
    fn a_file_that_the_system_will_not_sync_passes() {
        let pipe = File::from(OwnedFd::from(io::pipe().unwrap().1));
        assert!(pipe.sync_all().is_err());
        sync_file(&pipe).unwrap();
    }

    #[test]
    fn a_reserved_name_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let [draft, target] = ["draft", "target"].map(|name| folder.path().join(name));
        let place = |text| {
            fs::write(&draft, text).unwrap();
            reserve_and_rename(&draft, &target)
        };
        place("first").unwrap();
        assert_eq!(place("second").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&target).unwrap(), "first");
    }
}
