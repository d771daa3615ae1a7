//! The fields of the form for a new game that only a game with a friend has.

use std::ops::RangeInclusive;

use super::{
    language::Phrase,
    page::Page,
    settings::{Fault, Faults, Settings, SettingsForm, read_name},
};
use crate::{
    game::Game,
    model::{Opponent, TimeControl},
    service::Invitation,
};

const OFFERED_MINUTES: [u32; 6] = [1, 3, 5, 10, 30, 60];
const OFFERED_INCREMENTS: [u32; 5] = [0, 2, 5, 10, 30];

/// An entry of a menu.
pub struct Choice {
    pub value: String,
    pub label: Phrase,
}

impl SettingsForm {
    /// As `check`, with what a friend is invited to. For any other opponent those fields are hidden,
    /// and so cannot be at fault.
    pub fn check_start(&self, page: &Page) -> Result<(Settings, Game, Invitation), Faults> {
        let (settings, position) = self.check(page)?;
        self.check_playable(&position, settings.opening, page)
            .map_err(|fault| Faults(vec![fault]))?;
        let invitation = match settings.opponent {
            Opponent::Friend => self.invitation(page)?,
            _ => Invitation::default(),
        };
        Ok((settings, position, invitation))
    }

    pub fn clock_choices(&self, page: &Page) -> Vec<Choice> {
        let none = Choice {
            value: String::new(),
            label: page.say("clock-none"),
        };
        let timed = OFFERED_MINUTES.map(|minutes| Choice {
            value: (60 * minutes).to_string(),
            label: page.say("span-minutes").with("count", minutes),
        });
        [none].into_iter().chain(timed).collect()
    }

    pub fn increment_choices(&self, page: &Page) -> Vec<Choice> {
        Vec::from(OFFERED_INCREMENTS.map(|seconds| Choice {
            value: seconds.to_string(),
            label: page.say("span-seconds").with("count", seconds),
        }))
    }

    fn invitation(&self, page: &Page) -> Result<Invitation, Faults> {
        let name = read_name("name", &self.name, page);
        let clock = seconds(
            "clock_seconds",
            &self.clock_seconds,
            TimeControl::SECONDS,
            page.say("fault-clock"),
        );
        let increment = seconds(
            "increment_seconds",
            &self.increment_seconds,
            TimeControl::INCREMENT_SECONDS,
            page.say("fault-increment"),
        );
        match (name, clock, increment) {
            (Ok(name), Ok(clock), Ok(increment)) => {
                let clock = clock.map(|seconds| TimeControl {
                    seconds,
                    increment_seconds: increment.unwrap_or(0),
                });
                let name = name.or_else(|| page.identity.name.clone());
                Ok(Invitation { name, clock })
            }
            (name, clock, increment) => {
                let faults = [name.err(), clock.err(), increment.err()];
                Err(Faults(faults.into_iter().flatten().collect()))
            }
        }
    }
}

/// `None` for a blank field.
fn seconds(
    field: &'static str,
    text: &str,
    allowed: RangeInclusive<u32>,
    complaint: Phrase,
) -> Result<Option<u32>, Fault> {
    match text.trim().parse() {
        Ok(seconds) if allowed.contains(&seconds) => Ok(Some(seconds)),
        _ if text.trim().is_empty() => Ok(None),
        _ => Err(Fault {
            field,
            words: complaint
                .with("least", allowed.start())
                .with("most", allowed.end()),
        }),
    }
}
