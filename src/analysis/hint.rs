//! A good move, and what it is for.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Judge, Reason, SearchEffort, Value, Verdict, threats::winning_cells};
use crate::{
    engine::{Cancelled, Control, Position, Tactics, Threat},
    game::{Cell, Game, Mark},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub cell: Cell,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Wins(Reason),
    /// The move takes the cell where the other side would achieve this.
    Stops(Reason),
    /// Blocks one winning cell, though the other side then wins at this one.
    StopsOneOfTwo(Cell),
    /// The position is lost against best play.
    Resists,
    Holds,
    Threatens,
    Defends,
    Builds,
}

impl Hint {
    /// `None` if there is no move to make.
    pub fn find(
        game: &Game,
        time: Duration,
        seed: u64,
        control: &Control,
    ) -> Result<Option<Hint>, Cancelled> {
        let mut judge = Judge::for_time(game, time, seed, control);
        let verdict = judge.verdict(SearchEffort::Timed(time));
        control.finish(Hint::of(judge.position(), &verdict))
    }

    fn of(position: &Position, verdict: &Verdict) -> Option<Hint> {
        let cell = *verdict.best.first()?;
        let own = position.turn();
        let makes_threat = |mark: Mark| {
            position.stones() > 1 && position.threat(position.point(cell), mark) >= Threat::Three
        };
        let other_win = match position.tactics() {
            Tactics::Lost(block) if position.threat(block, !own) == Threat::Five => {
                winning_cells(position, !own).find(|&other| other != cell)
            }
            _ => None,
        };
        let purpose = match (verdict.value, Reason::at_once(position, cell, !own)) {
            (Value::Win, _) => Purpose::Wins(Reason::behind(position, verdict)?),
            _ if let Some(other) = other_win => Purpose::StopsOneOfTwo(other),
            (_, Some(four @ Reason::Completes(_))) => Purpose::Stops(four),
            (Value::Loss, _) => Purpose::Resists,
            (_, Some(reason)) => Purpose::Stops(reason),
            (Value::Draw, None) => Purpose::Holds,
            (Value::Unknown, None) if makes_threat(own) => Purpose::Threatens,
            (Value::Unknown, None) if makes_threat(!own) => Purpose::Defends,
            (Value::Unknown, None) => Purpose::Builds,
        };
        Some(Hint { cell, purpose })
    }
}
