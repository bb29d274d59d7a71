//! A program and its children, which are killed when their [`Group`] is dropped.
//!
//! They also end when we are killed or crash, where no destructor or signal handler would run, and
//! they do not hear the Ctrl-C that is meant for us.

pub(super) use system::Group;

#[cfg(unix)]
mod system {
    use std::{
        io::{self, Write},
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    /// A process group, whose leader is a shell that waits for a pipe from us to close.
    #[derive(Debug)]
    pub(crate) struct Group {
        leader: Child,
    }

    impl Group {
        /// Starts `command` in a new group or, on a system without `/bin/sh`, in none.
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Option<Group>)> {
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
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // A line as well as the end, since a fork of this process may hold the pipe open.
            let _ = self.leader.stdin.take().map(|mut pipe| pipe.write_all(b"\n"));
            let _ = self.leader.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::{
        io,
        os::windows::{io::AsRawHandle, process::CommandExt},
        process::{Child, Command},
    };

    use win32job::{ExtendedLimitInfo, Job};
    use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

    /// A job object, whose processes the system kills when its last handle is closed.
    #[derive(Debug)]
    pub(crate) struct Group {
        _job: Job,
    }

    impl Group {
        /// Starts `command` with a hidden console of its own, in a new job if the system allows one.
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Option<Group>)> {
            let limits = &mut ExtendedLimitInfo::new();
            let job = Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok();
            let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            let job = job.filter(|job| job.assign_process(child.as_raw_handle() as isize).is_ok());
            Ok((child, job.map(|job| Group { _job: job })))
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod system {
    use std::{
        io,
        process::{Child, Command},
    };

    #[derive(Debug)]
    pub(crate) enum Group {}

    impl Group {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Option<Group>)> {
            Ok((command.spawn()?, None))
        }
    }
}
