//! Lines for short win lengths, looked up by pattern.
//!
//! A pattern holds a cell's neighbours in one direction, two bits each: empty, X, O or the edge.

use std::sync::OnceLock;

use super::{
    grid::Grid,
    spot::{Ledger, Spot},
};
use crate::{
    engine::{
        line::{Line, Slot},
        point::Point,
    },
    game::Mark,
};

/// The table has 4^(2K-2) entries: two megabytes here, and sixteen times that for the next length.
pub const LONGEST_WIN: usize = 6;

const EDGE: u32 = 3;

#[derive(Clone, Copy)]
pub struct PatternTable {
    lines: &'static [[Line; 2]],
    reach: usize,
}

impl PatternTable {
    pub fn new(grid: &Grid) -> PatternTable {
        static TABLES: [OnceLock<Vec<[Line; 2]>>; LONGEST_WIN + 1] =
            [const { OnceLock::new() }; LONGEST_WIN + 1];
        let reach = grid.win_length() - 1;
        PatternTable {
            lines: TABLES[grid.win_length()].get_or_init(|| build_table(reach)),
            reach,
        }
    }

    /// For X and for O.
    #[inline(always)]
    pub fn lines(self, pattern: u32) -> [Line; 2] {
        self.lines[pattern as usize]
    }

    /// The pattern of a cell of the empty board, given `Rules::reach` there.
    pub fn first_pattern(self, (behind, ahead): (usize, usize)) -> u32 {
        let edges = (0..self.reach - behind).chain(self.reach + ahead..2 * self.reach);
        edges.map(|neighbour| EDGE << (2 * neighbour)).sum()
    }

    /// The lines at `spot` if `mark` had a stone `steps` away along `direction`.
    pub fn lines_with(self, spot: &Spot, direction: usize, steps: isize, mark: Mark) -> [Line; 2] {
        // A pattern leaves out the cell itself.
        let from_middle = if steps < 0 { steps } else { steps - 1 };
        let neighbour = self.reach.wrapping_add_signed(from_middle);
        self.lines(spot.patterns[direction] | bits(mark) << (2 * neighbour))
    }

    /// A taken point's patterns go stale, but every later stone is gone before it is empty again.
    #[inline(always)]
    pub fn place(self, grid: &Grid, spots: &mut [Spot], point: Point, ledger: &mut Ledger<'_>) {
        // Spelled out so that each direction is compiled with its own constant shifts.
        self.place_along::<0>(grid, spots, point, ledger);
        self.place_along::<1>(grid, spots, point, ledger);
        self.place_along::<2>(grid, spots, point, ledger);
        self.place_along::<3>(grid, spots, point, ledger);
    }

    #[inline(always)]
    fn place_along<const DIRECTION: usize>(
        self,
        grid: &Grid,
        spots: &mut [Spot],
        point: Point,
        ledger: &mut Ledger<'_>,
    ) {
        let step = grid.steps[DIRECTION];
        // A bare index, since the walk's last step may leave the array.
        let mut index = point.index() + self.reach * step;
        let mut stone = bits(ledger.mover);
        for visited in 1..2 * self.reach + 1 {
            let spot = &mut spots[index];
            if spot.is_empty() {
                let pattern = spot.patterns[DIRECTION] | stone;
                ledger.set_line(spot, DIRECTION, self.lines(pattern));
                spot.patterns[DIRECTION] = pattern;
            }
            let passes_stone = visited == self.reach;
            index = index.wrapping_sub(if passes_stone { 2 * step } else { step });
            stone <<= 2;
        }
    }
}

fn bits(mark: Mark) -> u32 {
    mark.index() as u32 + 1
}

/// Classifies each line once as one side sees it, then spreads that over both sides' patterns.
fn build_table(reach: usize) -> Vec<[Line; 2]> {
    let half_codes = 3_usize.pow(reach as u32);
    let by_code: Vec<Line> = (0..half_codes * half_codes)
        .map(|code| classify_code(code, reach))
        .collect();
    let halves: Vec<[usize; 2]> = (0..1 << (2 * reach))
        .map(|half| Mark::BOTH.map(|mark| half_code(half, reach, mark)))
        .collect();
    let mut table = Vec::with_capacity(halves.len().pow(2));
    for ahead in &halves {
        for behind in &halves {
            let line = |side: usize| by_code[ahead[side] * half_codes + behind[side]];
            table.push([line(0), line(1)]);
        }
    }
    table
}

/// A code is a pattern as one side sees it, in base three: empty, own or blocked.
fn classify_code(mut code: usize, reach: usize) -> Line {
    let mut slots = [Slot::Own; 2 * LONGEST_WIN - 1];
    for at in (0..=2 * reach).filter(|&at| at != reach) {
        slots[at] = [Slot::Empty, Slot::Own, Slot::Blocked][code % 3];
        code /= 3;
    }
    Line::classify(&slots[..=2 * reach], reach, reach + 1)
}

/// The code, for `mark`, of the half of a pattern that lies on one side of its cell.
fn half_code(half: u32, reach: usize, mark: Mark) -> usize {
    let mut code = 0;
    for neighbour in (0..reach).rev() {
        let digit = match half >> (2 * neighbour) & EDGE {
            0 => 0,
            found if found == bits(mark) => 1,
            _ => 2,
        };
        code = 3 * code + digit;
    }
    code
}
