//! Work in the background, so that keys and clocks never wait for it.

use std::{
    io,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

use tabiya::{
    engine::{Control, search_thread},
    uci::AnyEngine,
};

/// Running work that sends updates of type `T`. Dropping it tells the work to stop.
#[derive(Debug)]
pub(in crate::cli) struct Task<T> {
    control: Control,
    updates: Receiver<T>,
}

/// The work's end of a [`Task`].
pub(in crate::cli) struct Reporter<T> {
    pub(in crate::cli) control: Control,
    updates: Sender<T>,
}

impl<T: Send + 'static> Task<T> {
    /// Does `work` on a thread of its own.
    pub(in crate::cli) fn spawn(work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Task<T> {
        let (task, reporter) = Task::with_reporter();
        thread::spawn(move || work(&reporter));
        task
    }

    fn with_reporter() -> (Task<T>, Reporter<T>) {
        let (control, (sender, receiver)) = (Control::new(), mpsc::channel());
        (
            Task { control: control.clone(), updates: receiver },
            Reporter { control, updates: sender },
        )
    }

    /// The oldest update that has not been taken yet.
    pub(in crate::cli) fn poll(&self) -> Option<T> {
        self.updates.try_recv().ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl<T> Reporter<T> {
    /// Sends an update, which is lost if nobody wants it any more.
    pub(in crate::cli) fn send(&self, update: T) {
        let _ = self.updates.send(update);
    }
}

type Job = Box<dyn FnOnce(&mut AnyEngine) + Send>;

/// An engine that does one task after another. Drop its tasks first, since it waits for them.
#[derive(Debug)]
pub(in crate::cli) struct EngineThread {
    name: String,
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl EngineThread {
    pub(in crate::cli) fn start(mut engine: AnyEngine) -> io::Result<EngineThread> {
        let (name, (sender, jobs)) = (engine.name().to_owned(), mpsc::channel::<Job>());
        let thread = search_thread().spawn(move || jobs.iter().for_each(|job| job(&mut engine)))?;
        Ok(EngineThread { name, worker: Some((sender, thread)) })
    }

    pub(in crate::cli) fn name(&self) -> &str {
        &self.name
    }

    /// Queues `work`, which is skipped if its task is dropped before its turn.
    pub(in crate::cli) fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut AnyEngine, &Reporter<T>) + Send + 'static,
    ) -> Task<T> {
        let (task, reporter) = Task::with_reporter();
        if let Some((jobs, _)) = &self.worker {
            let _ = jobs.send(Box::new(move |engine| {
                if !reporter.control.is_stopped() {
                    work(engine, &reporter);
                }
            }));
        }
        task
    }
}

/// Without the wait, an outside engine could outlive this program.
impl Drop for EngineThread {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
