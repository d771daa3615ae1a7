//! What is kept for each point, and the bookkeeping when that changes.

use crate::{
    engine::{
        line::{Line, Slot},
        point::Point,
        shape::{Lines, Shape, ShapeTable, Threat},
    },
    game::Mark,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Nobody,
    Stone(Mark),
    Edge,
}

/// Aligned so that it is copied as two whole vectors. Overlapping ones stall the processor.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub struct Spot {
    /// For each direction, where there is a pattern table.
    pub patterns: [u32; 4],
    pub lines: [Lines; 2],
    pub shapes: [Shape; 2],
    pub point: Point,
    pub content: Content,
    /// A bit for each side: whether the point is in its list of fours.
    pub listed: u8,
}

impl Spot {
    /// A stone or the edge, where no line can be made.
    pub fn inert(content: Content) -> Spot {
        Spot {
            patterns: [0; 4],
            lines: Default::default(),
            shapes: Default::default(),
            point: Point::NOWHERE,
            content,
            listed: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.content == Content::Nobody
    }

    pub fn slot(&self, mark: Mark) -> Slot {
        match self.content {
            Content::Nobody => Slot::Empty,
            Content::Stone(owner) if owner == mark => Slot::Own,
            Content::Stone(_) => Slot::Other,
            Content::Edge => Slot::Edge,
        }
    }
}

/// An entry of the journal.
#[derive(Clone, Copy)]
pub struct Change {
    pub before: Spot,
    pub after: [Shape; 2],
}

/// How many empty cells offer one side each threat, in sixteen bits each so that the whole stays in
/// registers. The threats between `Dead` and `DoubleThree` are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreatCounts(u128);

impl ThreatCounts {
    const UNITS: [u128; 16] = {
        let mut units = [0; 16];
        units[Threat::Dead as usize] = 1;
        let mut threat = Threat::DoubleThree as usize;
        while threat < Threat::COUNT {
            units[threat] = 1 << (16 * (threat + 1 - Threat::DoubleThree as usize));
            threat += 1;
        }
        units
    };

    #[inline(always)]
    pub fn get(self, threat: Threat) -> usize {
        debug_assert!(threat == Threat::Dead || threat >= Threat::DoubleThree);
        usize::from((self.0 >> Self::UNITS[threat as usize].trailing_zeros()) as u16)
    }

    #[inline(always)]
    pub fn add(&mut self, threat: Threat) {
        self.0 += Self::UNITS[threat as usize];
    }

    #[inline(always)]
    pub fn remove(&mut self, threat: Threat) {
        self.0 -= Self::UNITS[threat as usize];
    }
}

/// Records the changes that one stone makes to the empty points on its lines.
pub struct Ledger<'a> {
    pub mover: Mark,
    pub shape_tables: [&'static ShapeTable; 2],
    pub threats: [ThreatCounts; 2],
    pub journal: &'a mut Vec<Change>,
    /// The mover's list of fours. The other side's threats can only shrink.
    pub fours: &'a mut Vec<Point>,
}

impl Ledger<'_> {
    #[inline(always)]
    pub fn set_line(&mut self, spot: &mut Spot, direction: usize, [for_x, for_o]: [Line; 2]) {
        debug_assert!(spot.is_empty());
        let lines = [
            spot.lines[0].with(direction, for_x),
            spot.lines[1].with(direction, for_o),
        ];
        let after = [
            self.shape_tables[0].get(lines[0]),
            self.shape_tables[1].get(lines[1]),
        ];
        self.journal.push(Change {
            before: *spot,
            after,
        });
        for (side, counts) in self.threats.iter_mut().enumerate() {
            counts.remove(spot.shapes[side].threat());
            counts.add(after[side].threat());
        }
        spot.lines = lines;
        spot.shapes = after;
        // A match rather than an index, which would force `after` out of registers.
        let own = match self.mover {
            Mark::X => after[0],
            Mark::O => after[1],
        };
        let bit = 1 << self.mover.index();
        if own.threat() >= Threat::Four && spot.listed & bit == 0 {
            spot.listed |= bit;
            self.fours.push(spot.point);
        }
    }
}
