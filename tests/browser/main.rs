//! Behaviour in real Chromium. Needs `chromium` and `chromedriver` on the PATH.
#![cfg(test)]

mod accessibility;
mod actions;
mod analysis_board;
mod board;
mod chromium;
mod drawing;
mod failures;
mod first_screen;
mod friends;
mod history;
mod network;
mod outages;
mod play;
mod player;
#[path = "../support/mod.rs"]
pub mod support;
mod turns;
