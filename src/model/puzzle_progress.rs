//! How a player is getting on with puzzles.

/// A failed puzzle comes back after this many others.
const RETURNS_AFTER: u32 = 5;
const POINTS_A_LEVEL: u32 = 3;
const TOP_LEVEL: u32 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PuzzleProgress {
    /// The attempts that counted.
    pub attempts: u32,
    pub solved: u32,
    /// One up for a solved puzzle, and one down for a failed one.
    pub points: u32,
}

/// The last attempt at one puzzle that counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleAttempt {
    /// Among all of the player's attempts, from one.
    pub number: u32,
    pub is_solved: bool,
}

impl PuzzleProgress {
    /// The length of the wins that suit the player.
    pub fn level(self) -> u32 {
        TOP_LEVEL.min(1 + self.points / POINTS_A_LEVEL)
    }

    /// How many other puzzles come before this one is set again. A solved one never is.
    pub fn wait_for(self, last: PuzzleAttempt) -> Option<u32> {
        let since = self.attempts.saturating_sub(last.number);
        (!last.is_solved).then_some(RETURNS_AFTER.saturating_sub(since))
    }

    /// Only the first attempt counts, each time that a puzzle is set.
    pub fn counts(self, last: Option<PuzzleAttempt>) -> bool {
        last.is_none_or(|last| self.wait_for(last) == Some(0))
    }

    #[must_use]
    pub fn after(self, is_solved: bool) -> PuzzleProgress {
        let points = if is_solved {
            self.points.saturating_add(1)
        } else {
            self.points.saturating_sub(1)
        };
        PuzzleProgress {
            attempts: self.attempts.saturating_add(1),
            solved: self.solved.saturating_add(is_solved.into()),
            points: points.min(TOP_LEVEL * POINTS_A_LEVEL - 1),
        }
    }
}
