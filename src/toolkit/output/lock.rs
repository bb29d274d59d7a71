//! Makes the programs that change one file take turns.

use std::{fs::File, path::Path};

use crate::toolkit::paths::{folder, resolved};

/// Reads, changes and replaces the file at `path` in `update`, while no other such call on it runs,
/// in any process. Calls must not be nested.
///
/// The lock is on the file's folder, since the file itself is replaced. Where the volume allows no
/// lock, `update` runs without it.
pub fn with_lock<T>(path: &Path, update: impl FnOnce() -> T) -> T {
    let lock = lock(folder(&resolved(path)));
    let outcome = update();
    // Closing is not enough while a child process that is just starting shares the open folder.
    let _ = lock.map(|lock| lock.unlock());
    outcome
}

#[cfg(unix)]
fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}

/// Windows cannot lock a folder. A file in it stands in, which only one program can have open, and
/// which the system deletes when that one closes it or dies.
#[cfg(windows)]
fn lock(folder: &Path) -> Option<File> {
    use std::{os::windows::fs::OpenOptionsExt, thread, time::Duration};

    use windows_sys::Win32::{
        Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION},
        Storage::FileSystem::{FILE_ATTRIBUTE_HIDDEN, FILE_FLAG_DELETE_ON_CLOSE},
    };

    use super::volume::has_code;

    const PAUSE: Duration = Duration::from_millis(10);
    const MOST_DENIALS: u32 = 50;

    let mut options = File::options();
    options.write(true).create(true).share_mode(0);
    options.attributes(FILE_ATTRIBUTE_HIDDEN).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let mut denials = 0;
    while denials < MOST_DENIALS {
        match options.open(folder.join(".tabiya-lock")) {
            Err(error) if has_code(&error, &[ERROR_SHARING_VIOLATION]) => denials = 0,
            // The file is just being deleted, or else the folder cannot be written to.
            Err(error) if has_code(&error, &[ERROR_ACCESS_DENIED]) => denials += 1,
            outcome => return outcome.ok(),
        }
        thread::sleep(PAUSE);
    }
    None
}
