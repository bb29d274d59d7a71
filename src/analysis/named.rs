//! Enums that people choose by name, in a flag, a keyword argument or a stored value.

/// Declares a public enum with `ALL`, `name`, `Display`, `FromStr` and serde's traits. A variant's
/// name is its own in kebab case. One with other spellings lists them all for strum.
macro_rules! named_enum {
    ($(#[$attribute:meta])* pub enum $enum:ident $variants:tt) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(strum::Display, strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
        #[non_exhaustive]
        pub enum $enum $variants

        impl $enum {
            /// Every value.
            pub const ALL: &'static [$enum] = <$enum as strum::VariantArray>::VARIANTS;

            /// The name in lower case, which `Display` gives and `FromStr` reads.
            #[must_use]
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        /// Reads a name in any case, with `_` or `-` between its words.
        impl std::str::FromStr for $enum {
            type Err = $crate::analysis::ValueError;

            fn from_str(text: &str) -> Result<$enum, Self::Err> {
                let (name, all) = (text.trim().to_ascii_lowercase().replace('_', "-"), $enum::ALL.iter());
                let found = all.clone().find(|it| strum::EnumMessage::get_serializations(*it).contains(&&*name));
                found.copied().ok_or_else(|| Self::Err::UnknownName(all.map(|it| it.name()).collect()))
            }
        }
    };
}

pub(super) use named_enum;
