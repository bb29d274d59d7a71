//! Enums that people choose by name, in a flag, a keyword argument or a stored value.

use super::ValueError;

/// One value of a [`Named`] enum.
pub(crate) struct Choice<T> {
    pub(crate) value: T,
    /// Its name, and then the other spellings that are read.
    pub(crate) names: &'static [&'static str],
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) meaning: &'static str,
}

pub(crate) trait Named: Copy + 'static {
    const CHOICES: &'static [Choice<Self>];

    /// Reads a name in any case, with `_` or `-` between its words.
    fn named(text: &str) -> Result<Self, ValueError> {
        let wanted = text.trim().to_ascii_lowercase().replace('_', "-");
        let found = Self::CHOICES.iter().find(|choice| choice.names.contains(&&*wanted));
        found.map(|choice| choice.value).ok_or_else(|| {
            ValueError::UnknownName(Self::CHOICES.iter().map(|choice| choice.names[0]).collect())
        })
    }
}

/// Declares a public enum with `ALL`, `name`, `Display`, `FromStr` and serde's traits.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $enum:ident {$(
            #[doc = $meaning:literal]
            $variant:ident = $name:literal $(| $alias:literal)*,
        )*}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $enum {$(
            #[doc = $meaning]
            #[cfg_attr(feature = "serde", serde(rename = $name))]
            $variant,
        )*}

        impl $enum {
            /// Every value.
            pub const ALL: &'static [$enum] = &[$($enum::$variant),*];

            /// The name in lower case, which `Display` gives and `FromStr` reads.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $($enum::$variant => $name,)*
                }
            }
        }

        impl $crate::analysis::named::Named for $enum {
            const CHOICES: &'static [$crate::analysis::named::Choice<Self>] = &[$(
                $crate::analysis::named::Choice {
                    value: $enum::$variant,
                    names: &[$name $(, $alias)*],
                    meaning: $meaning,
                },
            )*];
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::analysis::ValueError;

            fn from_str(text: &str) -> Result<$enum, Self::Err> {
                $crate::analysis::named::Named::named(text)
            }
        }
    };
}

pub(crate) use named_enum;
