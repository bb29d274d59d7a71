//! The search's constants as values that can be changed, for matches and for the tuner.

pub use super::parameters::Definition;
use super::parameters::{CURRENT, TABLE};

/// Names one constant of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter(usize);

impl Parameter {
    /// Every constant, in the order of the table.
    pub fn all() -> impl Iterator<Item = Parameter> {
        (0..TABLE.len()).map(Parameter)
    }

    /// The constant with this name.
    #[must_use]
    pub fn named(name: &str) -> Option<Parameter> {
        Parameter::all().find(|parameter| parameter.definition().name == name)
    }

    /// Its name, value and range.
    #[must_use]
    pub fn definition(self) -> &'static Definition {
        &TABLE[self.0]
    }
}

/// A value for each constant, always within its range.
#[derive(Clone, Copy, Debug)]
pub struct Parameters([i32; TABLE.len()]);

impl Parameters {
    /// Gives a constant the value in its range that is nearest to `value`.
    pub fn set(&mut self, parameter: Parameter, value: i32) {
        let range = &parameter.definition().range;
        self.0[parameter.0] = value.clamp(*range.start(), *range.end());
    }

    /// Makes these the values of the searches on this thread.
    pub(super) fn install(&self) {
        CURRENT.with(|changes| {
            for ((change, value), definition) in changes.iter().zip(self.0).zip(TABLE) {
                change.set(value - definition.value);
            }
        });
    }
}

impl Default for Parameters {
    fn default() -> Parameters {
        Parameters(std::array::from_fn(|row| TABLE[row].value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Game,
        engine::{Engine, Limits},
    };

    #[test]
    fn each_value_lies_in_its_range() {
        for Definition { name, value, range } in TABLE {
            assert!(range.contains(value), "{name}");
        }
    }

    #[test]
    fn engines_on_one_thread_keep_their_own_values_even_at_the_ends_of_the_ranges() {
        let nodes = |pick: fn(&Definition) -> i32| {
            let mut engine = Engine::new();
            Parameter::all().for_each(|row| engine.parameters.set(row, pick(row.definition())));
            engine.analyse(&Game::default(), &Limits::default().depth(8)).nodes
        };
        let usual = nodes(|row| row.value);
        assert_ne!(nodes(|row| *row.range.start()), usual);
        assert_ne!(nodes(|row| *row.range.end()), usual);
        assert_eq!(nodes(|row| row.value), usual);
    }
}
