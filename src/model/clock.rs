//! Two friends' clocks. The one that runs is kept as the moment at which its flag falls.

use std::{ops::RangeInclusive, time::Duration};

use jiff::Timestamp;

use crate::game::Mark;

/// The time that each side starts with, and gains with every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub seconds: u32,
    pub increment_seconds: u32,
}

impl TimeControl {
    pub const SECONDS: RangeInclusive<u32> = 10..=10_800;
    pub const INCREMENT_SECONDS: RangeInclusive<u32> = 0..=180;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Running {
    pub side: Mark,
    pub deadline: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub control: TimeControl,
    /// What each side had when its clock last stopped.
    pub x: Duration,
    pub o: Duration,
    pub running: Option<Running>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        let whole = Duration::from_secs(control.seconds.into());
        Clock {
            control,
            x: whole,
            o: whole,
            running: None,
        }
    }

    pub fn left(&self, side: Mark, now: Timestamp) -> Duration {
        match self.running {
            Some(running) if running.side == side => {
                let left = running.deadline.duration_since(now);
                // If the system's time is set back, that is no gift.
                Duration::try_from(left).map_or(Duration::ZERO, |left| left.min(self.kept(side)))
            }
            _ => self.kept(side),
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

    pub(super) fn start(&mut self, side: Mark, now: Timestamp) {
        self.stop(now);
        let deadline = now.checked_add(self.kept(side)).unwrap_or(Timestamp::MAX);
        self.running = Some(Running { side, deadline });
    }

    pub(super) fn stop(&mut self, now: Timestamp) {
        if let Some(Running { side, .. }) = self.running {
            *self.kept_mut(side) = self.left(side, now);
            self.running = None;
        }
    }

    /// Stops it after a move, which earns the increment if it was made on the clock.
    pub(super) fn press(&mut self, now: Timestamp) {
        if let Some(Running { side, .. }) = self.running {
            self.stop(now);
            let increment = Duration::from_secs(self.control.increment_seconds.into());
            *self.kept_mut(side) += increment;
        }
    }

    pub fn kept(&self, side: Mark) -> Duration {
        match side {
            Mark::X => self.x,
            Mark::O => self.o,
        }
    }

    fn kept_mut(&mut self, side: Mark) -> &mut Duration {
        match side {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
