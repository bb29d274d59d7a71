//! Work on other threads, whose results Python fetches.
//!
//! A job only passes messages. `tabiya._jobs` waits for them, and so it is the caller's thread that
//! sees Ctrl-C, issues warnings, draws progress and reads from a file object or a data frame.

use std::{
    io::{self, Cursor, Read},
    mem,
    num::NonZeroUsize,
    panic::{self, AssertUnwindSafe},
    process,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel},
    },
    thread,
    time::Duration,
};

use arrow_array::RecordBatch;
use pyo3::{IntoPyObjectExt, exceptions::PyRuntimeError, prelude::*};
use tabiya::engine::{Control, search_thread};

use crate::{arrow::Rows, errors};

/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);
/// So many results may wait for Python, which bounds the memory.
const WAITING_MESSAGES: usize = 2;
const MOST_THREADS: i64 = 256;

type MakeValue = Box<dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send>;

enum Message {
    Value(MakeValue),
    /// An exception or a warning about the input, after which the job goes on.
    Fault(PyErr),
    WantsInput,
    Failure(PyErr),
}

/// A piece of the caller's input. No bytes mean its end.
enum Input {
    Bytes(Vec<u8>),
    Rows(RecordBatch),
}

/// The way to ask for input.
#[derive(Clone)]
struct Intake {
    requests: SyncSender<Message>,
    answers: Arc<Mutex<Receiver<Input>>>,
}

impl Intake {
    fn next(&self) -> io::Result<Input> {
        let asked = self.requests.send(Message::WantsInput).ok();
        Ok(asked.and_then(|()| lock(&self.answers).recv().ok()).ok_or(io::ErrorKind::BrokenPipe)?)
    }
}

#[derive(Default)]
struct Progress {
    done: AtomicU64,
    /// Zero if it is not known.
    total: AtomicU64,
}

/// A job's own end of the line. Once nobody listens, its `control` is stopped.
pub struct Outbox {
    messages: SyncSender<Message>,
    intake: Intake,
    progress: Arc<Progress>,
    pub control: Control,
}

impl Outbox {
    pub fn send<T: for<'py> IntoPyObject<'py> + Send + 'static>(&self, value: T) {
        self.send_with(|py| value.into_py_any(py));
    }

    /// Sends a value that can only be made with the interpreter's lock.
    pub fn send_with(&self, make: impl FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send + 'static) {
        self.post(Message::Value(Box::new(make)));
    }

    pub fn report(&self, fault: PyErr) {
        self.post(Message::Fault(fault));
    }

    fn post(&self, message: Message) {
        if self.messages.send(message).is_err() {
            self.control.stop();
        }
    }

    pub fn set_total(&self, total: u64) {
        self.progress.total.store(total, Relaxed);
    }

    pub fn set_done(&self, done: u64) {
        self.progress.done.store(done, Relaxed);
    }

    pub fn advance(&self, steps: u64) {
        self.progress.done.fetch_add(steps, Relaxed);
    }

    /// The bytes of the caller's file object.
    pub fn stream(&self) -> impl Read + Send + 'static {
        Stream { intake: self.intake.clone(), unread: Cursor::default() }
    }

    /// The next rows of the caller's data frame.
    pub fn next_rows(&self) -> io::Result<Option<RecordBatch>> {
        Ok(if let Input::Rows(rows) = self.intake.next()? { Some(rows) } else { None })
    }
}

struct Stream {
    intake: Intake,
    unread: Cursor<Vec<u8>>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64
            && let Input::Bytes(bytes) = self.intake.next()?
        {
            self.unread = Cursor::new(bytes);
        }
        self.unread.read(buffer)
    }
}

/// Python's end of the line. Dropping it stops the job, whose threads then end by themselves.
#[pyclass(frozen, module = "tabiya._native")]
pub struct Job {
    /// Both are gone once the job is stopped.
    messages: Mutex<Option<Receiver<Message>>>,
    input: Mutex<Option<Sender<Input>>>,
    progress: Arc<Progress>,
    control: Control,
    /// The process that has the job's threads. A fork has none, and would wait for ever.
    process: u32,
}

impl Job {
    pub fn start(work: impl FnOnce(&Outbox) -> PyResult<()> + Send + 'static) -> PyResult<Job> {
        let (sender, messages) = sync_channel(WAITING_MESSAGES);
        let (input, answers) = channel();
        let (progress, control) = (Arc::<Progress>::default(), Control::new());
        let outbox = Outbox {
            intake: Intake { requests: sender.clone(), answers: Arc::new(Mutex::new(answers)) },
            messages: sender,
            progress: Arc::clone(&progress),
            control: control.clone(),
        };
        search_thread().spawn(move || {
            let ended = panic::catch_unwind(AssertUnwindSafe(|| work(&outbox)));
            let crashed = |_| Err(PyRuntimeError::new_err("tabiya has a bug; see standard error"));
            if let Err(failure) = ended.unwrap_or_else(crashed) {
                outbox.post(Message::Failure(failure));
            }
        })?;
        Ok(Job {
            messages: Mutex::new(Some(messages)),
            input: Mutex::new(Some(input)),
            progress,
            control,
            process: process::id(),
        })
    }
}

