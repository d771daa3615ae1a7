//! The judge's verdict on a position: what is proved, the score and the best moves.

use serde::{Deserialize, Serialize};

use crate::{
    engine::{
        Assessment,
        score::{Score, is_loss, is_win, moves_to_end, nearer, win_in},
    },
    game::Cell,
};

/// What is proved of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Win,
    Loss,
    Draw,
    /// Nothing is proved. A search that found no win has not shown that there is none.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub value: Value,
    /// The distance to a proved end, or else an estimate.
    pub score: Score,
    /// The best move, then any proved as good. Empty once the game is over.
    pub best: Vec<Cell>,
}

impl Verdict {
    /// For a position that has not been looked at.
    pub(super) const UNSEEN: Verdict = Verdict {
        value: Value::Unknown,
        score: 0,
        best: Vec::new(),
    };

    /// For the side that would move after the winning stone.
    pub(super) fn beaten() -> Verdict {
        Verdict {
            value: Value::Loss,
            score: -win_in(0),
            best: Vec::new(),
        }
    }

    /// For the side that would move after a foul.
    pub(super) fn fouled() -> Verdict {
        Verdict {
            value: Value::Win,
            score: win_in(0),
            best: Vec::new(),
        }
    }

    /// What `played`, the move that led here, was worth to the side that made it.
    pub(super) fn for_move(&self, played: Cell) -> Verdict {
        let value = match self.value {
            Value::Win => Value::Loss,
            Value::Loss => Value::Win,
            undecided => undecided,
        };
        Verdict {
            value,
            score: nearer(-self.score, -1),
            best: vec![played],
        }
    }

    pub fn is_proved(&self) -> bool {
        self.value != Value::Unknown
    }

    /// In a proved win or loss, the moves that the winner still needs.
    pub fn winning_moves(&self) -> usize {
        moves_to_end(self.score).div_ceil(2)
    }
}

impl From<Assessment> for Verdict {
    fn from(assessment: Assessment) -> Verdict {
        let value = match assessment.score {
            _ if !assessment.is_proved => Value::Unknown,
            score if is_win(score) => Value::Win,
            score if is_loss(score) => Value::Loss,
            _ => Value::Draw,
        };
        Verdict {
            value,
            score: assessment.score,
            best: assessment.best,
        }
    }
}
