//! Lines for any win length, from the stones counted in every window: a run of that many cells.

use super::{
    grid::Grid,
    spot::{Ledger, Spot},
};
use crate::{
    engine::{
        line::{Aim, Line, Slot},
        point::Point,
    },
    game::{DIRECTIONS, Mark, Rule, Rules},
};

const LONGEST_SPAN: usize = 2 * Rules::LARGEST.size() as usize;
/// The bonus of a full window, and the share of it that is left for each stone missing.
const FULL_BONUS: f32 = 6000.0;
const BONUS_DECAY: f32 = 0.33;

/// The points that share a window with one point, along one direction.
#[derive(Clone, Copy)]
struct Span {
    first: Point,
    direction: usize,
    step: usize,
    /// Where the point itself lies in the span.
    centre: usize,
    length: usize,
}

impl Span {
    fn around(grid: &Grid, point: Point, direction: usize) -> Span {
        Span::new(grid, point, direction, grid.reach(point, direction))
    }

    /// With the points just beyond those windows too, if the rule looks at them.
    fn in_sight(grid: &Grid, point: Point, direction: usize) -> Span {
        let view = grid.view(grid.cell(point), direction);
        Span::new(grid, point, direction, view)
    }

    fn new(grid: &Grid, point: Point, direction: usize, (behind, ahead): (usize, usize)) -> Span {
        let step = grid.steps[direction];
        Span {
            first: point.behind(behind * step),
            direction,
            step,
            centre: behind,
            length: behind + ahead + 1,
        }
    }

    fn point(self, at: usize) -> Point {
        self.first.ahead(at * self.step)
    }
}

#[derive(Clone)]
pub struct WindowCounts {
    /// Each side's stones in the window that starts at a point, by direction.
    counts: Vec<[[u8; 2]; 4]>,
    /// What the windows through a point are worth to each side, by direction. Zero only if all are blocked.
    prospects: Vec<[[i32; 2]; 4]>,
    /// The worth of all windows to each side.
    totals: [i64; 2],
    /// The worth of a window by its number of stones.
    worth: Vec<i32>,
}

impl WindowCounts {
    pub fn new(grid: &Grid) -> WindowCounts {
        let length = grid.win_length();
        let worth = (0..=length as i32)
            .map(|stones| window_worth(stones, length as i32))
            .collect();
        let mut prospects = vec![[[0; 2]; 4]; grid.len()];
        for cell in grid.rules.cells() {
            prospects[grid.point(cell)] = DIRECTIONS.map(|direction| {
                let (behind, ahead) = grid.rules.reach(cell, direction);
                [(behind + ahead + 2).saturating_sub(length) as i32; 2]
            });
        }
        WindowCounts {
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
                Aim::freestyle(length),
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
        // Under such a rule a stone also spoils the windows beside it, whose counts it does not change.
        let spoils_neighbours = grid.rules.rule() != Rule::Freestyle;
        for direction in 0..DIRECTIONS.len() {
            let windows = Span::around(grid, point, direction);
            let nearly_full = match self.count(grid, windows, ledger.mover, 1) {
                Some(nearly_full) => nearly_full,
                None if spoils_neighbours => [false; 2],
                None => continue,
            };
            let span = Span::in_sight(grid, point, direction);
            for at in 0..span.length {
                let neighbour = span.point(at);
                if !spots[neighbour].is_empty() {
                    continue;
                }
                let before = spots[neighbour].lines.map(|lines| lines.get(direction));
                let lines = Mark::BOTH.map(|side| {
                    let may_be_spoiled = spoils_neighbours && before[side.index()] > Line::Faint;
                    match self.prospects[neighbour][direction][side.index()] {
                        0 => Line::Dead,
                        _ if nearly_full[side.index()] || may_be_spoiled => {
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
        for direction in 0..DIRECTIONS.len() {
            self.count(grid, Span::around(grid, point, direction), mark, -1);
        }
    }

    /// Counts a stone into or out of the windows that fit in `span`. Says for each side whether one
    /// of them is full enough to shape its lines, or `None` if no worth changed.
    fn count(&mut self, grid: &Grid, span: Span, mark: Mark, by: i8) -> Option<[bool; 2]> {
        let length = grid.win_length();
        let windows = (span.length + 1).saturating_sub(length);
        let worth = |stones: [u8; 2], side: usize| {
            if stones[1 - side] == 0 {
                self.worth[usize::from(stones[side])]
            } else {
                0
            }
        };
        let mut gains = [[0; 2]; LONGEST_SPAN / 2];
        let mut nearly_full = [false; 2];
        let mut changed = false;
        for (window, gain) in gains.iter_mut().enumerate().take(windows) {
            let stones = &mut self.counts[span.point(window)][span.direction];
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
        // A point gains what the windows through it gained.
        let mut running = [0; 2];
        for at in 0..span.length {
            for side in 0..2 {
                running[side] += gains.get(at).map_or(0, |gain| gain[side]);
                running[side] -= at.checked_sub(length).map_or(0, |ended| gains[ended][side]);
                self.prospects[span.point(at)][span.direction][side] += running[side];
            }
        }
        Some(nearly_full)
    }
}

/// Stones together count for more than stones apart, and steeply so near a full line.
fn window_worth(stones: i32, win_length: i32) -> i32 {
    if stones == 0 {
        return 1;
    }
    let bonus = FULL_BONUS * BONUS_DECAY.powi(win_length - stones);
    1 + stones * stones + bonus as i32
}

fn read_line(grid: &Grid, spots: &[Spot], point: Point, direction: usize, mark: Mark) -> Line {
    let span = Span::in_sight(grid, point, direction);
    let mut slots = [Slot::Empty; LONGEST_SPAN];
    let slots = &mut slots[..span.length];
    for (at, slot) in slots.iter_mut().enumerate() {
        *slot = spots[span.point(at)].slot(mark);
    }
    Line::classify(slots, span.centre, Aim::of(grid.rules, mark))
}
