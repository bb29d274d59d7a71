//! What Windows has in place of signals: Ctrl-C, Ctrl-Break and the closing of the console.
//!
//! The crates for this return from their handler at once, which for a closed console ends the
//! program before it can save.

#![allow(unsafe_code)]

use std::{
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use windows_sys::{
    Win32::{
        Foundation::TRUE,
        System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler},
    },
    core::BOOL,
};

/// Has `handler` called for each event, on a thread of its own. If it gives `FALSE`, the program ends.
pub(super) fn on_event(handler: extern "system" fn(u32) -> BOOL) -> io::Result<()> {
    // SAFETY: the handler is a safe function, which lives as long as the program.
    let is_added = unsafe { SetConsoleCtrlHandler(Some(handler), TRUE) } != 0;
    if is_added { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A flag that any event raises, and the program is then left to end by itself.
pub(super) fn signal_flag() -> io::Result<Arc<AtomicBool>> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

    extern "system" fn raise(event: u32) -> BOOL {
        FLAG.store(true, Ordering::Relaxed);
        if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            return TRUE;
        }
        // The system waits five seconds for this handler.
        loop {
            thread::park();
        }
    }

    on_event(raise).map(|()| Arc::clone(&FLAG))
}
