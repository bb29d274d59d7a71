//! The engine as front ends meet it: the protocol, opening books and tablebases.

#![cfg(feature = "cli")]

mod book;
mod syzygy;
