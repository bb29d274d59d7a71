//! When each exercise is due, and the file that remembers it.

use std::{
    collections::BTreeMap,
    fs, io,
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde_json::{Map, Value, json};
use tabiya::toolkit::{replace_file, with_lock};

use super::{DrillError, Exercise, Grade};

const FORMAT: &str = "tabiya drill progress";
const VERSION: u64 = 1;
/// Room for about 400,000 exercises.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// The days until an exercise is due, by its level. A miss leads to the first.
const DAYS: [u64; 7] = [0, 1, 3, 7, 21, 60, 180];
const LEVEL_WHEN_SOLVED_AT_SIGHT: usize = 2;
const DAY_SECONDS: u64 = 24 * 60 * 60;
/// Whoever practises each evening should find yesterday's exercises due, even a little earlier.
const SLACK_SECONDS: u64 = 6 * 60 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Record {
    /// An index of [`DAYS`].
    level: usize,
    due: SystemTime,
}

/// How well each exercise is known, and when it is due.
///
/// One that is solved at sight returns after 3 days, and then after 7, 21, 60 and 180. A missed
/// one is due at once, and starts again from 1 day. An exercise is known by its position and its
/// moves, so its file can be edited and reordered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress(BTreeMap<u64, Record>);

impl Progress {
    /// When an exercise is due, unless it has never been tried.
    pub(crate) fn due(&self, exercise: &Exercise) -> Option<SystemTime> {
        Some(self.0.get(&exercise.key)?.due)
    }

    pub(super) fn level(&self, exercise: &Exercise) -> Option<usize> {
        Some(self.0.get(&exercise.key)?.level)
    }

    /// Notes how an exercise went. To solve one before it is due proves nothing, and is not noted.
    pub(crate) fn record(&mut self, exercise: &Exercise, grade: Grade, now: SystemTime) {
        let level = match (grade, self.0.get(&exercise.key)) {
            (Grade::Missed, _) => 0,
            (Grade::Solved, None) => LEVEL_WHEN_SOLVED_AT_SIGHT,
            (Grade::Solved, Some(record)) if record.due > now => return,
            (Grade::Solved, Some(record)) => (record.level + 1).min(DAYS.len() - 1),
        };
        let wait = (DAYS[level] * DAY_SECONDS).saturating_sub(SLACK_SECONDS);
        let due = from_seconds(to_seconds(now).saturating_add(wait)).unwrap_or(now);
        self.0.insert(exercise.key, Record { level, due });
    }

    /// Reads a progress file. If there is none, nothing has been tried yet.
    ///
    /// # Errors
    /// The file cannot be read, is damaged, or is of a later version.
    pub(crate) fn load(path: &Path) -> Result<Progress, DrillError> {
        let failed = |cause| DrillError::Io { path: path.into(), cause };
        let damaged = |cause: &str| DrillError::Damaged { path: path.into(), cause: cause.into() };
        match fs::metadata(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Progress::default()),
            Err(cause) => return Err(failed(cause)),
            // To open a pipe would be to wait for ever.
            Ok(file) if !file.is_file() => return Err(damaged("it is not a plain file")),
            Ok(file) if file.len() > MAX_FILE_BYTES => return Err(damaged("it has over 32 MiB")),
            Ok(_) => {}
        }
        let bytes = fs::read(path).map_err(failed)?;
        let file: Value = serde_json::from_slice(&bytes).map_err(|it| damaged(&it.to_string()))?;
        match file["version"].as_u64().filter(|_| file["format"] == FORMAT) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => {
                return Err(DrillError::Newer { path: path.into(), version });
            }
            _ => return Err(damaged("it names no format and version that is known")),
        }
        let records =
            file["exercises"].as_object().and_then(|all| all.iter().map(read_record).collect());
        records.map(Progress).ok_or_else(|| damaged("an exercise has no valid key, level or time"))
    }

    /// Reads a progress file, changes it, and writes it whole or not at all. Returns what it holds.
    ///
    /// Reading it each time keeps what another drill has saved meanwhile.
    ///
    /// # Errors
    /// As for [`Progress::load`], or the file cannot be written. It then stays as it was.
    pub(crate) fn update(
        path: &Path,
        change: impl FnOnce(&mut Progress),
    ) -> Result<Progress, DrillError> {
        with_lock(path, || {
            let mut progress = Progress::load(path)?;
            change(&mut progress);
            progress.save(path).map_err(|cause| DrillError::Io { path: path.into(), cause })?;
            Ok(progress)
        })
    }

    fn save(&self, path: &Path) -> io::Result<()> {
        let entry = |(key, record): (&u64, &Record)| {
            (format!("{key:016x}"), json!({ "level": record.level, "due": to_seconds(record.due) }))
        };
        let exercises: Map<_, _> = self.0.iter().map(entry).collect();
        let file = json!({ "format": FORMAT, "version": VERSION, "exercises": exercises });
        replace_file(path, format!("{file:#}\n").as_bytes())
    }
}

fn read_record((key, record): (&String, &Value)) -> Option<(u64, Record)> {
    let level = usize::try_from(record["level"].as_u64()?).ok().filter(|&it| it < DAYS.len())?;
    let due = from_seconds(record["due"].as_u64()?)?;
    Some((u64::from_str_radix(key, 16).ok()?, Record { level, due }))
}

fn to_seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

fn from_seconds(seconds: u64) -> Option<SystemTime> {
    UNIX_EPOCH.checked_add(Duration::from_secs(seconds))
}
