//! Behaviour in real Chromium. Needs `chromium` and `chromedriver` on the PATH.
#![cfg(test)]

mod accessibility;
mod board;
mod chromium;
mod measure;
mod play;
#[allow(
    dead_code,
    unused_imports,
    reason = "shared with the server tests, which use all of it"
)]
#[path = "../support/mod.rs"]
mod support;
