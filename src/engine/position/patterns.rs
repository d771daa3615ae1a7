//! Lines for short win lengths, looked up by pattern.
//!
//! A pattern holds a cell's neighbours in one direction, two bits each: empty, X, O or the edge.

use std::{collections::HashMap, sync::OnceLock};

use strum::VariantArray;

use super::{
    grid::Grid,
    spot::{Ledger, Spot},
};
use crate::{
    engine::{
        line::{Aim, Line, Slot},
        network::ViewTable,
        point::Point,
    },
    game::{Mark, Rule, Rules},
};

/// A table that sees this far takes two megabytes, and one that saw further sixteen times that.
pub const LONGEST_SIGHT: usize = 5;

const EDGE: u32 = 3;

#[derive(Clone, Copy)]
pub struct PatternTable {
    lines: &'static [[Line; 2]],
    reach: usize,
}

impl PatternTable {
    pub fn new(grid: &Grid) -> PatternTable {
        type BySight = [OnceLock<Vec<[Line; 2]>>; LONGEST_SIGHT + 1];
        static TABLES: [BySight; Rule::VARIANTS.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        let reach = grid.sight();
        let table = &TABLES[grid.rules.rule() as usize][reach];
        PatternTable {
            lines: table.get_or_init(|| build_table(grid.rules, reach)),
            reach,
        }
    }

    /// For a network that was trained for `win_length`.
    pub fn views(self, win_length: u8) -> &'static ViewTable {
        type ByLength = [OnceLock<ViewTable>; LONGEST_SIGHT + 2];
        static TABLES: [ByLength; LONGEST_SIGHT + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        let reach = self.reach;
        let halves = 0..1 << (2 * reach);
        let behind = |half| Mark::BOTH.map(|mark| view(half, (0..reach).rev(), mark));
        let ahead = |half| Mark::BOTH.map(|mark| view(half, 0..reach, mark));
        TABLES[reach][usize::from(win_length)].get_or_init(|| {
            let behind = halves.clone().map(behind).collect();
            ViewTable::new(win_length, [behind, halves.map(ahead).collect()])
        })
    }

    /// For X and for O.
    #[inline(always)]
    pub fn lines(self, pattern: u32) -> [Line; 2] {
        self.lines[pattern as usize]
    }

    /// The pattern of a cell of the empty board, given `Grid::view` there.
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

fn build_table(rules: Rules, reach: usize) -> Vec<[Line; 2]> {
    let [for_x, for_o] = Mark::BOTH.map(|mark| SideTable::new(rules, reach, mark));
    let halves = 0..1 << (2 * reach);
    let mut table = Vec::with_capacity(halves.len().pow(2));
    for ahead in halves.clone() {
        for behind in halves.clone() {
            table.push([for_x.get(behind, ahead), for_o.get(behind, ahead)]);
        }
    }
    table
}

/// One side's lines. Nothing behind a block matters, so few halves of a pattern really differ.
struct SideTable {
    /// For each half behind the cell and each half ahead of it, the number of its view.
    views: [Vec<usize>; 2],
    /// By the view behind, then the view ahead.
    lines: Vec<Vec<Line>>,
}

impl SideTable {
    fn new(rules: Rules, reach: usize, mark: Mark) -> SideTable {
        let mut numbers: HashMap<Vec<Slot>, usize> = HashMap::new();
        let mut distinct = Vec::new();
        let mut number_of = |view: Vec<Slot>| {
            *numbers.entry(view).or_insert_with_key(|view| {
                distinct.push(view.clone());
                distinct.len() - 1
            })
        };
        let halves = 0..1 << (2 * reach);
        let behind = halves
            .clone()
            .map(|half| view(half, (0..reach).rev(), mark));
        let behind = behind.map(&mut number_of).collect();
        let ahead = halves.map(|half| view(half, 0..reach, mark));
        let ahead = ahead.map(&mut number_of).collect();

        let classify = |behind: &[Slot], ahead: &[Slot]| {
            let mut slots: Vec<Slot> = behind.iter().rev().copied().collect();
            slots.push(Slot::Own);
            slots.extend(ahead);
            Line::classify(&slots, behind.len(), Aim::of(rules, mark))
        };
        let row = |behind: &Vec<Slot>| distinct.iter().map(|it| classify(behind, it)).collect();
        SideTable {
            views: [behind, ahead],
            lines: distinct.iter().map(row).collect(),
        }
    }

    fn get(&self, behind: usize, ahead: usize) -> Line {
        self.lines[self.views[0][behind]][self.views[1][ahead]]
    }
}

/// The `neighbours` of half a pattern as `mark` sees them, nearest first, up to the first block.
fn view(half: u32, neighbours: impl Iterator<Item = usize>, mark: Mark) -> Vec<Slot> {
    let mut slots = Vec::new();
    for neighbour in neighbours {
        let slot = match half >> (2 * neighbour) & EDGE {
            0 => Slot::Empty,
            EDGE => Slot::Edge,
            found if found == bits(mark) => Slot::Own,
            _ => Slot::Other,
        };
        slots.push(slot);
        if slot.is_blocked() {
            break;
        }
    }
    slots
}
