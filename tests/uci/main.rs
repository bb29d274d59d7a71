//! The engine as front ends meet it: the protocol, opening books and tablebases.

#![cfg(feature = "cli")]

mod bad_input;
mod book;
mod client;
mod commands;
mod options;
mod referee;
mod search;
mod session;
mod syzygy;
mod talk;
