//! The transposition table.

use std::{
    alloc::{Layout, handle_alloc_error},
    time::Duration,
};

use memmap2::MmapMut;

use super::{point::Point, score::Score};

const BYTES_A_MILLISECOND: u128 = 20 << 10;
const FEWEST_BYTES: u128 = 256 << 10;
const MOST_BYTES: u128 = 32 << 20;

// Where each field lies in a packed entry. The best move has the lowest sixteen bits.
const SCORE_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 32;
const BOUND_SHIFT: u32 = 48;
const GENERATION_SHIFT: u32 = 56;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Option<Point>,
    pub score: Score,
    pub depth: i32,
    pub bound: Bound,
}

/// Two keys, each with its packed entry. Plain integers, so that a new table is untouched zeroes,
/// whose pages the system maps only as they are used.
type Bucket = [[u64; 2]; 2];

/// A table that a search of this length just fills. A larger one would only cost cache misses.
pub fn table_bytes_for(time: Duration) -> usize {
    let bytes = time.as_millis().saturating_mul(BYTES_A_MILLISECOND);
    bytes.clamp(FEWEST_BYTES, MOST_BYTES) as usize
}

pub struct TranspositionTable {
    /// Straight from the system, which gets it back when the table goes. The allocator would keep it.
    memory: MmapMut,
    generation: u8,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> TranspositionTable {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        let memory = MmapMut::map_anon(buckets * size_of::<Bucket>())
            .unwrap_or_else(|_| handle_alloc_error(Layout::new::<Bucket>()));
        TranspositionTable {
            memory,
            generation: 0,
        }
    }

    /// Lets the next search overwrite what earlier ones stored.
    pub fn age(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    pub fn probe(&self, key: u64) -> Option<Entry> {
        let buckets: &[Bucket] = bytemuck::cast_slice(&self.memory);
        let bucket = &buckets[self.index(key)];
        let [_, packed] = bucket.iter().find(|[stored, _]| *stored == key)?;
        Some(unpack(*packed))
    }

    /// Replaces the entry of the same position, or else the older or shallower of two.
    pub fn store(&mut self, key: u64, mut entry: Entry) {
        let generation = self.generation;
        let index = self.index(key);
        let buckets: &mut [Bucket] = bytemuck::cast_slice_mut(&mut self.memory);
        let bucket = &mut buckets[index];
        let worth = |[_, packed]: [u64; 2]| {
            let is_current = (packed >> GENERATION_SHIFT) as u8 == generation;
            (is_current, unpack(packed).depth)
        };
        let at = match bucket.iter().position(|[stored, _]| *stored == key) {
            Some(same) => {
                let [_, packed] = bucket[same];
                entry.best = entry.best.or(unpack(packed).best);
                same
            }
            None => usize::from(worth(bucket[1]) < worth(bucket[0])),
        };
        let packed = pack(entry, generation);
        debug_assert_eq!(unpack(packed), entry, "a field does not fit its bits");
        bucket[at] = [key, packed];
    }

    fn index(&self, key: u64) -> usize {
        let buckets = self.memory.len() / size_of::<Bucket>();
        ((u128::from(key) * buckets as u128) >> 64) as usize
    }
}

fn pack(entry: Entry, generation: u8) -> u64 {
    u64::from(entry.best.unwrap_or(Point::NOWHERE).to_bits())
        | u64::from(entry.score as u16) << SCORE_SHIFT
        | u64::from(entry.depth as u16) << DEPTH_SHIFT
        | (entry.bound as u64) << BOUND_SHIFT
        | u64::from(generation) << GENERATION_SHIFT
}

fn unpack(packed: u64) -> Entry {
    let best = Point::from_bits(packed as u16);
    Entry {
        best: (best != Point::NOWHERE).then_some(best),
        score: ((packed >> SCORE_SHIFT) as i16).into(),
        depth: ((packed >> DEPTH_SHIFT) as i16).into(),
        bound: match packed >> BOUND_SHIFT & 3 {
            0 => Bound::Upper,
            1 => Bound::Lower,
            _ => Bound::Exact,
        },
    }
}
