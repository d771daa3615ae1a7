//! Behaviour, through the real binary.
#![cfg(test)]

mod history;
mod measure;
mod play;
mod refusals;
#[path = "../support/mod.rs"]
mod support;
mod thinking;
mod workshop;
