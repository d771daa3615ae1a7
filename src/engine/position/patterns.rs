//! The path for short win lengths: each cell keeps its neighbours as bits, and a table names the line.

use std::sync::OnceLock;

use super::{
    grid::{Grid, Point},
    spot::{Ledger, Spot},
};
use crate::{
    engine::line::{Line, Slot},
    game::Mark,
};

/// The table has 4^(2K-2) entries: two megabytes here, and sixteen times that for the next length.
pub const LONGEST_WIN: usize = 6;

const EDGE: u32 = 3;

#[derive(Clone, Copy)]
pub struct Patterns {
    lines: &'static [[Line; 2]],
    reach: usize,
}

impl Patterns {
    pub fn new(grid: &Grid) -> Patterns {
        static TABLES: [OnceLock<Vec<[Line; 2]>>; LONGEST_WIN + 1] =
            [const { OnceLock::new() }; LONGEST_WIN + 1];
        let reach = grid.win_length() - 1;
        Patterns {
            lines: TABLES[grid.win_length()].get_or_init(|| build_table(reach)),
            reach,
        }
    }

    /// The key and the line of a cell of the empty board, given `Rules::reach` there.
    pub fn first_line(self, (behind, ahead): (usize, usize)) -> (u32, Line) {
        let edges = (0..self.reach - behind).chain(self.reach + ahead..2 * self.reach);
        let key = edges.map(|slot| EDGE << (2 * slot)).sum();
        (key, self.lines[key as usize][0])
    }

    /// The lines at `spot` if `mark` had a stone `steps` away along `direction`.
    pub fn lines_with(self, spot: &Spot, direction: usize, steps: isize, mark: Mark) -> [Line; 2] {
        let slot = self
            .reach
            .wrapping_add_signed(if steps < 0 { steps } else { steps - 1 });
        self.lines[(spot.keys[direction] | bits(mark) << (2 * slot)) as usize]
    }

    /// A taken point's keys go stale, but every later stone is gone before it is empty again.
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
        let (mut neighbour, mut stone) = (point + self.reach * step, bits(ledger.mover));
        for slot in 1..2 * self.reach + 1 {
            let spot = &mut spots[neighbour];
            if spot.is_empty() {
                let key = spot.keys[DIRECTION] | stone;
                ledger.set_line(spot, DIRECTION, self.lines[key as usize]);
                spot.keys[DIRECTION] = key;
            }
            neighbour = neighbour.wrapping_sub(if slot == self.reach { 2 * step } else { step });
            stone <<= 2;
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
        (0..reach)
            .rev()
            .fold(0, |code, slot| match half >> (2 * slot) & EDGE {
                0 => code * 3,
                found if found == bits(mark) => code * 3 + 1,
                _ => code * 3 + 2,
            })
    };
    let codes: Vec<[usize; 2]> = (0..1 << (2 * reach))
        .map(|half| Mark::BOTH.map(|mark| in_base_three(half, mark)))
        .collect();
    let mut table = Vec::with_capacity(codes.len().pow(2));
    for ahead in &codes {
        table.extend(
            codes
                .iter()
                .map(|behind| [0, 1].map(|side| one_sided[ahead[side] * halves + behind[side]])),
        );
    }
    table
}
