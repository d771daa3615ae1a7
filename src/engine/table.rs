//! The transposition table.

use std::time::Duration;

use super::{point::Point, score::Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub best: Option<Point>,
    pub score: Score,
    pub depth: i32,
    pub bound: Bound,
}

/// The key, then the packed entry. Plain zeroes, so that the system maps pages only as they are used.
type Slot = [u64; 2];

/// A table that a search of this length just fills. A larger one would only cost cache misses.
pub fn table_bytes_for(time: Duration) -> usize {
    (time.as_millis().saturating_mul(20 << 10)).clamp(1 << 18, 32 << 20) as usize
}

pub struct Table {
    buckets: Vec<[Slot; 2]>,
    generation: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table {
            buckets: vec![[[0; 2]; 2]; (bytes / size_of::<[Slot; 2]>()).max(1)],
            generation: 0,
        }
    }

    /// Lets the next search overwrite what earlier ones stored.
    pub fn age(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.buckets[self.index(key)]
            .iter()
            .find(|slot| slot[0] == key)
            .map(|slot| unpack(slot[1]))
    }

    pub fn put(&mut self, key: u64, mut entry: Entry) {
        let (index, generation) = (self.index(key), self.generation);
        let bucket = &mut self.buckets[index];
        let worth = |slot: &Slot| ((slot[1] >> 56) as u8 == generation, unpack(slot[1]).depth);
        let same = bucket.iter().position(|slot| slot[0] == key);
        if let Some(at) = same {
            entry.best = entry.best.or(unpack(bucket[at][1]).best);
        }
        let at = same.unwrap_or(usize::from(worth(&bucket[1]) < worth(&bucket[0])));
        bucket[at] = [key, pack(entry) | u64::from(generation) << 56];
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }
}

fn pack(entry: Entry) -> u64 {
    let fields = [
        entry.best.unwrap_or(Point::NOWHERE).to_bits(),
        entry.score as u16,
        entry.depth as u16,
        entry.bound as u16,
    ];
    fields
        .into_iter()
        .rev()
        .fold(0, |bits, field| bits << 16 | u64::from(field))
}

fn unpack(bits: u64) -> Entry {
    Entry {
        best: Some(Point::from_bits(bits as u16)).filter(|&point| point != Point::NOWHERE),
        score: ((bits >> 16) as i16).into(),
        depth: ((bits >> 32) as i16).into(),
        bound: match bits >> 48 & 3 {
            0 => Bound::AtMost,
            1 => Bound::AtLeast,
            _ => Bound::Exact,
        },
    }
}
