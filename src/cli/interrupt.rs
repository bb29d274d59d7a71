//! Clears unfinished files away when the program is told to end, as by Ctrl-C.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Notes a file or a folder of our own making, which has a random name until it is complete.
pub(super) fn discard_on_signal(draft: &Path) {
    static WATCHER: Once = Once::new();
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).push(draft.to_owned());
    WATCHER.call_once(watch);
}

/// Makes a signal wait until `work` is done, so that files which belong together all appear.
pub(super) fn without_interruption<T>(work: impl FnOnce() -> T) -> T {
    let _drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Makes a write beyond the limit on a file's size fail like any other, and not end the program.
pub(super) fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

#[cfg(unix)]
fn watch() {
    use std::{fs, sync::mpsc, thread};

    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    let (ready, is_ready) = mpsc::channel::<()>();
    // Without the thread the signals keep their usual effect, and only a draft is left behind.
    let _ = thread::Builder::new().spawn(move || {
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        drop(ready);
        signals.forever().try_for_each(|signal| {
            for draft in &*DRAFTS.lock().unwrap_or_else(PoisonError::into_inner) {
                let _ = fs::remove_file(draft).or_else(|_| fs::remove_dir_all(draft));
            }
            emulate_default_handler(signal)
        })
    });
    let _ = is_ready.recv();
}

#[cfg(not(unix))]
fn watch() {}
