//! The history heuristic: how often each side's move to a point has caused a cutoff.

use crate::{engine::point::Point, game::Mark};

/// Entries tend towards this, or its negative, and never pass it.
const LIMIT: i32 = 8192;

pub struct MoveHistory([Vec<i16>; 2]);

impl MoveHistory {
    pub fn new(point_limit: usize) -> MoveHistory {
        MoveHistory([vec![0; point_limit], vec![0; point_limit]])
    }

    /// By point.
    pub fn of(&self, mark: Mark) -> &[i16] {
        &self.0[mark.index()]
    }

    pub fn update(&mut self, mark: Mark, point: Point, bonus: i32) {
        let entry = &mut self.0[mark.index()][point];
        let gravity = i32::from(*entry) * bonus.abs() / LIMIT;
        *entry += (bonus - gravity) as i16;
    }
}
