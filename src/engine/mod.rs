//! The search and its evaluation.
