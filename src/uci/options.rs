//! The options: how they are announced, and what `setoption` may say.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::split_at_word;
#[cfg(feature = "tune")]
use crate::engine::tuning::Parameter;
use crate::{
    engine::{Elo, Engine, Limits},
    text::excerpt,
};

pub(super) const DEFAULT_ELO: u16 = 1600;
/// How the protocol spells an empty text.
const EMPTY: &str = "<empty>";

/// A valid `setoption`.
pub(super) enum Setting {
    Hash(usize),
    Threads(usize),
    Lines(usize),
    /// Only tells that `go ponder` may come.
    Ponder,
    OverheadMilliseconds(usize),
    ClearHash,
    Chess960(bool),
    ShowWdl(bool),
    LimitStrength(bool),
    Elo(usize),
    OwnBook(bool),
    BookFile(String),
    SyzygyPath(String),
    SyzygyProbeLimit(usize),
    EvalFile(String),
    #[cfg(feature = "tune")]
    Parameter(Parameter, i32),
}

/// A type of option, with the way from its value to a setting. Checks and texts start off empty.
enum Kind {
    Spin(usize, RangeInclusive<usize>, fn(usize) -> Setting),
    Check(fn(bool) -> Setting),
    Text(fn(String) -> Setting),
    Button(Setting),
    #[cfg(feature = "tune")]
    Parameter(Parameter),
}

fn options() -> impl Iterator<Item = (&'static str, Kind)> {
    let overhead = Limits::default().overhead.as_millis() as usize;
    let ratings = Elo::MIN.get().into()..=Elo::MAX.get().into();
    let usual = [
        ("Hash", Kind::Spin(Engine::DEFAULT_HASH_MEGABYTES, 1..=1 << 20, Setting::Hash)),
        ("Threads", Kind::Spin(1, 1..=256, Setting::Threads)),
        ("MultiPV", Kind::Spin(1, 1..=256, Setting::Lines)),
        ("Ponder", Kind::Check(|_| Setting::Ponder)),
        ("Move Overhead", Kind::Spin(overhead, 0..=10_000, Setting::OverheadMilliseconds)),
        ("Clear Hash", Kind::Button(Setting::ClearHash)),
        ("UCI_Chess960", Kind::Check(Setting::Chess960)),
        ("UCI_ShowWDL", Kind::Check(Setting::ShowWdl)),
        ("UCI_LimitStrength", Kind::Check(Setting::LimitStrength)),
        ("UCI_Elo", Kind::Spin(DEFAULT_ELO.into(), ratings, Setting::Elo)),
        ("OwnBook", Kind::Check(Setting::OwnBook)),
        ("BookFile", Kind::Text(Setting::BookFile)),
        ("SyzygyPath", Kind::Text(Setting::SyzygyPath)),
        (
            "SyzygyProbeLimit",
            Kind::Spin(Engine::DEFAULT_PROBE_LIMIT, 0..=7, Setting::SyzygyProbeLimit),
        ),
        ("EvalFile", Kind::Text(Setting::EvalFile)),
    ];
    #[cfg(feature = "tune")]
    let usual = usual
        .into_iter()
        .chain(Parameter::all().map(|row| (row.definition().name, Kind::Parameter(row))));
    IntoIterator::into_iter(usual)
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Spin(default, range, _) => write_spin(f, *default, range),
            Kind::Check(_) => f.write_str("check default false"),
            Kind::Text(_) => write!(f, "string default {EMPTY}"),
            Kind::Button(_) => f.write_str("button"),
            #[cfg(feature = "tune")]
            Kind::Parameter(row) => write_spin(f, row.definition().value, &row.definition().range),
        }
    }
}

fn write_spin<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    default: T,
    range: &RangeInclusive<T>,
) -> fmt::Result {
    write!(f, "spin default {default} min {} max {}", range.start(), range.end())
}

/// The number, or what was wanted instead.
fn read_spin<T: FromStr + PartialOrd + fmt::Display>(
    text: &str,
    range: &RangeInclusive<T>,
) -> Result<T, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
}

/// The whole answer to `uci`.
pub(super) fn introduction() -> String {
    let options: String =
        options().map(|(name, kind)| format!("option name {name} type {kind}\n")).collect();
    let version = env!("CARGO_PKG_VERSION");
    format!("id name tabiya {version}\nid author the tabiya developers\n{options}uciok")
}

/// Whether two spellings name one option: case and spacing do not count.
pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.replace(char::is_whitespace, ""));
    one.eq_ignore_ascii_case(&other)
}

/// Reads the arguments of `setoption`, or says why nothing changes.
pub(super) fn read(arguments: &str) -> Result<Setting, String> {
    let (_, rest) = split_at_word(arguments, "name").ok_or("setoption needs a name")?;
    let (given, value) = split_at_word(rest, "value").unwrap_or((rest, ""));
    let (name, kind) = options()
        .find(|(name, _)| is_same_name(name, given))
        .ok_or_else(|| format!("there is no option {:?}", excerpt(given)))?;
    let refusal =
        |wanted: &str| format!("{name} is unchanged: {:?} is not {wanted}", excerpt(value));
    match kind {
        Kind::Spin(_, range, setting) => {
            read_spin(value, &range).map(setting).map_err(|wanted| refusal(&wanted))
        }
        #[cfg(feature = "tune")]
        Kind::Parameter(row) => read_spin(value, &row.definition().range)
            .map(|value| Setting::Parameter(row, value))
            .map_err(|wanted| refusal(&wanted)),
        Kind::Check(setting) => {
            value.to_ascii_lowercase().parse().map(setting).map_err(|_| refusal("true or false"))
        }
        Kind::Text(setting) if value == EMPTY => Ok(setting(String::new())),
        // Windows copies a path with quotes around it.
        Kind::Text(setting) => Ok(setting(value.trim_matches('"').to_owned())),
        Kind::Button(setting) => Ok(setting),
    }
}
