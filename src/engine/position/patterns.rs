//! The path for short win lengths: each cell keeps its neighbours as bits, and a table names the line.

use std::sync::OnceLock;

use super::{
    LineUpdate, Spot,
    grid::{Grid, Point},
};
use crate::{
    engine::line::{Line, Slot},
    game::{Cell, DIRECTIONS, Mark},
};

/// The table has 4^(2K-2) entries: two megabytes here, and sixteen times that for the next length.
pub const LONGEST_WIN: usize = 6;

const EDGE: u32 = 3;

#[derive(Clone)]
pub struct Patterns {
    /// For each point and direction, two bits a neighbour: empty, X, O or the edge.
    keys: Vec<[u32; 4]>,
    lines: &'static [[Line; 2]],
    reach: usize,
}

impl Patterns {
    pub fn new(grid: &Grid) -> Patterns {
        static TABLES: [OnceLock<Vec<[Line; 2]>>; LONGEST_WIN + 1] =
            [const { OnceLock::new() }; LONGEST_WIN + 1];
        let reach = grid.win_length() - 1;
        let mut keys = vec![[0; 4]; grid.len()];
        for cell in grid.rules.cells() {
            keys[grid.point(cell)] = DIRECTIONS.map(|direction| {
                let (behind, ahead) = grid.rules.reach(cell, direction);
                let edges = (0..reach - behind).chain(reach + ahead..2 * reach);
                edges.map(|slot| EDGE << (2 * slot)).sum()
            });
        }
        Patterns { keys, lines: TABLES[grid.win_length()].get_or_init(|| build_table(reach)), reach }
    }

    pub fn lines_at(&self, grid: &Grid, cell: Cell, direction: usize) -> [Line; 2] {
        self.lines[self.keys[grid.point(cell)][direction] as usize]
    }

    /// The lines at `point` if `mark` had a stone `steps` away along `direction`.
    pub fn lines_with(&self, point: Point, direction: usize, steps: isize, mark: Mark) -> [Line; 2] {
        let slot = self.reach.wrapping_add_signed(if steps < 0 { steps } else { steps - 1 });
        self.lines[(self.keys[point][direction] | bits(mark) << (2 * slot)) as usize]
    }

    /// Fills the start of `updates` with the lines that the stone changed, and says how many.
    pub fn place(
        &mut self,
        grid: &Grid,
        spots: &[Spot],
        point: Point,
        mark: Mark,
        updates: &mut [LineUpdate],
    ) -> usize {
        let (table, mut count) = (self.lines, 0);
        self.toggle(grid, point, mark, |neighbour, direction, key| {
            let (lines, spot) = (table[key as usize], &spots[neighbour]);
            // Written always and kept by the count: this branch could not be predicted.
            updates[count] = LineUpdate { point: neighbour as u16, direction: direction as u8, lines };
            let changed =
                (spot.lines[0].get(direction) != lines[0]) | (spot.lines[1].get(direction) != lines[1]);
            count += usize::from(changed & spot.is_empty());
        });
        count
    }

    pub fn remove(&mut self, grid: &Grid, point: Point, mark: Mark) {
        self.toggle(grid, point, mark, |_, _, _| ());
    }

    #[inline(always)]
    fn toggle(&mut self, grid: &Grid, point: Point, mark: Mark, mut visit: impl FnMut(Point, usize, u32)) {
        for (direction, step) in grid.steps.into_iter().enumerate() {
            for distance in 1..=self.reach {
                let behind = (point - distance * step, self.reach + distance - 1);
                let ahead = (point + distance * step, self.reach - distance);
                for (neighbour, slot) in [behind, ahead] {
                    let key = &mut self.keys[neighbour][direction];
                    *key ^= bits(mark) << (2 * slot);
                    visit(neighbour, direction, *key);
                }
            }
        }
    }
}

fn bits(mark: Mark) -> u32 {
    mark.index() as u32 + 1
}

/// Classifies each line once as one side sees it, in base three, then spreads that over both sides' keys.
fn build_table(reach: usize) -> Vec<[Line; 2]> {
    let halves = 3_usize.pow(reach as u32);
    let one_sided: Vec<Line> = (0..halves * halves)
        .map(|mut code| {
            let mut slots = [Slot::Own; 2 * LONGEST_WIN - 1];
            for at in (0..=2 * reach).filter(|&at| at != reach) {
                slots[at] = [Slot::Empty, Slot::Own, Slot::Blocked][code % 3];
                code /= 3;
            }
            Line::classify(&slots[..=2 * reach], reach, reach + 1)
        })
        .collect();
    let in_base_three = |half: u32, mark: Mark| {
        (0..reach).rev().fold(0, |code, slot| match half >> (2 * slot) & EDGE {
            0 => code * 3,
            found if found == bits(mark) => code * 3 + 1,
            _ => code * 3 + 2,
        })
    };
    let codes: Vec<[usize; 2]> =
        (0..1 << (2 * reach)).map(|half| Mark::BOTH.map(|mark| in_base_three(half, mark))).collect();
    let mut table = Vec::with_capacity(codes.len().pow(2));
    for ahead in &codes {
        table.extend(
            codes.iter().map(|behind| [0, 1].map(|side| one_sided[ahead[side] * halves + behind[side]])),
        );
    }
    table
}
