//! A child process that is spoken to in lines, and can neither outlive its parent nor make it
//! wait for ever.

use std::{
    io::{self, BufReader, Write},
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::group::Group;
use crate::text::lines::{LineError, Lines};

/// With the queue's length, this bounds the memory that a program can fill.
pub(super) const MAX_LINE_BYTES: usize = 64 << 10;
const QUEUED_LINES: usize = 256;
/// The longest that [`Process::receive`] waits, and so the delay of a `stop`.
const TICK: Duration = Duration::from_millis(10);
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

/// What a process did next.
#[derive(Debug)]
pub(super) enum Heard {
    Line(String),
    /// Nothing, for one [`TICK`].
    Silence,
    LineTooLong,
    End,
}

#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    group: Option<Group>,
    input: Sender<String>,
    output: Receiver<Heard>,
}

impl Process {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, group) = Group::spawn(command)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, to_write) = mpsc::channel::<String>();
        let (has_read, output) = mpsc::sync_channel(QUEUED_LINES);
        let process = Process { child, group, input, output };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || forward_lines(stdout, &has_read))?;
        Ok(process)
    }

    /// A process that has ended shows itself at the next [`Process::receive`].
    pub(super) fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub(super) fn receive(&mut self) -> Heard {
        match self.output.recv_timeout(TICK) {
            Ok(heard) => heard,
            Err(RecvTimeoutError::Disconnected) => Heard::End,
            // The pipe of a crashed program stays open while one of its children lives.
            Err(RecvTimeoutError::Timeout) => match self.child.try_wait() {
                Ok(Some(status)) if !status.success() => Heard::End,
                _ => Heard::Silence,
            },
        }
    }

    /// Ends the process and its children. Returns its status if it exited by itself, for which
    /// it gets a moment.
    pub(super) fn abandon(&mut self) -> Option<ExitStatus> {
        // Whatever it has yet to say is no answer to anything.
        self.output = mpsc::channel().1;
        let start = Instant::now();
        let status = loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < TIME_TO_EXIT => thread::sleep(TICK / 5),
                exited => break exited.ok().flatten(),
            }
        };
        self.group = None;
        let _ = self.child.kill().and_then(|()| self.child.wait());
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.abandon();
    }
}

fn forward_lines(stdout: ChildStdout, queue: &SyncSender<Heard>) {
    for line in Lines::with_limit(BufReader::new(stdout), MAX_LINE_BYTES) {
        let heard = match line {
            Ok(line) => Heard::Line(line.trim().to_owned()),
            Err(LineError::TooLong(_)) => Heard::LineTooLong,
            Err(_) => return,
        };
        let is_last = matches!(heard, Heard::LineTooLong);
        if queue.send(heard).is_err() || is_last {
            return;
        }
    }
}
