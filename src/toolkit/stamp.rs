//! Tells whether a file has changed, without reading it.

use std::{
    fs::{self, Metadata},
    io,
    path::Path,
    time::{Duration, SystemTime},
};

/// The attributes of a file that a write changes. If two stamps differ, its bytes may differ too.
///
/// ```
/// use tabiya::toolkit::FileStamp;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("club.pgn");
///
/// std::fs::write(&path, "1. e4 *")?;
/// let stamp = FileStamp::of(&path)?;
/// std::fs::write(&path, "1. e4 e5 *")?;
/// assert_ne!(FileStamp::of(&path)?, stamp);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileStamp {
    pub(crate) length: u64,
    modified: Option<SystemTime>,
    /// On Unix, the inode's number and the time of its last change, which no program can set.
    pub(crate) inode: Option<(u64, Duration)>,
}

impl FileStamp {
    /// The stamp of the file that has this name now.
    ///
    /// # Errors
    /// The file cannot be found.
    pub fn of(path: impl AsRef<Path>) -> io::Result<FileStamp> {
        fs::metadata(path).map(|metadata| FileStamp::from(&metadata))
    }
}

impl From<&Metadata> for FileStamp {
    fn from(file: &Metadata) -> FileStamp {
        #[cfg(unix)]
        let inode = {
            use std::os::unix::fs::MetadataExt;
            let seconds = u64::try_from(file.ctime()).ok();
            seconds.map(|seconds| (file.ino(), Duration::new(seconds, file.ctime_nsec() as u32)))
        };
        #[cfg(not(unix))]
        let inode = None;
        FileStamp { length: file.len(), modified: file.modified().ok(), inode }
    }
}
