//! The last few live cells as bits, for a search to the end.

use std::cmp::Reverse;

use crate::{
    engine::{point::Point, position::Position},
    game::{Cell, DIRECTIONS, Mark, Rule},
};

const MOST_LIVE_POINTS: usize = u64::BITS as usize;

// In move ordering a window's weight halves with each gap, down to this many gaps.
const MOST_WEIGHED_GAPS: u32 = 10;
const ATTACKER_WEIGHT: u32 = 3;
const DEFENDER_WEIGHT: u32 = 1;

pub struct Endgame {
    /// In order. Each has the bit of its place here.
    points: Vec<Point>,
    /// For each side, the empty cells of every window that it could still fill.
    windows: [Vec<u64>; 2],
    taken: [u64; 2],
    rule: Rule,
}

impl Endgame {
    /// `None` if more cells are live than fit in a word.
    pub fn of(position: &Position) -> Option<Endgame> {
        let points: Vec<Point> = position
            .empty_points()
            .filter(|&point| position.is_live(point))
            .take(MOST_LIVE_POINTS + 1)
            .collect();
        if points.len() > MOST_LIVE_POINTS {
            return None;
        }
        let windows = Mark::BOTH.map(|mark| open_windows(position, &points, mark));
        Some(Endgame {
            points,
            windows,
            taken: [0; 2],
            rule: position.rules().rule(),
        })
    }

    /// Puts `mark`'s stone on `point`, or takes it off again.
    pub fn toggle(&mut self, point: Point, mark: Mark) {
        if let Ok(bit) = self.points.binary_search(&point) {
            self.taken[mark.index()] ^= 1 << bit;
        }
    }

    /// The Erdős–Selfridge criterion: if the attacker's windows, each worth a half for every stone it
    /// lacks, add up to less than one on the defender's turn, blocking alone holds them all.
    pub fn is_hopeless(&self, attacker: Mark, turn: Mark) -> bool {
        // A side with fouls may not be allowed the block that it needs.
        if self.rule.has_fouls(!attacker) {
            return false;
        }
        const FRACTION_BITS: u32 = 40;
        const ONE: u64 = 1 << FRACTION_BITS;
        let worth = |gaps: u64| ONE >> gaps.count_ones().min(FRACTION_BITS);
        let potential: u64 = self.gaps(attacker).map(worth).sum();
        let needed = if turn == attacker { ONE / 2 } else { ONE };
        potential < needed
    }

    /// Every live cell, those on the fullest windows first.
    pub fn moves(&self, attacker: Mark) -> Vec<Point> {
        let mut weights = [0_u32; MOST_LIVE_POINTS];
        for (mark, scale) in [(attacker, ATTACKER_WEIGHT), (!attacker, DEFENDER_WEIGHT)] {
            for mut gaps in self.gaps(mark) {
                let weight = scale << MOST_WEIGHED_GAPS.saturating_sub(gaps.count_ones());
                while gaps != 0 {
                    weights[gaps.trailing_zeros() as usize] += weight;
                    gaps &= gaps - 1;
                }
            }
        }
        let taken = self.taken[0] | self.taken[1];
        let is_live = |&bit: &usize| match self.rule {
            Rule::Freestyle => weights[bit] > 0,
            _ => taken >> bit & 1 == 0,
        };
        let mut bits: Vec<usize> = (0..self.points.len()).filter(is_live).collect();
        bits.sort_unstable_by_key(|&bit| (Reverse(weights[bit]), bit));
        bits.into_iter().map(|bit| self.points[bit]).collect()
    }

    fn gaps(&self, mark: Mark) -> impl Iterator<Item = u64> {
        let own = self.taken[mark.index()];
        let other = self.taken[(!mark).index()];
        self.windows[mark.index()]
            .iter()
            .filter(move |&window| window & other == 0)
            .map(move |window| window & !own)
    }
}

/// The empty cells of every window that `mark` could still fill, as bits of `live`.
fn open_windows(position: &Position, live: &[Point], mark: Mark) -> Vec<u64> {
    let rules = position.rules();
    let length = i32::from(rules.win_length());
    let gaps_of = |cell: Cell, direction: (i32, i32), start: i32| {
        let mut gaps = 0_u64;
        for steps in start..start + length {
            let point = position.point(rules.step(cell, direction, steps)?);
            if let Ok(bit) = live.binary_search(&point) {
                gaps |= 1 << bit;
            } else if position.stone(point) != Some(mark) {
                return None;
            }
        }
        Some(gaps)
    };
    let mut windows = Vec::new();
    for &point in live {
        let cell = position.cell(point);
        for direction in DIRECTIONS {
            let (behind, ahead) = rules.reach(cell, direction);
            for start in -(behind as i32)..=ahead as i32 + 1 - length {
                windows.extend(gaps_of(cell, direction, start));
            }
        }
    }
    windows.sort_unstable();
    windows.dedup();
    windows
}
