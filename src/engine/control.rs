//! Steers a running search from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// A handle on one search. Its clones steer the same search.
///
/// Once stopped it stays so, and the next search needs a new one.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Control {
    /// A handle for an ordinary search.
    #[must_use]
    pub fn new() -> Control {
        Control::default()
    }

    /// A handle for a search on the opponent's time: time limits wait for [`Control::ponder_hit`].
    #[must_use]
    pub fn pondering() -> Control {
        let control = Control::new();
        control.0.pondering.store(true, Relaxed);
        control
    }

    /// Makes the search return as soon as it has a move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// The opponent played the expected move, so the time limits now hold.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Relaxed);
    }

    /// Whether [`Control::stop`] was called.
    #[must_use]
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// Whether the search still waits for [`Control::ponder_hit`].
    #[must_use]
    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Relaxed)
    }
}
