//! Behaviour in real Chromium. Needs `chromium` and `chromedriver` on the PATH.
#![cfg(test)]

mod accessibility;
mod actions;
mod board;
mod chromium;
mod drawing;
mod failures;
mod first_screen;
mod friends;
mod history;
mod play;
mod player;
mod study_board;
#[path = "../support/mod.rs"]
pub mod support;
mod turns;
