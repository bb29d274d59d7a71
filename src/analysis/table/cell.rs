//! The values of another library's Arrow arrays, as the text of tags.

use std::borrow::Cow;

use arrow_array::{
    Array,
    cast::AsArray,
    downcast_dictionary_array, downcast_integer_array,
    temporal_conversions::{MILLISECONDS_IN_DAY, SECONDS_IN_DAY},
    types::{Date32Type, Date64Type, Float32Type, Float64Type},
};
use arrow_schema::{DataType, TimeUnit};

use super::value::EPOCH;

pub(super) fn is_text(data_type: &DataType) -> bool {
    match data_type {
        DataType::Dictionary(_, values) => is_text(values),
        // A column of nulls alone has no other type.
        other => other.is_string() || other.is_null(),
    }
}

/// Whether [`cell`] reads this type.
pub(super) fn fits_a_tag(data_type: &DataType) -> bool {
    use DataType::*;
    match data_type {
        Dictionary(_, values) => fits_a_tag(values),
        Date32 | Date64 | Timestamp(..) | Float32 | Float64 => true,
        other => is_text(other) || other.is_integer(),
    }
}

/// A value as a tag would have it, unless it is null or of a type that no tag has.
pub(super) fn cell(array: &dyn Array, row: usize) -> Option<Cow<'_, str>> {
    if array.is_null(row) {
        return None;
    }
    Some(match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().value(row).into(),
        DataType::LargeUtf8 => array.as_string::<i64>().value(row).into(),
        DataType::Utf8View => array.as_string_view().value(row).into(),
        DataType::Date32 => date(array.as_primitive::<Date32Type>().value(row).into())?,
        DataType::Date64 => {
            date(array.as_primitive::<Date64Type>().value(row).div_euclid(MILLISECONDS_IN_DAY))?
        }
        DataType::Timestamp(unit, zone) => {
            let ticks = array.to_data().buffer::<i64>(0)[row];
            let seconds = ticks.div_euclid(match unit {
                TimeUnit::Second => 1,
                TimeUnit::Millisecond => 1_000,
                TimeUnit::Microsecond => 1_000_000,
                TimeUnit::Nanosecond => 1_000_000_000,
            });
            let offset = zone.as_deref().map_or(Some(0), |zone| utc_offset(zone, seconds))?;
            date((seconds + i64::from(offset)).div_euclid(SECONDS_IN_DAY))?
        }
        // pandas turns a column of ratings into floats if one is missing.
        DataType::Float64 => array.as_primitive::<Float64Type>().value(row).to_string().into(),
        DataType::Float32 => array.as_primitive::<Float32Type>().value(row).to_string().into(),
        DataType::Dictionary(..) => downcast_dictionary_array!(
            array => cell(array.values(), array.key(row)?)?,
            _ => return None
        ),
        _ => {
            downcast_integer_array!(array => array.value(row).to_string().into(), _ => return None)
        }
    })
}

/// The seconds by which a zone such as `Europe/Berlin` or `+01:00` is ahead at a Unix time.
fn utc_offset(zone: &str, seconds: i64) -> Option<i32> {
    let zone = jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(zone).ok()?;
    Some(zone.to_offset(jiff::Timestamp::from_second(seconds).ok()?).seconds())
}

fn date(days: i64) -> Option<Cow<'static, str>> {
    let day = EPOCH.checked_add(jiff::Span::new().try_days(days).ok()?).ok()?;
    Some(format!("{:04}.{:02}.{:02}", day.year(), day.month(), day.day()).into())
}
