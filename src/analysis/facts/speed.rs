//! How fast a game was played.

use std::fmt;

use crate::pgn::RawGame;

/// A class of time controls, by the base time plus forty increments, as Lichess draws the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
pub(crate) enum Speed {
    /// Under 30 seconds.
    Ultrabullet,
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Under a day.
    Classical,
    /// A day or more, or no clock.
    #[value(alias = "daily")]
    Correspondence,
}

const NAMES: [(Speed, &str); 6] = [
    (Speed::Ultrabullet, "ultrabullet"),
    (Speed::Bullet, "bullet"),
    (Speed::Blitz, "blitz"),
    (Speed::Rapid, "rapid"),
    (Speed::Classical, "classical"),
    (Speed::Correspondence, "correspondence"),
];

impl Speed {
    /// The speed by the `TimeControl` tag or, failing that, as the `Event` tag names it.
    pub(crate) fn of(game: &RawGame<'_>) -> Option<Speed> {
        game.tag("TimeControl").and_then(|control| Speed::of_control(&control)).or_else(|| {
            let event = game.tag("Event")?.to_ascii_lowercase();
            let names = |name| event.split(|it: char| !it.is_alphabetic()).any(|word| word == name);
            let mut named = NAMES.into_iter().filter(|&(_, name)| names(name));
            // "Rapid & Blitz" does not say which.
            named.next().filter(|_| named.next().is_none()).map(|(speed, _)| speed)
        })
    }

    fn of_control(control: &str) -> Option<Speed> {
        if control.trim() == "-" {
            return Some(Speed::Correspondence);
        }
        let seconds = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
        let first_period = control.split(':').next()?.rsplit(['/', '*']).next()?;
        let (base, increment) = first_period.split_once('+').unwrap_or((first_period, "0"));
        Some(match (seconds(base)? + 40.0 * seconds(increment)?) as u64 {
            ..30 => Speed::Ultrabullet,
            30..180 => Speed::Bullet,
            180..480 => Speed::Blitz,
            480..1500 => Speed::Rapid,
            1500..86_400 => Speed::Classical,
            _ => Speed::Correspondence,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }
}

/// The name in lower case, such as `blitz`.
impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
