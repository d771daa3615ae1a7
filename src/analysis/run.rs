//! The stones that make up a line on the board.

use serde::{Deserialize, Serialize};

use crate::{
    engine::Position,
    game::{Cell, DIRECTIONS, Mark},
};

/// Stones of one side that lie in one window, named by the two outermost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub from: Cell,
    pub to: Cell,
    pub stones: usize,
}

impl Run {
    /// `stones` must be in their order along the line.
    pub fn of(stones: &[Cell]) -> Option<Run> {
        let first = *stones.first()?;
        let last = *stones.last()?;
        Some(Run {
            from: first.min(last),
            to: first.max(last),
            stones: stones.len(),
        })
    }
}

/// The stones of `mark`, in order, in the fullest window through `cell` that it could still fill.
pub fn stones_in_line(position: &Position, cell: Cell, direction: usize, mark: Mark) -> Vec<Cell> {
    let rules = position.rules();
    let step = DIRECTIONS[direction];
    let (behind, ahead) = rules.reach(cell, step);
    let line: Vec<(Cell, Option<Mark>)> = (-(behind as i32)..=ahead as i32)
        .filter_map(|steps| rules.step(cell, step, steps))
        .map(|cell| (cell, position.stone(position.point(cell))))
        .collect();
    let fullest = line
        .split(|&(_, stone)| stone == Some(!mark))
        .filter(|stretch| stretch.iter().any(|&(found, _)| found == cell))
        .flat_map(|stretch| stretch.windows(rules.win_length().into()))
        .max_by_key(|window| window.iter().filter(|(_, stone)| stone.is_some()).count());
    fullest
        .unwrap_or_default()
        .iter()
        .filter(|(_, stone)| stone.is_some())
        .map(|&(cell, _)| cell)
        .collect()
}
