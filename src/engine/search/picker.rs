//! Hands out a node's moves, the most promising first.

use crate::engine::{point::Point, position::Position};

/// Most nodes are done after a few moves, so the rest are sorted only if they are reached.
const PICKS_BEFORE_SORTING: usize = 8;

#[derive(Default)]
pub struct Picker {
    /// A rank in the high half and a point in the low half.
    ranked: Vec<i32>,
    defences: Vec<Point>,
    picks: usize,
}

impl Picker {
    /// Ranks the moves worth a look. Returns whether a threat narrowed them to defences.
    pub fn fill(&mut self, position: &Position, history: &[i16]) -> bool {
        let promise = position.policy();
        let rank = |point: Point| {
            (promise(point) + i32::from(history[point]) / 128) << 16 | i32::from(point.to_bits())
        };
        self.picks = 0;
        self.ranked.clear();
        let defending = position.defences(&mut self.defences);
        if defending {
            self.ranked.extend(self.defences.iter().copied().map(rank));
        } else {
            position
                .candidates()
                .for_each(|point| self.ranked.push(rank(point)));
        }
        defending
    }

    /// The next move and its rank.
    pub fn next(&mut self) -> Option<(Point, i32)> {
        self.picks += 1;
        let best = if self.picks < PICKS_BEFORE_SORTING {
            let best = self.ranked.iter().copied().max()?;
            let at = self.ranked.iter().position(|&ranked| ranked == best)?;
            self.ranked.swap_remove(at)
        } else {
            if self.picks == PICKS_BEFORE_SORTING {
                self.ranked.sort_unstable();
            }
            self.ranked.pop()?
        };
        Some((Point::from_bits(best as u16), best >> 16))
    }
}
