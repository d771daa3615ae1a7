//! How a game's first stones come down, and in swap2 who then plays which side.
//!
//! Until the sides are chosen, the opener has X's seat and the other has O's.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::game::Mark;

pub(super) const OPENER: Mark = Mark::X;
const FIRST_STONES: usize = 3;
const ALL_STONES: usize = 5;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Opening {
    #[default]
    Free,
    /// From a few given stones that leave the sides near even.
    Balanced,
    Swap2,
}

impl Opening {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether this opening can follow this many set-up stones. Swap2 takes the opener's three.
    pub fn can_follow(self, stones: usize) -> bool {
        match self {
            Opening::Free => true,
            Opening::Balanced => stones == 0,
            Opening::Swap2 => stones == 0 || stones == FIRST_STONES,
        }
    }
}

/// How far a swap2 opening has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swap2 {
    /// Whether the second player added two stones and left the choice to the opener.
    pub is_extended: bool,
    /// The side that the opener plays, once that is chosen.
    pub opener: Option<Mark>,
}

impl Swap2 {
    pub(super) fn stones(self) -> usize {
        if self.is_extended {
            ALL_STONES
        } else {
            FIRST_STONES
        }
    }

    /// The seat of the one who places the stones that the choice is about.
    pub(super) fn placer(self) -> Mark {
        if self.is_extended { !OPENER } else { OPENER }
    }

    /// How many stones can no longer be taken back.
    pub(super) fn fixed_stones(self) -> usize {
        match self.opener {
            Some(_) => self.stones(),
            None if self.is_extended => FIRST_STONES,
            None => 0,
        }
    }

    /// Whether a game with this many moves can be at this step.
    pub fn fits(self, moves: usize) -> bool {
        moves >= self.fixed_stones() && (self.opener.is_some() || moves <= self.stones())
    }
}

/// What a swap2 opening waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapStep {
    PlaceThree,
    /// A side, or two more stones.
    FirstChoice,
    PlaceTwo,
    LastChoice,
}

impl SwapStep {
    pub fn is_choice(self) -> bool {
        matches!(self, SwapStep::FirstChoice | SwapStep::LastChoice)
    }

    pub(super) fn is_for_opener(self) -> bool {
        matches!(self, SwapStep::PlaceThree | SwapStep::LastChoice)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapChoice {
    Side(Mark),
    TwoMore,
}

impl SwapChoice {
    pub fn from_name(name: &str) -> Option<SwapChoice> {
        let two_more = name
            .eq_ignore_ascii_case("two")
            .then_some(SwapChoice::TwoMore);
        two_more.or(Mark::from_name(name).map(SwapChoice::Side))
    }
}
