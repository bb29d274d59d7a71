//! Selects, counts and reviews games.
