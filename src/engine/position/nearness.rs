//! How near two points are, in the classes that the policy knows.

use super::grid::Grid;
use crate::engine::{point::Point, weights::NEARNESS_CLASSES};

/// The most king's moves that count as near.
const RANGE: isize = NEARNESS_CLASSES as isize / 2;

/// The class by the difference between two points. The last entry stands for all beyond it.
#[derive(Clone)]
pub struct Nearness(Vec<u8>);

impl Nearness {
    pub fn new(grid: &Grid) -> Nearness {
        let mut classes = vec![0; grid.offset(RANGE, RANGE) as usize + 2];
        for up in 0..=RANGE {
            for across in -RANGE..=RANGE {
                let difference = grid.offset(across, up);
                if difference <= 0 {
                    continue;
                }
                let distance = across.abs().max(up);
                let in_line = across == 0 || up == 0 || across.abs() == up;
                let class = if in_line { distance } else { distance + RANGE };
                classes[difference as usize] = class as u8;
            }
        }
        Nearness(classes)
    }

    /// Zero is far.
    #[inline(always)]
    pub fn class(&self, point: Point, stone: Point) -> u8 {
        let difference = point.index().abs_diff(stone.index());
        self.0[difference.min(self.0.len() - 1)]
    }
}
