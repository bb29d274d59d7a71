//! Syzygy tablebases: true ones, made-up ones of five to seven men, and damaged ones.

#![cfg(feature = "syzygy")]

mod bad_input;
mod compressed;
mod large;
mod random;
mod real;
mod synthetic;

use std::path::Path;

use tabiya::syzygy::Tablebases;

fn open(directory: &Path) -> Tablebases {
    Tablebases::open(directory.to_str().unwrap()).unwrap()
}
