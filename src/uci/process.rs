//! A child process that is spoken to in lines, and can never make its parent wait for ever.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

/// These two bound the memory that a program can fill by printing without end.
const LONGEST_LINE_BYTES: u64 = 1 << 16;
const QUEUED_LINES: usize = 256;
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Process> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, to_write) = mpsc::channel::<String>();
        let (has_read, output) = mpsc::sync_channel(QUEUED_LINES);
        let process = Process { child, input, output };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while let Ok(1..) =
                stdout.by_ref().take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line)
                && has_read.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(process)
    }

    /// A process that has ended shows itself at the next [`Process::receive`].
    pub(super) fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// The next line, if it comes within `allowed` of `since`.
    pub(super) fn receive(
        &self,
        since: Instant,
        allowed: Duration,
    ) -> Result<String, RecvTimeoutError> {
        let left = allowed.checked_sub(since.elapsed()).ok_or(RecvTimeoutError::Timeout)?;
        self.output.recv_timeout(left)
    }

    /// Gives the process a moment to exit, and returns its status if it did. Otherwise kills it.
    pub(super) fn abandon(&mut self) -> Option<ExitStatus> {
        // Whatever it has yet to say is no answer to anything.
        self.output = mpsc::channel().1;
        let start = Instant::now();
        while start.elapsed() < TIME_TO_EXIT {
            match self.child.try_wait() {
                Ok(None) => thread::sleep(Duration::from_millis(2)),
                exited => return exited.ok().flatten(),
            }
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.abandon();
    }
}
