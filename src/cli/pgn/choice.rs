//! Flags whose values are the names of the library's enums.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::analysis::named::{Choice, Named};

/// Reads a name, and lists all of them with their meanings in the help.
pub(in crate::cli) fn choice<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let possible = |Choice { names, meaning, .. }: &Choice<T>| {
        let meaning: &'static str = meaning.trim().trim_end_matches('.');
        PossibleValue::new(names[0]).aliases(names[1..].iter().copied()).help(meaning)
    };
    PossibleValuesParser::new(T::CHOICES.iter().map(possible)).try_map(|name| T::named(&name))
}
