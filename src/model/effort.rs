//! How hard the learner tries in one game.

use strum::{EnumString, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Pace {
    /// Hard enough that this player wins about half.
    Even,
    /// With all that it knows.
    Full,
}

impl Pace {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Fixed before the first move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    pub pace: Pace,
    /// How much of what it knows it uses, from 0 to 1.
    pub share: f32,
    /// The strength that it plays at, on the ladder's scale, from 0 to 12.
    pub level: f32,
    /// The level of the ladder that it is reckoned to be worth, for the player's rating.
    pub worth: f32,
}

impl Effort {
    /// What a game stored without one was played with.
    pub const UNRECORDED: Effort = Effort {
        pace: Pace::Full,
        share: 1.0,
        level: 12.0,
        worth: 6.0,
    };
}
