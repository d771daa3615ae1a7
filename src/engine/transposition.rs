//! The transposition table.

use std::{
    alloc::{Layout, handle_alloc_error},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use memmap2::MmapMut;
use zerocopy::FromBytes;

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

/// Two entries, each after its key. The key is stored XORed with the entry, so that one torn between
/// two threads matches no position. A new table is untouched zeroes, mapped only as they are used.
type Bucket = [[AtomicU64; 2]; 2];

/// A table that a search of this length just fills. A larger one would only cost cache misses.
pub fn table_bytes_for(time: Duration) -> usize {
    let bytes = time.as_millis().saturating_mul(BYTES_A_MILLISECOND);
    bytes.clamp(FEWEST_BYTES, MOST_BYTES) as usize
}

/// Keeps a table's entries from one search to the next.
pub struct TableMemory {
    /// An anonymous mapping goes back to the system when the table is dropped. The allocator would keep
    /// the memory.
    memory: MmapMut,
    generation: u8,
}

impl TableMemory {
    pub fn new(bytes: usize) -> TableMemory {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        let memory = MmapMut::map_anon(buckets * size_of::<Bucket>())
            .unwrap_or_else(|_| handle_alloc_error(Layout::new::<Bucket>()));
        TableMemory {
            memory,
            generation: 0,
        }
    }

    /// Lets the next search overwrite what earlier ones stored.
    pub fn age(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    pub fn table(&mut self) -> TranspositionTable<'_> {
        TranspositionTable {
            // It cannot fail: a mapping starts on a page, and this one holds whole buckets.
            buckets: <[Bucket]>::mut_from_bytes(&mut self.memory).unwrap_or_default(),
            generation: self.generation,
        }
    }
}

/// A view of the table. Its copies share the entries, on any threads.
#[derive(Clone, Copy)]
pub struct TranspositionTable<'a> {
    buckets: &'a [Bucket],
    generation: u8,
}

impl<'a> TranspositionTable<'a> {
    pub fn probe(self, key: u64) -> Option<Entry> {
        let found = read(self.bucket(key));
        let (_, packed) = found.into_iter().find(|&(stored, _)| stored == key)?;
        Some(unpack(packed))
    }

    /// Replaces the entry of the same position, or else the older or shallower of two.
    pub fn store(self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let found = read(bucket);
        let worth = |(_, packed): (u64, u64)| {
            let is_current = (packed >> GENERATION_SHIFT) as u8 == self.generation;
            (is_current, unpack(packed).depth)
        };
        let at = match found.iter().position(|&(stored, _)| stored == key) {
            Some(same) => {
                let (_, packed) = found[same];
                entry.best = entry.best.or(unpack(packed).best);
                same
            }
            None => usize::from(worth(found[1]) < worth(found[0])),
        };
        let packed = pack(entry, self.generation);
        debug_assert_eq!(unpack(packed), entry, "a field does not fit its bits");
        let [check, data] = &bucket[at];
        check.store(key ^ packed, Relaxed);
        data.store(packed, Relaxed);
    }

    fn bucket(self, key: u64) -> &'a Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

/// Each key with its packed entry.
fn read(bucket: &Bucket) -> [(u64, u64); 2] {
    bucket.each_ref().map(|[check, data]| {
        let packed = data.load(Relaxed);
        (check.load(Relaxed) ^ packed, packed)
    })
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
