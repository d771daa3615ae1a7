//! Behaviour in real Chromium. Needs `chromium` and `chromedriver` on the PATH.
#![cfg(test)]

mod accessibility;
mod board;
mod chromium;
mod drawing;
mod play;
#[path = "../support/mod.rs"]
pub mod support;
