//! Work in the background, so that keys and clocks never wait for it.

use std::{
    collections::VecDeque,
    io,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Sender},
    },
    thread::{self, JoinHandle},
};

use tabiya::{
    engine::{Control, search_thread},
    uci::AnyEngine,
};

/// Running work that sends updates of type `T`. Dropping it tells the work to stop.
#[derive(Debug)]
pub(crate) struct Task<T>(Arc<Reporter<T>>);

/// The work's end of a [`Task`].
#[derive(Debug)]
pub(crate) struct Reporter<T> {
    pub(crate) control: Control,
    /// Nobody waits for them, and a channel would be compiled again for each `T`.
    updates: Mutex<VecDeque<T>>,
}

impl<T: Send + 'static> Task<T> {
    /// Does `work` on a thread of its own.
    pub(crate) fn spawn(work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Task<T> {
        let (task, reporter) = Task::with_reporter();
        thread::spawn(Box::new(move || work(&reporter)) as Box<dyn FnOnce() + Send>);
        task
    }

    fn with_reporter() -> (Task<T>, Arc<Reporter<T>>) {
        let reporter = Arc::new(Reporter { control: Control::new(), updates: Mutex::default() });
        (Task(Arc::clone(&reporter)), reporter)
    }

    /// The oldest update that has not been taken yet.
    pub(crate) fn poll(&self) -> Option<T> {
        self.0.updates().pop_front()
    }

    /// The newest one, for work whose updates each replace the last.
    pub(crate) fn latest(&self) -> Option<T> {
        self.0.updates().drain(..).next_back()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.0.control.stop();
    }
}

impl<T> Reporter<T> {
    pub(crate) fn send(&self, update: T) {
        self.updates().push_back(update);
    }

    fn updates(&self) -> MutexGuard<'_, VecDeque<T>> {
        self.updates.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type Job = Box<dyn FnOnce(&mut AnyEngine) + Send>;

/// An engine that does one task after another. Drop its tasks first, since it waits for them.
#[derive(Debug)]
pub(crate) struct EngineThread {
    pub(crate) name: String,
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl EngineThread {
    pub(crate) fn start(mut engine: AnyEngine) -> io::Result<EngineThread> {
        let (name, (sender, jobs)) = (engine.name().to_owned(), mpsc::channel::<Job>());
        let thread = search_thread().spawn(move || jobs.iter().for_each(|job| job(&mut engine)))?;
        Ok(EngineThread { name, worker: Some((sender, thread)) })
    }

    /// Queues `work`, which is skipped if its task is dropped before its turn.
    pub(crate) fn run<T: Send + 'static>(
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
