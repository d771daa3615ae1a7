//! Why a move is strong, in terms that a player can check on the board.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    engine::{
        Analyst, Assessment, Limits, Line, Position, Threat,
        score::{is_loss, moves_to_end},
        table_bytes_for,
    },
    game::{Cell, DIRECTIONS, Game, Mark},
};

/// Stones of one side that lie in one window, named by the two outermost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub from: Cell,
    pub to: Cell,
    pub stones: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Idea {
    /// Completes a line that lacked one stone.
    Completes(Run),
    /// Extends an open line so that it can be completed in two places.
    Opens(Run),
    DoubleThreat,
    /// Starts a forced win, in at most this many of its own moves.
    Forces(usize),
}

impl Idea {
    /// What `mark` would achieve at once by playing `cell`, if it is anything decisive.
    fn at_once(position: &Position, cell: Cell, mark: Mark) -> Option<Idea> {
        let point = position.point(cell);
        let run = |line: Line| {
            let direction =
                (0..4).find(|&direction| position.lines(point, mark).get(direction) == line)?;
            fullest_window(position, cell, DIRECTIONS[direction], mark)
        };
        match position.threat(point, mark) {
            Threat::Five => run(Line::Five).map(Idea::Completes),
            Threat::Fork => Some(
                run(Line::OpenFour)
                    .filter(|run| run.stones > 1)
                    .map_or(Idea::DoubleThreat, Idea::Opens),
            ),
            // With three in a row, a "three" is a lone stone, which nobody would call a threat.
            Threat::FourThree | Threat::DoubleThree if position.rules().win_length() > 3 => {
                Some(Idea::DoubleThreat)
            }
            _ => None,
        }
    }

    /// The first move of a proved win, and why it wins.
    pub fn behind(position: &Position, win: &Assessment) -> Option<(Cell, Idea)> {
        let cell = *win.best.first()?;
        Some((
            cell,
            Idea::at_once(position, cell, position.turn())
                .unwrap_or(Idea::Forces(moves_to_end(win.score).div_ceil(2))),
        ))
    }
}

fn fullest_window(
    position: &Position,
    cell: Cell,
    direction: (i32, i32),
    mark: Mark,
) -> Option<Run> {
    let (rules, length) = (position.rules(), i32::from(position.rules().win_length()));
    let own_stones = |start: i32| {
        let window: Vec<Cell> = (start..start + length)
            .map(|steps| rules.step(cell, direction, steps))
            .collect::<Option<_>>()?;
        let owner = |at: &Cell| position.stone(position.point(*at));
        window.iter().all(|at| owner(at) != Some(!mark)).then(|| {
            window
                .into_iter()
                .filter(|at| owner(at).is_some())
                .collect::<Vec<_>>()
        })
    };
    let stones = (1 - length..=0)
        .filter_map(own_stones)
        .max_by_key(Vec::len)?;
    Some(Run {
        from: *stones.iter().min()?,
        to: *stones.iter().max()?,
        stones: stones.len(),
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub cell: Cell,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Wins(Idea),
    /// Takes the cell where the other side would do this.
    Stops(Idea),
    /// The position is lost against best play.
    Resists,
    Holds,
    Threatens,
    Defends,
    Builds,
}

impl Hint {
    pub fn find(game: &Game, time: Duration, seed: u64) -> Option<Hint> {
        let limits = Limits::time(time);
        let position = &mut Position::of(game);
        let mut engine = Analyst::new(seed, table_bytes_for(time));
        let found = engine.assess(position, limits, &[]);
        let (cell, own) = (*found.best.first()?, position.turn());
        let threat = |mark: Mark| position.threat(position.point(cell), mark);
        let purpose = match Idea::at_once(position, cell, !own) {
            _ if found.is_proved_win() => Purpose::Wins(Idea::behind(position, &found)?.1),
            Some(idea) => Purpose::Stops(idea),
            None if found.is_proved && is_loss(found.score) => Purpose::Resists,
            None if found.is_proved => Purpose::Holds,
            None if threat(own) >= Threat::Three && position.stones() > 1 => Purpose::Threatens,
            None if threat(!own) >= Threat::Three && position.stones() > 1 => Purpose::Defends,
            None => Purpose::Builds,
        };
        Some(Hint { cell, purpose })
    }
}
