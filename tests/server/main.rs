//! Behaviour, through the real binary.
#![cfg(test)]

mod history;
mod language;
mod learning;
mod measure;
mod play;
mod records;
mod refusals;
mod review;
mod sparring;
#[path = "../support/mod.rs"]
mod support;
mod thinking;
mod workshop;
