//! Reads from any number of files, of which only so many are open at a time.

use std::{
    collections::VecDeque,
    fs::{self, File},
    path::PathBuf,
    sync::{Arc, Mutex, RwLock},
};

/// A whole process gets 256 on macOS.
const MAX_OPEN_FILES: usize = 100;

type Handle = RwLock<Option<File>>;

/// The open files of a set, the oldest first. Locked only when another one is opened.
#[derive(Default)]
pub(super) struct OpenFiles(Mutex<VecDeque<Arc<Handle>>>);

impl OpenFiles {
    /// Gives `handle` its file, and closes the oldest one if that makes too many.
    fn keep(&self, handle: &Arc<Handle>, file: File) -> Option<()> {
        if handle.write().ok()?.replace(file).is_some() {
            // Another thread was faster, and lists the handle.
            return Some(());
        }
        let mut handles = self.0.lock().ok()?;
        handles.push_back(Arc::clone(handle));
        let oldest = if handles.len() > MAX_OPEN_FILES { handles.pop_front() } else { None };
        drop(handles);
        if let Some(oldest) = oldest {
            *oldest.write().ok()? = None;
        }
        Some(())
    }
}

/// A file that is opened whenever it is needed.
pub(super) struct LazyFile {
    path: PathBuf,
    length: u64,
    handle: Arc<Handle>,
    open_files: Arc<OpenFiles>,
}

impl LazyFile {
    pub(super) fn new(path: PathBuf, length: u64, open_files: Arc<OpenFiles>) -> LazyFile {
        LazyFile { path, length, handle: Arc::default(), open_files }
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// Reads `bytes` from `offset` on, or fewer if the file has always ended before that.
    pub(super) fn read(&self, offset: u64, bytes: u64) -> Option<Vec<u8>> {
        let mut buffer = vec![0; bytes.min(self.length.checked_sub(offset)?) as usize];
        if let Some(file) = &*self.handle.read().ok()?
            && cfg!(any(unix, windows))
        {
            return read_at(file, offset, &mut buffer).map(|()| buffer);
        }
        let file = self.open()?;
        read_at(&file, offset, &mut buffer)?;
        self.open_files.keep(&self.handle, file)?;
        Some(buffer)
    }

    /// Refuses what has taken the table's place, such as a pipe that would never open.
    fn open(&self) -> Option<File> {
        fs::metadata(&self.path).ok().filter(|metadata| metadata.len() == self.length)?;
        File::open(&self.path).ok()
    }
}

#[cfg(unix)]
fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> Option<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset).ok()
}

#[cfg(windows)]
fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> Option<()> {
    let bytes = std::os::windows::fs::FileExt::seek_read(file, buffer, offset).ok()?;
    (bytes == buffer.len()).then_some(())
}

/// Moves the file's cursor, which is why handles are not shared on these systems.
#[cfg(not(any(unix, windows)))]
fn read_at(mut file: &File, offset: u64, buffer: &mut [u8]) -> Option<()> {
    use std::io::{Read, Seek, SeekFrom};
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(buffer)).ok()
}
