//! The real binary on a free port with a fresh data folder, and visitors to it.
//!
//! The server tests use all of this and include it privately, so dead code shows there. The browser
//! tests and the benchmarks use a part each, and include it as `pub mod`.

mod cells;
mod friends;
mod kills;
mod port;
mod server;
mod staging;
mod visitor;

use std::{
    thread,
    time::{Duration, Instant},
};

pub use cells::{SYMMETRIES, Spot, long_game, name, scattered, spot, turned};
pub use friends::Friends;
pub use kills::survive_kills;
pub use port::ReservedPort;
pub use server::{Server, inarow};
pub use staging::{opened, run_a_line, staged, staged_to_the_end, trained};
pub use visitor::{Answer, Visitor};

/// Polls until `check` gives something. The limit only turns a hang into a failure.
pub fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "it never happened"
        );
        thread::sleep(Duration::from_millis(5));
    }
}
