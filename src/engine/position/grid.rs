//! The board as one array with a border, so that a step in any direction is an addition.

use crate::{
    engine::point::Point,
    game::{Cell, DIRECTIONS, Rule, Rules},
};

/// As wide as the furthest step taken without looking for the edge.
const BORDER: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub rules: Rules,
    pub stride: usize,
    /// One step along each of `DIRECTIONS`.
    pub steps: [usize; 4],
}

impl Grid {
    pub fn new(rules: Rules) -> Grid {
        let stride = usize::from(rules.size()) + BORDER;
        Grid {
            rules,
            stride,
            steps: DIRECTIONS.map(|(across, up)| (up * stride as i32 + across) as usize),
        }
    }

    pub fn len(&self) -> usize {
        (usize::from(self.rules.size()) + 2 * BORDER) * self.stride + BORDER
    }

    pub fn win_length(&self) -> usize {
        self.rules.win_length().into()
    }

    /// How far away a stone can change a line. Most rules also look just beyond a window.
    pub fn sight(&self) -> usize {
        self.win_length() - usize::from(self.rules.rule() == Rule::Freestyle)
    }

    /// How many points behind and ahead of `cell` are in sight.
    pub fn view(&self, cell: Cell, direction: usize) -> (usize, usize) {
        let sight = self.sight() as u8;
        self.rules.room(cell, DIRECTIONS[direction], sight)
    }

    pub fn point(&self, cell: Cell) -> Point {
        debug_assert!(self.rules.contains(cell), "{cell} is off the board");
        self.row_start(cell.row.into()).ahead(cell.column.into())
    }

    pub fn row_start(&self, row: usize) -> Point {
        Point::from_index((row + BORDER) * self.stride + BORDER)
    }

    pub fn cell(&self, point: Point) -> Cell {
        let index = point.index() - BORDER;
        let column = index % self.stride;
        let row = index / self.stride - BORDER;
        let cell = Cell::new(column as u8, row as u8);
        debug_assert!(self.rules.contains(cell), "{point:?} is in the border");
        cell
    }

    /// How many points behind and ahead of `point` can share a window with it.
    pub fn reach(&self, point: Point, direction: usize) -> (usize, usize) {
        self.rules.reach(self.cell(point), DIRECTIONS[direction])
    }

    pub fn offset(&self, across: isize, up: isize) -> isize {
        up * self.stride as isize + across
    }
}
