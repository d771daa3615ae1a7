//! What a contestant may spend on one move.

use std::time::Duration;

use crate::computer::Limits;

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: Duration,
    /// When set, the built-in players ignore the clock and so play repeatably.
    pub nodes: Option<u64>,
    /// How far past its time a brain may run before it loses.
    pub grace: Duration,
}

impl Allowance {
    /// For a move that starts now.
    pub fn limits(self) -> Limits {
        match self.nodes {
            Some(nodes) => Limits::nodes(nodes),
            None => Limits::time(self.time),
        }
    }
}
