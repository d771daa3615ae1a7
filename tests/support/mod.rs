//! The real binary on a free port with a fresh data folder, and visitors to it.

mod server;
mod visitor;

use std::{
    thread,
    time::{Duration, Instant},
};

pub use server::{Server, inarow};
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

/// Moves that fill about the first `cells` cells, from the bottom row up, with never three in a row.
pub fn long_game(size: usize, cells: usize) -> Vec<String> {
    let name = |at: usize| {
        let letter = |index: usize| char::from(b'a' + index as u8).to_string();
        format!(
            "{}{}{}",
            (at % size / 26)
                .checked_sub(1)
                .map(letter)
                .unwrap_or_default(),
            letter(at % size % 26),
            at / size + 1
        )
    };
    let (crosses, noughts): (Vec<usize>, Vec<usize>) =
        (0..cells).partition(|at| (at % size / 2 + at / size).is_multiple_of(2));
    crosses
        .into_iter()
        .zip(noughts)
        .flat_map(|(x, o)| [name(x), name(o)])
        .collect()
}
