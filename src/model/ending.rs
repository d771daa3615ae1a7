//! How a game ended, and what that means for one side.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::game::{Mark, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Line {
        winner: Mark,
    },
    /// Neither side can complete a line any more.
    NoLine,
    Resignation {
        loser: Mark,
    },
    Agreement,
    Time {
        loser: Mark,
    },
    /// A friend did not move for so long that the other ended the game.
    Absence {
        loser: Mark,
    },
    /// X made a forbidden move, as only a record or a move list can.
    Foul,
    /// An imported record says so. Without a winner it is a draw.
    Stated {
        winner: Option<Mark>,
    },
}

/// How the players ended a game that the board had left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settlement {
    Resigned(Mark),
    DrawAgreed,
    OutOfTime(Mark),
    Abandoned(Mark),
    /// The winner that a record names, or `None` for a draw.
    Stated(Option<Mark>),
}

impl From<Settlement> for Ending {
    fn from(settlement: Settlement) -> Ending {
        match settlement {
            Settlement::Resigned(loser) => Ending::Resignation { loser },
            Settlement::DrawAgreed => Ending::Agreement,
            Settlement::OutOfTime(loser) => Ending::Time { loser },
            Settlement::Abandoned(loser) => Ending::Absence { loser },
            Settlement::Stated(winner) => Ending::Stated { winner },
        }
    }
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Ending::Line { .. } => "line",
            Ending::NoLine => "no-line",
            Ending::Resignation { .. } => "resignation",
            Ending::Agreement => "agreement",
            Ending::Time { .. } | Ending::Absence { .. } => "time",
            Ending::Foul => "foul",
            Ending::Stated { .. } => "stated",
        }
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Ending::Line { winner } => Outcome::Won(winner),
            Ending::NoLine | Ending::Agreement => Outcome::Draw,
            Ending::Resignation { loser } => Outcome::Won(!loser),
            Ending::Time { loser } | Ending::Absence { loser } => Outcome::Won(!loser),
            Ending::Foul => Outcome::Won(Mark::O),
            Ending::Stated { winner } => winner.map_or(Outcome::Draw, Outcome::Won),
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
