mod differential;
mod moves;
mod perft;
mod properties;
mod refusals;
mod tactics;