#[pymethods]
impl Job {
    /// Waits a moment for news: a `value`, a `fault`, a wish to `read`, `nothing`, or the `end`.
    fn wait(&self, py: Python<'_>) -> PyResult<(&'static str, Py<PyAny>)> {
        if self.process != process::id() {
            let message = "this call began before a fork; make it in the worker process";
            return Err(PyRuntimeError::new_err(message));
        }
        let received = py.detach(|| match &*lock(&self.messages) {
            Some(messages) => messages.recv_timeout(PATIENCE),
            None => Err(RecvTimeoutError::Disconnected),
        });
        Ok(match received {
            Ok(Message::Value(make)) => ("value", make(py)?),
            Ok(Message::Fault(fault)) => ("fault", fault.into_value(py).into_any()),
            Ok(Message::WantsInput) => ("read", py.None()),
            Ok(Message::Failure(failure)) => return Err(failure),
            Err(RecvTimeoutError::Timeout) => ("nothing", py.None()),
            Err(RecvTimeoutError::Disconnected) => ("end", py.None()),
        })
    }

    /// Answers a wish to read, with `Rows` or bytes. No bytes mean the end.
    fn feed(&self, piece: &Bound<'_, PyAny>) -> PyResult<()> {
        let piece = match piece.cast::<Rows>() {
            Ok(rows) => Input::Rows(rows.get().0.clone()),
            Err(_) => Input::Bytes(piece.extract::<&[u8]>()?.into()),
        };
        if let Some(sender) = &*lock(&self.input) {
            let _ = sender.send(piece);
        }
        Ok(())
    }

    /// How much is done, and of how much.
    fn progress(&self) -> (u64, Option<u64>) {
        let Progress { done, total } = &*self.progress;
        (done.load(Relaxed), Some(total.load(Relaxed)).filter(|&total| total > 0))
    }

    fn stop(&self) {
        if self.process == process::id() {
            self.control.stop();
            *lock(&self.input) = None;
            *lock(&self.messages) = None;
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.control.stop();
        // In a fork, a thread that is not there may hold the channels' locks.
        if self.process != process::id() {
            mem::forget((mem::take(&mut self.messages), mem::take(&mut self.input)));
        }
    }
}

/// A panic has already become an exception, so it need not poison what it held.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The argument `threads`, whose default is every core.
pub fn thread_count(threads: Option<i64>) -> PyResult<NonZeroUsize> {
    let count = match threads {
        Some(threads) => NonZeroUsize::new(errors::within("threads", threads, 1..=MOST_THREADS)?),
        None => thread::available_parallelism().ok(),
    };
    Ok(count.unwrap_or(NonZeroUsize::MIN))
}

/// A pool of a job's own. Rayon's global one would have no threads after a fork.
pub fn thread_pool(threads: usize) -> io::Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build().map_err(io::Error::other)
}

/// Does `work` for each task, in their order, on threads that each `open` a worker of their own.
///
/// Rayon would not do: a thread that waits for a worker's own pool takes on further tasks.
pub fn share<J: Sync, W, T: Send>(
    tasks: &[J],
    threads: usize,
    outbox: &Outbox,
    open: impl Fn() -> PyResult<W> + Sync,
    work: impl Fn(&mut W, &J) -> PyResult<T> + Sync,
) -> PyResult<Vec<T>> {
    let next = AtomicUsize::new(0);
    let run = || {
        let (mut worker, mut done) = (open()?, Vec::new());
        loop {
            let place = next.fetch_add(1, Relaxed);
            match tasks.get(place).filter(|_| !outbox.control.is_stopped()) {
                Some(task) => done.push((place, work(&mut worker, task)?)),
                None => return PyResult::Ok(done),
            }
        }
    };
    let run = || run().inspect_err(|_| next.store(tasks.len(), Relaxed));
    let mut done = thread::scope(|scope| {
        let spawn = |_| search_thread().spawn_scoped(scope, run);
        let mut done = Vec::new();
        for thread in (0..threads.min(tasks.len())).map(spawn).collect::<io::Result<Vec<_>>>()? {
            done.extend(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
        }
        PyResult::Ok(done)
    })?;
    done.sort_unstable_by_key(|&(place, _)| place);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
