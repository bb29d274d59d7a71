//! The options that another engine announces, and the values that they have.

use super::super::{ClientError, is_same_name, split_at_word};
use crate::text::excerpt;

pub(super) const CHESS960: &str = "UCI_Chess960";
pub(in crate::uci) const LINES: &str = "MultiPV";
pub(super) const PONDER: &str = "Ponder";
pub(super) const VARIANT: &str = "UCI_Variant";

/// An option, as an engine announces it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineOption {
    /// The name in the engine's own spelling.
    pub name: String,
    /// The protocol's word for its type, such as `check`, `spin`, `combo`, `button` or `string`.
    pub kind: String,
    /// The value with which the engine starts.
    pub default: Option<String>,
    /// The least value of a number.
    pub min: Option<i64>,
    /// The greatest.
    pub max: Option<i64>,
    /// The values of a `combo`.
    pub choices: Vec<String>,
}

impl EngineOption {
    /// The options that follow from each search, and that only a [`Session`](super::Session) sets.
    pub const MANAGED: [&str; 4] = [CHESS960, VARIANT, LINES, PONDER];

    /// Reads what follows the word `option`.
    pub(super) fn read(text: &str) -> Option<EngineOption> {
        let (name, rest) = split_at_word(split_at_word(text, "name")?.1, "type")?;
        let (kind, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let mut option =
            EngineOption { name: name.into(), kind: kind.into(), ..EngineOption::default() };
        // The default of a text may hold any word.
        let keywords: &[&str] = match kind {
            "spin" | "check" => &["default", "min", "max"],
            "combo" => &["default", "var"],
            _ => &["default"],
        };
        let first_keyword = |text| {
            let splits = keywords.iter().filter_map(|&it| Some((it, split_at_word(text, it)?)));
            splits.min_by_key(|(_, (before, _))| before.len())
        };
        let mut next = first_keyword(rest);
        while let Some((keyword, (_, rest))) = next {
            next = first_keyword(rest).filter(|_| keywords.len() > 1);
            let value = next.map_or(rest, |(_, (value, _))| value);
            match keyword {
                "default" => option.default = Some(value.into()),
                "min" => option.min = value.parse().ok(),
                "max" => option.max = value.parse().ok(),
                _ => option.choices.push(value.into()),
            }
        }
        Some(option)
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }

    pub(super) fn is_managed(&self) -> bool {
        EngineOption::MANAGED.iter().any(|name| self.is_named(name))
    }

    pub(super) fn is_button(&self) -> bool {
        matches!(self.kind.as_str(), "button" | "reset" | "save")
    }

    /// Refuses a value that the engine would ignore without a word.
    pub(super) fn check(&self, value: &str) -> Result<(), ClientError> {
        if value.contains(char::is_control) {
            return Err(ClientError::ControlCharacter);
        }
        let is_value = |choice: &str| choice.eq_ignore_ascii_case(value);
        let is_within =
            |min, max| value.parse().is_ok_and(|it| min as f64 <= it && it <= max as f64);
        let wanted = match (self.kind.as_str(), self.min.zip(self.max)) {
            ("check", _) if !is_value("true") && !is_value("false") => "true or false".into(),
            ("spin", Some((min, max))) if !is_within(min, max) => format!("from {min} to {max}"),
            ("combo", _) if !self.choices.iter().any(|it| is_value(it)) => {
                format!("one of {:?}", self.choices)
            }
            _ => return Ok(()),
        };
        Err(ClientError::BadValue { option: excerpt(&self.name), value: excerpt(value), wanted })
    }
}

/// An option and its state.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub(super) option: EngineOption,
    /// What the engine has, once it has read all that it is yet to be told.
    pub(super) current: Option<String>,
    /// What the user chose for all searches.
    pub(super) chosen: Option<String>,
}

impl Slot {
    pub(super) fn new(option: EngineOption) -> Slot {
        Slot { current: option.default.clone(), chosen: None, option }
    }

    /// The command that gives the option this value, unless it has it.
    pub(super) fn set(&mut self, value: &str) -> Option<String> {
        let name = &self.option.name;
        if self.option.is_button() {
            return Some(format!("setoption name {name}"));
        }
        let is_new = self.current.replace(value.into()).as_deref() != Some(value);
        is_new.then(|| format!("setoption name {name} value {value}"))
    }
}
