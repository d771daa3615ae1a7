//! The clocks of a game between friends. The running one is kept as the moment when its flag falls.

use std::{ops::RangeInclusive, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Sides;
use crate::game::Mark;

/// A takeback never takes a clock below this, or agreeing to one could lose the game at once.
const LEAST_AFTER_TAKEBACK_MS: u64 = 5000;

/// The time that each side starts with, and gains with every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub seconds: u32,
    pub increment_seconds: u32,
}

impl TimeControl {
    pub const SECONDS: RangeInclusive<u32> = 10..=10_800;
    pub const INCREMENT_SECONDS: RangeInclusive<u32> = 0..=180;

    fn increment_ms(self) -> u64 {
        u64::from(self.increment_seconds) * 1000
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Running {
    pub side: Mark,
    pub deadline: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// What each side had when its clock last stopped.
    kept_ms: Sides<u64>,
    /// The index of the first move that is made on the clock. `None` until the clocks start.
    first_timed_move: Option<usize>,
    /// The store keeps the deadline in a column of its own, to find and postpone all of them at once.
    #[serde(skip)]
    pub running: Option<Running>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        Clock {
            kept_ms: Sides::from_fn(|_| u64::from(control.seconds) * 1000),
            first_timed_move: None,
            running: None,
        }
    }

    pub fn left(&self, side: Mark, now: Timestamp) -> Duration {
        let kept = self.kept(side);
        match self.running {
            Some(running) if running.side == side => {
                let left = running.deadline.duration_since(now);
                // Setting the system's time back must not add time to a clock.
                Duration::try_from(left).map_or(Duration::ZERO, |left| left.min(kept))
            }
            _ => kept,
        }
    }

    /// The side whose time has run out.
    pub fn fallen(&self, now: Timestamp) -> Option<Mark> {
        let running = self.running?;
        (running.deadline <= now).then_some(running.side)
    }

    pub fn is_running_for(&self, side: Mark) -> bool {
        self.running.is_some_and(|running| running.side == side)
    }

    pub(super) fn has_started(&self) -> bool {
        self.first_timed_move.is_some()
    }

    /// Runs the clock of the side that is to make the move with the index `ply`.
    pub(super) fn start(&mut self, ply: usize, now: Timestamp) {
        self.stop(now);
        let side = Mark::after(ply);
        let deadline = now.checked_add(self.kept(side)).unwrap_or(Timestamp::MAX);
        self.running = Some(Running { side, deadline });
        self.first_timed_move = Some(self.first_timed_move.map_or(ply, |first| first.min(ply)));
    }

    pub(super) fn stop(&mut self, now: Timestamp) {
        if let Some(Running { side, .. }) = self.running {
            self.kept_ms[side] = self.left(side, now).as_millis() as u64;
            self.running = None;
        }
    }

    /// Stops the clock after a move, which earns the increment if the clock was running.
    pub(super) fn press(&mut self, control: TimeControl, now: Timestamp) {
        if let Some(Running { side, .. }) = self.running {
            self.stop(now);
            self.kept_ms[side] += control.increment_ms();
        }
    }

    /// Stops the clock, and removes the increment that the move with the index `ply` earned.
    pub(super) fn take_back(&mut self, ply: usize, control: TimeControl, now: Timestamp) {
        self.stop(now);
        if self.first_timed_move.is_some_and(|first| first <= ply) {
            let kept = &mut self.kept_ms[Mark::after(ply)];
            let least = LEAST_AFTER_TAKEBACK_MS.min(*kept);
            *kept = kept.saturating_sub(control.increment_ms()).max(least);
        }
    }

    fn kept(&self, side: Mark) -> Duration {
        Duration::from_millis(self.kept_ms[side])
    }
}
