//! A child process that is spoken to in lines, and can neither outlive its parent nor make it
//! wait for ever.

use std::{
    io::{self, BufReader, Write},
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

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

/// A process group that is killed when this is dropped.
///
/// Its leader is a shell that waits for a pipe from us to close. So the group also ends when we
/// are killed or crash, where no destructor or signal handler would run.
#[derive(Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
struct Group {
    leader: Child,
}

impl Group {
    /// Starts `command` in a new group or, on a system without `/bin/sh`, in none.
    #[cfg(unix)]
    fn spawn(command: &mut Command) -> io::Result<(Child, Option<Group>)> {
        use std::os::unix::process::CommandExt;

        let leader = Command::new("/bin/sh")
            .args(["-c", "read -r line; kill -s KILL 0"])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let Ok(group) = leader.map(|leader| Group { leader }) else {
            return Ok((command.spawn()?, None));
        };
        let child = command.process_group(group.leader.id().cast_signed()).spawn();
        // The caller may run the command again, when this group is gone.
        command.process_group(0);
        Ok((child?, Some(group)))
    }

    #[cfg(not(unix))]
    fn spawn(command: &mut Command) -> io::Result<(Child, Option<Group>)> {
        Ok((command.spawn()?, None))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // A line as well as the end, since a fork of this process may hold the pipe open.
        let _ = self.leader.stdin.take().map(|mut pipe| pipe.write_all(b"\n"));
        let _ = self.leader.wait();
    }
}
