//! The path for any win length: stones are counted in every window of that many cells.

use super::{
    grid::{Grid, Point},
    spot::{Ledger, Spot},
};
use crate::{
    engine::line::{Line, Slot},
    game::{DIRECTIONS, Mark, Rules},
};

const LONGEST_SPAN: usize = 2 * Rules::LARGEST.size() as usize;

#[derive(Clone)]
pub struct Windows {
    /// Each side's stones in the window that starts at a point, by direction.
    counts: Vec<[[u8; 2]; 4]>,
    /// What the windows through a point are worth to each side, by direction. Zero only if all are blocked.
    prospects: Vec<[[i32; 2]; 4]>,
    /// The worth of all windows to each side.
    totals: [i64; 2],
    /// The worth of a window by its number of stones.
    worth: Vec<i32>,
}

impl Windows {
    pub fn new(grid: &Grid) -> Windows {
        let length = grid.win_length();
        // Stones together count for more than stones apart, and steeply so near a full line.
        let worth = (0..=length as i32)
            .map(|stones| {
                1 + stones * stones
                    + (6000.0 * 0.33_f32.powi(length as i32 - stones)) as i32 * stones.min(1)
            })
            .collect();
        let mut prospects = vec![[[0; 2]; 4]; grid.len()];
        for cell in grid.rules.cells() {
            prospects[grid.point(cell)] = DIRECTIONS.map(|direction| {
                let (behind, ahead) = grid.rules.reach(cell, direction);
                [(behind + ahead + 2).saturating_sub(length) as i32; 2]
            });
        }
        Windows {
            counts: vec![[[0; 2]; 4]; grid.len()],
            prospects,
            totals: [0; 2],
            worth,
        }
    }

    /// The line at a cell of the empty board, given `Rules::reach` there.
    pub fn first_line(grid: &Grid, (behind, ahead): (usize, usize)) -> Line {
        match grid.win_length() {
            length if behind + ahead + 1 < length => Line::Dead,
            length if length > Line::MOST_MISSING + 1 => Line::Faint,
            length => Line::classify(
                &[Slot::Empty; LONGEST_SPAN][..=behind + ahead],
                behind,
                length,
            ),
        }
    }

    pub fn total(&self, mark: Mark) -> i64 {
        self.totals[mark.index()]
    }

    pub fn prospects(&self, point: Point, mark: Mark) -> i32 {
        self.prospects[point]
            .iter()
            .map(|by_side| by_side[mark.index()])
            .sum()
    }

    pub fn place(
        &mut self,
        grid: &Grid,
        spots: &mut [Spot],
        point: Point,
        ledger: &mut Ledger<'_>,
    ) {
        for (direction, step) in grid.steps.into_iter().enumerate() {
            let (behind, ahead) = grid.rules.reach(grid.cell(point), DIRECTIONS[direction]);
            let first = point - behind * step;
            let Some(nearly_full) =
                self.count(grid, first, behind + ahead + 1, direction, ledger.mover, 1)
            else {
                continue;
            };
            for neighbour in (first..=point + ahead * step).step_by(step) {
                if !spots[neighbour].is_empty() {
                    continue;
                }
                let before = spots[neighbour].lines.map(|lines| lines.get(direction));
                let lines = Mark::BOTH.map(|side| {
                    match self.prospects[neighbour][direction][side.index()] {
                        0 => Line::Dead,
                        _ if nearly_full[side.index()] => {
                            read_line(grid, spots, neighbour, direction, side)
                        }
                        _ => before[side.index()],
                    }
                });
                if lines != before {
                    ledger.set_line(&mut spots[neighbour], direction, lines);
                }
            }
        }
    }

    pub fn remove(&mut self, grid: &Grid, point: Point, mark: Mark) {
        for (direction, step) in grid.steps.into_iter().enumerate() {
            let (behind, ahead) = grid.rules.reach(grid.cell(point), DIRECTIONS[direction]);
            self.count(
                grid,
                point - behind * step,
                behind + ahead + 1,
                direction,
                mark,
                -1,
            );
        }
    }

    /// Counts a stone into or out of the windows that fit in `span` cells from `first`. Says for each
    /// side whether one of them is full enough to shape its lines, or `None` if no worth changed.
    fn count(
        &mut self,
        grid: &Grid,
        first: Point,
        span: usize,
        direction: usize,
        mark: Mark,
        by: i8,
    ) -> Option<[bool; 2]> {
        let (length, step) = (grid.win_length(), grid.steps[direction]);
        let worth = |stones: [u8; 2], side: usize| {
            if stones[1 - side] == 0 {
                self.worth[usize::from(stones[side])]
            } else {
                0
            }
        };
        let mut gains = [[0; 2]; LONGEST_SPAN / 2];
        let (mut nearly_full, mut changed) = ([false; 2], false);
        for (window, gain) in gains
            .iter_mut()
            .enumerate()
            .take((span + 1).saturating_sub(length))
        {
            let stones = &mut self.counts[first + window * step][direction];
            let before = *stones;
            stones[mark.index()] = stones[mark.index()].wrapping_add_signed(by);
            for side in 0..2 {
                gain[side] = worth(*stones, side) - worth(before, side);
                self.totals[side] += i64::from(gain[side]);
                changed |= gain[side] != 0;
                nearly_full[side] |=
                    gain[side] != 0 && usize::from(stones[side]) + 1 + Line::MOST_MISSING >= length;
            }
        }
        if !changed {
            return None;
        }
        let mut running = [0; 2];
        for at in 0..span {
            for side in 0..2 {
                running[side] += gains.get(at).map_or(0, |gain| gain[side]);
                running[side] -= at.checked_sub(length).map_or(0, |ended| gains[ended][side]);
                self.prospects[first + at * step][direction][side] += running[side];
            }
        }
        Some(nearly_full)
    }
}

fn read_line(grid: &Grid, spots: &[Spot], point: Point, direction: usize, mark: Mark) -> Line {
    let (behind, ahead) = grid.rules.reach(grid.cell(point), DIRECTIONS[direction]);
    let (step, mut slots) = (grid.steps[direction], [Slot::Empty; LONGEST_SPAN]);
    let slots = &mut slots[..=behind + ahead];
    for (at, slot) in slots.iter_mut().enumerate() {
        *slot = spots[point - behind * step + at * step].slot(mark);
    }
    Line::classify(slots, behind, grid.win_length())
}
