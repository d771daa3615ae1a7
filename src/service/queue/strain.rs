//! Telling the host when the queue starts to shed load, and when it has recovered.

use std::time::{Duration, Instant};

/// It has recovered once it has shed nothing for this long.
pub const CALM: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Cause {
    #[error("the queue is full, so requests are refused")]
    QueueFull,
    #[error("one client has filled its part of the queue, so its requests are refused")]
    ClientFull,
    #[error("the cores are busy, so searches are cut short")]
    SearchCut,
    #[error("the cores are busy, so moves come before their players' studies")]
    StudyPutOff,
}

/// One stretch of overload.
pub struct Spell {
    pub cause: Cause,
    pub began: Instant,
    pub last_shed: Instant,
    pub times_shed: u64,
}

#[derive(Default)]
pub struct Strain(Option<Spell>);

impl Strain {
    /// Says whether this begins a spell.
    pub fn shed(&mut self, cause: Cause, now: Instant) -> bool {
        let spell = self.0.get_or_insert(Spell {
            cause,
            began: now,
            last_shed: now,
            times_shed: 0,
        });
        spell.last_shed = now;
        spell.times_shed += 1;
        spell.times_shed == 1
    }

    /// The spell, if it is over by `now`.
    pub fn recover(&mut self, now: Instant) -> Option<Spell> {
        self.0
            .take_if(|spell| now.saturating_duration_since(spell.last_shed) >= CALM)
    }
}
