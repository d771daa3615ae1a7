//! k-in-a-row against a computer that learns from earlier games. The library is the `inarow` command.

mod analysis;
mod arena;
mod cli;
mod computer;
mod engine;
mod game;
mod gomocup;
mod learn;
mod model;
mod notation;
mod service;
mod store;
#[cfg(test)]
mod testing;
mod web;

pub use cli::run;
