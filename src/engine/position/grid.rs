//! The board as one array with a border, so that a step in any direction is an addition.

use crate::game::{Cell, DIRECTIONS, Rules};

/// A cell's place in the array.
pub type Point = usize;

/// As wide as the furthest step taken without looking for the edge.
const BORDER: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub rules: Rules,
    stride: usize,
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

    pub fn point(&self, cell: Cell) -> Point {
        (usize::from(cell.row) + BORDER) * self.stride + usize::from(cell.column) + BORDER
    }

    pub fn cell(&self, point: Point) -> Cell {
        let point = point - BORDER;
        Cell::new(
            (point % self.stride) as u8,
            (point / self.stride - BORDER) as u8,
        )
    }

    pub fn offset(&self, across: isize, up: isize) -> isize {
        up * self.stride as isize + across
    }
}
