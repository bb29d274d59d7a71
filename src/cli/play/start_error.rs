//! Why a game cannot be started or loaded, and what to do about it.

use std::{error::Error, fmt, io, path::PathBuf};

use tabiya::{text::printable_lines, variant::Rules};

#[derive(Debug)]
pub(crate) enum StartError {
    /// There is no data directory for the default save.
    NoHome,
    /// A file cannot be read.
    Unreadable { path: PathBuf, cause: io::Error },
    /// The save is a pipe or a device.
    NotAFile { path: PathBuf },
    /// A file is in a format that this version does not know.
    LaterVersion { path: PathBuf },
    /// The unfinished game is against an outside engine, which was not given.
    NeedsEngine { path: PathBuf, engine: String },
    /// The computer was asked to play a variant.
    NoEngine { rules: Rules },
    /// Another instance holds the save.
    InUse { path: PathBuf },
    /// A file does not hold the game that it should.
    Damaged { path: PathBuf, cause: String },
    /// The save is damaged; `named` if the user chose the file.
    DamagedSave { path: PathBuf, cause: String, named: bool },
    /// The save holds something that writing a game there would drop.
    WouldDrop { path: PathBuf, what: &'static str },
    /// The unfinished game is not the one that the options describe.
    Differs { path: PathBuf, difference: String },
    /// The file to continue from is the save.
    SameFile { path: PathBuf },
}

impl StartError {
    /// Whether a file's contents are at fault, rather than the options or the system.
    pub(crate) fn is_invalid_input(&self) -> bool {
        matches!(self, Self::Damaged { .. } | Self::DamagedSave { .. })
    }
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable_lines(&match self {
            Self::NoHome => "there is no home directory to save in; use --save FILE".to_owned(),
            Self::Unreadable { path, cause } => format!("cannot read {}: {cause}", path.display()),
            Self::NotAFile { path } => format!(
                "cannot keep the game in {}: it is not an ordinary file; use --save with another",
                path.display()
            ),
            Self::LaterVersion { path } => format!(
                "{} was saved by a later version of tabiya, and has been left untouched",
                path.display()
            ),
            Self::NeedsEngine { path, engine } => format!(
                "the unfinished game in {} is against {engine}; give its program with --engine to \
                 resume it, or use --new to archive it and start afresh",
                path.display()
            ),
            Self::NoEngine { rules } => format!(
                "the engine plays only standard chess and Chess960, so {rules} needs two people"
            ),
            Self::InUse { path } => format!(
                "another tabiya is already playing the game in {}; quit it, or use --save with \
                 another file",
                path.display()
            ),
            Self::Damaged { path, cause } => {
                format!("cannot play from {}: {cause}", path.display())
            }
            Self::DamagedSave { path, cause, named } => format!(
                "the save {} is damaged, and has been left untouched: {cause}\nMend it, or {}.",
                path.display(),
                if *named {
                    "use --save with another file"
                } else {
                    "use --new, which moves it to the archive"
                }
            ),
            Self::WouldDrop { path, what } => format!(
                "{} holds {what}, which saving there would drop; continue a game from it with \
                 --from, and use --save with another file or move this one away",
                path.display()
            ),
            Self::Differs { path, difference } => format!(
                "the unfinished game in {} {difference}; use --new to archive it and start \
                 afresh, or leave that option out to resume it",
                path.display()
            ),
            Self::SameFile { path } => format!(
                "{} is also the save, but --from leaves its file unchanged; use --save with \
                 another file",
                path.display()
            ),
        }))
    }
}

impl Error for StartError {}
