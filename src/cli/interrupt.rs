//! Clears unfinished files away when the program is told to end, as by Ctrl-C, or panics.

use std::{
    fs, panic,
    path::{Path, PathBuf},
    process,
    sync::{Mutex, Once, PoisonError},
};

#[cfg(windows)]
pub(super) use super::console::signal_flag;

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

/// Makes a panic on any thread end the program, with the usual status. A release build does not
/// unwind, so no destructor would remove the drafts.
pub(super) fn exit_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        // This very thread may hold the lock.
        let _ = DRAFTS.try_lock().map(|drafts| discard(&drafts));
        process::exit(101);
    }));
}

fn discard(drafts: &[PathBuf]) {
    for draft in drafts {
        let _ = fs::remove_file(draft).or_else(|_| fs::remove_dir_all(draft));
    }
}

#[cfg(unix)]
fn watch() {
    use std::{sync::mpsc, thread};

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
            discard(&DRAFTS.lock().unwrap_or_else(PoisonError::into_inner));
            emulate_default_handler(signal)
        })
    });
    let _ = is_ready.recv();
}

#[cfg(windows)]
fn watch() {
    use windows_sys::{Win32::Foundation::FALSE, core::BOOL};

    extern "system" fn clear_away(_event: u32) -> BOOL {
        let drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
        discard(&drafts);
        // Nothing more may start before the system has ended the program.
        std::mem::forget(drafts);
        FALSE
    }

    // Without the handler only a draft is left behind.
    let _ = super::console::on_event(clear_away);
}

/// A flag that a signal raises, and the program is then left to end by itself.
#[cfg(unix)]
pub(super) fn signal_flag() -> std::io::Result<std::sync::Arc<std::sync::atomic::AtomicBool>> {
    use std::sync::Arc;

    use signal_hook::consts::{SIGHUP, TERM_SIGNALS};

    let flag = Arc::default();
    for &signal in TERM_SIGNALS.iter().chain(&[SIGHUP]) {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

#[test]
fn a_panic_on_any_thread_ends_the_program_and_leaves_no_draft() {
    use std::{env, thread};

    // The test runs itself as the program.
    if let Some(draft) = env::var_os("TABIYA_TEST_DRAFT") {
        exit_on_panic();
        discard_on_signal(draft.as_ref());
        return drop(thread::spawn(|| panic!("on purpose")).join());
    }
    let draft = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut program = process::Command::new(env::current_exe().unwrap());
    program.arg("a_panic_on_any_thread").env("TABIYA_TEST_DRAFT", &draft);
    assert_eq!(program.output().unwrap().status.code(), Some(101));
    assert!(!draft.exists());
}
