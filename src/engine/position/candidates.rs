//! The empty cells near the stones, as a row of bits for each row of the board.

use std::ops::Range;

use super::grid::Grid;
use crate::{engine::point::Point, game::Cell};

const RADIUS: usize = 3;
/// On a board this small no cell is too far away to matter.
const LARGEST_TAKEN_WHOLE: usize = 8;

/// Two cells around a stone, and a third along its lines. Every three or four lies this near to a stone.
const NEIGHBOURHOOD: [u128; 2 * RADIUS + 1] = [
    0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001,
];

/// Rows and bits are both shifted by `RADIUS`, so that a neighbourhood always fits.
#[derive(Clone)]
pub struct Candidates {
    near: Vec<u128>,
    empty: Vec<u128>,
    rows: Range<usize>,
}

/// What one stone overwrote.
#[derive(Clone)]
pub struct Overwritten {
    cell: Cell,
    near: [u128; NEIGHBOURHOOD.len()],
    rows: Range<usize>,
}

impl Candidates {
    pub fn new(grid: &Grid) -> Candidates {
        let size = usize::from(grid.rules.size());
        let mut empty = vec![0; size + 2 * RADIUS];
        empty[RADIUS..RADIUS + size].fill(((1 << size) - 1) << RADIUS);
        if size <= LARGEST_TAKEN_WHOLE {
            return Candidates {
                near: empty.clone(),
                rows: 0..empty.len(),
                empty,
            };
        }
        let centre = size / 2 + RADIUS;
        let mut near = vec![0; empty.len()];
        near[centre] = 1 << centre;
        Candidates {
            near,
            empty,
            rows: centre..centre + 1,
        }
    }

    pub fn widen(&mut self, stone: Cell, margin: usize) {
        let around = |at: u8| {
            let centre = usize::from(at) + RADIUS;
            centre.saturating_sub(margin)..(centre + margin + 1).min(self.near.len())
        };
        let columns = around(stone.column);
        let rows = around(stone.row);
        self.rows = self.rows.start.min(rows.start)..self.rows.end.max(rows.end);
        for bits in &mut self.near[rows] {
            *bits |= (1 << columns.end) - (1 << columns.start);
        }
    }

    pub fn take(&mut self, cell: Cell) -> Overwritten {
        let column = usize::from(cell.column);
        let row = usize::from(cell.row);
        let mut overwritten = Overwritten {
            cell,
            near: Default::default(),
            rows: self.rows.clone(),
        };
        let near = &mut self.near[row..row + NEIGHBOURHOOD.len()];
        overwritten.near.copy_from_slice(near);
        for (bits, around) in near.iter_mut().zip(NEIGHBOURHOOD) {
            *bits |= around << column;
        }
        self.empty[row + RADIUS] ^= 1 << (column + RADIUS);
        self.rows = self.rows.start.min(row)..self.rows.end.max(row + NEIGHBOURHOOD.len());
        overwritten
    }

    pub fn restore(&mut self, overwritten: &Overwritten) {
        let column = usize::from(overwritten.cell.column);
        let row = usize::from(overwritten.cell.row);
        self.near[row..row + NEIGHBOURHOOD.len()].copy_from_slice(&overwritten.near);
        self.empty[row + RADIUS] ^= 1 << (column + RADIUS);
        self.rows = overwritten.rows.clone();
    }

    pub fn points(&self, grid: &Grid) -> impl Iterator<Item = Point> {
        let on_board = self.rows.start.max(RADIUS)..self.rows.end;
        on_board.flat_map(move |row| {
            let mut bits = (self.near[row] & self.empty[row]) >> RADIUS;
            let first = grid.row_start(row - RADIUS);
            std::iter::from_fn(move || {
                if bits == 0 {
                    return None;
                }
                let column = bits.trailing_zeros() as usize;
                bits &= bits - 1;
                Some(first.ahead(column))
            })
        })
    }
}
