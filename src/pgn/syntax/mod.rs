//! From text to tokens: the general grammar, and the fast path for tidy files.

pub(super) mod characters;
pub(super) mod plain;
pub(super) mod scan;
pub(super) mod tag_syntax;
pub(super) mod tag_text;
pub(super) mod token;
mod word;
