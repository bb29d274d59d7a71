//! The options: how each is announced, what `setoption` may say, and what that changes.

use std::{fmt, num::NonZeroUsize, ops::RangeInclusive, str::FromStr, sync::Arc, time::Duration};

use super::{Server, output::note};
use crate::{
    CastlingStyle,
    book::Book,
    engine::{Elo, Engine, Limits},
    syzygy::Tablebases,
    text::excerpt,
    uci::{is_same_name, split_at_word},
};

pub(super) const DEFAULT_ELO: u16 = 1600;
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(256).unwrap();
/// How the protocol spells an empty text.
const EMPTY: &str = "<empty>";

/// Gives an option a value, or says what was wanted instead.
type Setter = dyn Fn(&mut Server<'_>, &str) -> Result<(), String>;

struct UciOption {
    name: &'static str,
    /// What follows the word `type` in its announcement.
    declaration: String,
    set: Box<Setter>,
}

fn options() -> Vec<UciOption> {
    let overhead = Limits::default().overhead.as_millis() as u64;
    let usual = [
        spin("Hash", Engine::DEFAULT_HASH_MEGABYTES, 1..=1 << 20, set_hash),
        spin("Threads", NonZeroUsize::MIN, NonZeroUsize::MIN..=MOST_THREADS, |server, threads| {
            server.queue(move |engine, _| engine.set_threads(threads));
        }),
        spin("MultiPV", 1, 1..=256, |server, lines| server.lines = lines),
        // It only tells that `go ponder` may come.
        check("Ponder", |_, _| {}),
        spin("Move Overhead", overhead, 0..=10_000, |server, time| {
            server.overhead = Duration::from_millis(time);
        }),
        button("Clear Hash", |server| server.queue(|engine, _| engine.new_game())),
        check("UCI_Chess960", |server, on| {
            server.format.style =
                if on { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        }),
        check("UCI_ShowWDL", |server, on| server.format.shows_wdl = on),
        check("UCI_LimitStrength", |server, on| server.limits_strength = on),
        spin("UCI_Elo", DEFAULT_ELO, Elo::MIN.get()..=Elo::MAX.get(), |server, rating| {
            server.elo = Elo::new(rating);
        }),
        check("OwnBook", |server, on| server.uses_book = on),
        path("BookFile", open_book),
        path("SyzygyPath", open_tablebases),
        spin("SyzygyProbeLimit", Engine::DEFAULT_PROBE_LIMIT, 0..=7, |server, men| {
            server.queue(move |engine, _| engine.set_probe_limit(men));
        }),
        path("EvalFile", open_network),
    ];
    #[cfg(feature = "tune")]
    let usual = usual.into_iter().chain(crate::engine::tuning::Parameter::all().map(|parameter| {
        let row = parameter.definition();
        spin(row.name, row.value, row.range.clone(), move |server, value| {
            server.queue(move |engine, _| engine.parameters.set(parameter, value));
        })
    }));
    Vec::from_iter(usual)
}

fn spin<T: FromStr + PartialOrd + fmt::Display + 'static>(
    name: &'static str,
    default: T,
    range: RangeInclusive<T>,
    set: impl Fn(&mut Server<'_>, T) + 'static,
) -> UciOption {
    let declaration = format!("spin default {default} min {} max {}", range.start(), range.end());
    let set: Box<Setter> = Box::new(move |server, text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        let wanted = || format!("a number from {} to {}", range.start(), range.end());
        number.map(|number| set(server, number)).ok_or_else(wanted)
    });
    UciOption { name, declaration, set }
}

fn check(name: &'static str, set: fn(&mut Server<'_>, bool)) -> UciOption {
    let set: Box<Setter> = Box::new(move |server, text| {
        let on = text.to_ascii_lowercase().parse();
        on.map(|on| set(server, on)).map_err(|_| "true or false".into())
    });
    UciOption { name, declaration: "check default false".into(), set }
}

/// An empty path is `None`.
fn path(name: &'static str, set: fn(&mut Server<'_>, Option<String>)) -> UciOption {
    let set: Box<Setter> = Box::new(move |server, text| {
        // Windows copies a path with quotes around it.
        let path = Some(text.trim_matches('"')).filter(|path| !path.is_empty() && text != EMPTY);
        set(server, path.map(str::to_owned));
        Ok(())
    });
    UciOption { name, declaration: format!("string default {EMPTY}"), set }
}

fn button(name: &'static str, press: fn(&mut Server<'_>)) -> UciOption {
    let set: Box<Setter> = Box::new(move |server, _| {
        press(server);
        Ok(())
    });
    UciOption { name, declaration: "button".into(), set }
}

fn set_hash(server: &mut Server<'_>, megabytes: usize) {
    server.queue(move |engine, output| {
        if let Err(cause) = engine.set_hash(megabytes) {
            output.say(note(format_args!("Hash is unchanged: {cause}")));
        }
    });
}

fn open_book(server: &mut Server<'_>, path: Option<String>) {
    let refuse = |cause| server.say(note(format_args!("BookFile is not used: {cause}")));
    server.book = path.and_then(|path| Book::open(path).map_err(refuse).ok());
}

fn open_tablebases(server: &mut Server<'_>, paths: Option<String>) {
    server.queue(move |engine, output| {
        // An empty or a wrong path leaves no tables in use.
        engine.set_tablebases(None);
        let Some(paths) = paths else { return };
        output.say(match Tablebases::open(&paths) {
            Ok(tables) => {
                let men = tables.max_pieces();
                engine.set_tablebases(Some(Arc::new(tables)));
                note(format_args!("found Syzygy tables for up to {men} men"))
            }
            Err(cause) => note(format_args!("SyzygyPath is not used: {cause}")),
        });
    });
}

fn open_network(server: &mut Server<'_>, path: Option<String>) {
    server.queue(move |engine, output| {
        if let Err(cause) = engine.set_network(path.as_ref().map(AsRef::as_ref)) {
            let path = path.unwrap_or_default();
            output.say(note(format_args!("EvalFile is unchanged: cannot use {path:?}: {cause}")));
        }
    });
}

/// The whole answer to `uci`.
pub(super) fn introduction() -> String {
    let announce = |it: &UciOption| format!("option name {} type {}\n", it.name, it.declaration);
    let options: String = options().iter().map(announce).collect();
    let version = env!("CARGO_PKG_VERSION");
    format!("id name tabiya {version}\nid author the tabiya developers\n{options}uciok")
}

/// Obeys the arguments of `setoption`, or says why nothing changes.
pub(super) fn set(server: &mut Server<'_>, arguments: &str) -> Result<(), String> {
    let (_, rest) = split_at_word(arguments, "name").ok_or("setoption needs a name")?;
    let (given, value) = split_at_word(rest, "value").unwrap_or((rest, ""));
    let option = options().into_iter().find(|option| is_same_name(option.name, given));
    let UciOption { name, set, .. } =
        option.ok_or_else(|| format!("there is no option {:?}", excerpt(given)))?;
    set(server, value)
        .map_err(|wanted| format!("{name} is unchanged: {:?} is not {wanted}", excerpt(value)))
}
