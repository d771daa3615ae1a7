//! How a game ended, and what that means for one side.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::game::{Mark, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Line {
        winner: Mark,
    },
    /// Neither side can complete a line any more.
    NoLine,
    /// X made a forbidden move, which only a record or a move list can hold.
    Foul,
    Settled(Settlement),
}

/// How a game ended that the board had left open. A game stores this as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Settlement {
    Resigned(Mark),
    DrawAgreed,
    OutOfTime(Mark),
    /// This side did not move for so long that the other ended the game.
    Abandoned(Mark),
    /// This side took too long, but the other had no line left to win with.
    DrawnOnTime(Mark),
    /// The winner that a record names, or `None` for a draw.
    Stated(Option<Mark>),
}

impl Settlement {
    pub fn outcome(self) -> Outcome {
        use Settlement::*;
        match self {
            Resigned(loser) | OutOfTime(loser) | Abandoned(loser) => Outcome::Won(!loser),
            DrawAgreed | DrawnOnTime(_) | Stated(None) => Outcome::Draw,
            Stated(Some(winner)) => Outcome::Won(winner),
        }
    }
}

impl Ending {
    pub fn name(self) -> &'static str {
        use Settlement::*;
        match self {
            Ending::Line { .. } => "line",
            Ending::NoLine => "no-line",
            Ending::Foul => "foul",
            Ending::Settled(Resigned(_)) => "resignation",
            Ending::Settled(DrawAgreed) => "agreement",
            Ending::Settled(OutOfTime(_) | Abandoned(_) | DrawnOnTime(_)) => "time",
            Ending::Settled(Stated(_)) => "stated",
        }
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Ending::Line { winner } => Outcome::Won(winner),
            Ending::NoLine => Outcome::Draw,
            Ending::Foul => Outcome::Won(Mark::O),
            Ending::Settled(settlement) => settlement.outcome(),
        }
    }
}

/// An outcome as one player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum PlayerResult {
    Won,
    Drawn,
    Lost,
    Playing,
}

impl PlayerResult {
    pub fn of(outcome: Outcome, side: Mark) -> PlayerResult {
        match outcome {
            Outcome::Playing => PlayerResult::Playing,
            Outcome::Draw => PlayerResult::Drawn,
            Outcome::Won(winner) if winner == side => PlayerResult::Won,
            Outcome::Won(_) => PlayerResult::Lost,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}
