//! The network's input for an empty cell.

use crate::engine::{line::Slot, shape::Shape};

/// How many ways a side can see one half of a line: some cells, each empty or its own, and then a
/// block or the end of its reach.
pub fn half_views(win_length: u8) -> usize {
    (1 << win_length) - 1
}

/// What a cell sees. Each pair is for X and O, or for any two sides taken in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// For each direction: the half view behind times `half_views`, plus the half view ahead.
    pub views: [[u16; 2]; 4],
    pub shapes: [Shape; 2],
}

// Where each field lies in an entry of a `ViewTable`. X's view has the lowest bits.
const O_SHIFT: u32 = 12;
const STONES_SHIFT: u32 = 24;
const VIEW_MASK: u32 = (1 << O_SHIFT) - 1;

/// Turns patterns into views. The entries of a pattern's two halves add up to that of the whole.
pub struct ViewTable {
    behind: Vec<u32>,
    ahead: Vec<u32>,
    half_bits: u32,
}

impl ViewTable {
    /// `halves` lists, for those behind and those ahead, every half pattern as X and O see it.
    pub fn new(win_length: u8, halves: [Vec<[Vec<Slot>; 2]>; 2]) -> ViewTable {
        let reach = usize::from(win_length) - 1;
        let entry = |sides: &[Vec<Slot>; 2], scale: u32| {
            let [for_x, for_o] = sides.each_ref().map(|slots| half_view(slots, reach));
            let sees_a_stone = sides[0]
                .iter()
                .take(reach)
                .any(|slot| matches!(slot, Slot::Own | Slot::Other));
            (scale * for_x) | (scale * for_o) << O_SHIFT | u32::from(sees_a_stone) << STONES_SHIFT
        };
        let [behind, ahead] = halves;
        let scale = half_views(win_length) as u32;
        ViewTable {
            half_bits: behind.len().ilog2(),
            behind: behind.iter().map(|sides| entry(sides, scale)).collect(),
            ahead: ahead.iter().map(|sides| entry(sides, 1)).collect(),
        }
    }

    /// `None` if no stone is in reach. Such a cell is "silent": it adds nothing, so the board's size
    /// does not affect the value.
    #[inline(always)]
    pub fn outlook(&self, patterns: &[u32; 4], shapes: [Shape; 2]) -> Option<Outlook> {
        let mut views = [[0; 2]; 4];
        let mut stones = 0;
        for (view, &pattern) in views.iter_mut().zip(patterns) {
            let behind = pattern as usize & (self.behind.len() - 1);
            let ahead = (pattern >> self.half_bits) as usize;
            let entry = self.behind[behind] + self.ahead[ahead];
            *view = [
                (entry & VIEW_MASK) as u16,
                (entry >> O_SHIFT & VIEW_MASK) as u16,
            ];
            stones |= entry >> STONES_SHIFT;
        }
        (stones > 0).then_some(Outlook { views, shapes })
    }
}

/// The free slots as binary digits behind a leading one, counted from zero.
fn half_view(slots: &[Slot], reach: usize) -> u32 {
    let free = slots.iter().take(reach).take_while(|it| !it.is_blocked());
    free.fold(1, |digits, &slot| 2 * digits + u32::from(slot == Slot::Own)) - 1
}
