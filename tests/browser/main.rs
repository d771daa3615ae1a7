//! Behaviour in real Chromium. Needs `chromium`, `chromedriver`, `nginx` and `openssl` on the PATH.
#![cfg(test)]

mod accessibility;
mod actions;
mod analysis_board;
mod board;
mod chromium;
mod double_taps;
mod drawing;
mod failures;
mod first_screen;
mod friends;
mod history;
mod kept_state;
mod layout;
mod network;
mod nginx;
mod outages;
mod play;
mod player;
#[path = "../support/mod.rs"]
pub mod support;
mod turns;
