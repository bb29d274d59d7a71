//! Flags whose values are the names of the library's enums.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};
use tabiya::analysis::ValueError;

/// The names of an enum's values, with their meanings for the help.
pub(super) fn possible_values<T>() -> PossibleValuesParser
where
    T: VariantArray + EnumMessage + Copy + Into<&'static str>,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&value| {
        let meaning = value.get_documentation().unwrap_or_default().trim_end_matches('.');
        PossibleValue::new(value.into()).aliases(value.get_serializations()).help(meaning)
    }))
}

/// Reads one of the [`possible_values`].
pub(super) fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + EnumMessage + Copy + Into<&'static str>,
    T: FromStr<Err = ValueError> + Send + Sync,
{
    possible_values::<T>().try_map(|name| name.parse())
}
