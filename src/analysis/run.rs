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
    let length = i32::from(rules.win_length());
    let (behind, ahead) = rules.reach(cell, step);
    let stone_after = |steps| position.stone(position.point(rules.step(cell, step, steps)?));
    let line: Vec<Option<Mark>> = (-length..=length).map(stone_after).collect();
    let window = |start: i32| &line[(start + length) as usize..][..length as usize];
    let could_win = |&start: &i32| {
        let ends = [stone_after(start - 1), stone_after(start + length)];
        !window(start).contains(&Some(!mark)) && rules.rule().lets_win(mark, ends)
    };
    let starts = (-(behind as i32)..=ahead as i32 + 1 - length).filter(could_win);
    let fullest = starts.max_by_key(|&start| window(start).iter().flatten().count());
    fullest
        .into_iter()
        .flat_map(|start| start..start + length)
        .filter(|&steps| stone_after(steps).is_some())
        .filter_map(|steps| rules.step(cell, step, steps))
        .collect()
}
