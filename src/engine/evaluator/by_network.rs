//! The network's layers for every cell. Only the cells that moves have changed are worked out again.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    layer::Layer,
    surroundings::{RUN, Surroundings},
};
use crate::{
    engine::{
        network::{Head, Lanes, MOST_MIXED, Network, Outlook, Pool},
        point::Point,
        score::Score,
    },
    game::Mark,
};

/// A search meets many positions again, and one that is looked up needs no layer updated.
const VALUES_KEPT: usize = 1 << 15;

/// Which code the network runs on. Both give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    /// The widest that the processor has.
    Vector,
    Scalar,
}

/// The state before one update, which may cover several moves.
#[derive(Clone)]
struct Checkpoint {
    moves_seen: usize,
    feature_changes: usize,
    mixed_changes: usize,
    pool: Pool,
}

#[derive(Clone)]
pub struct ByNetwork {
    network: Arc<Network>,
    level: Level,
    stride: usize,
    features: Layer,
    mixed: Layer,
    pool: Pool,
    moves_seen: usize,
    checkpoints: Vec<Checkpoint>,
    /// The points whose neighbours' features have changed.
    stale: Surroundings,
    /// The cache of values, indexed by a key's low bits. An entry holds the key's high bits and the
    /// value.
    values: Vec<(u32, Score)>,
}

impl ByNetwork {
    pub fn new(network: Arc<Network>, points: usize, stride: usize) -> ByNetwork {
        let level = Level::new();
        let silence = [&[Lanes::ZERO; 3]; 3];
        let at_rest = dispatch!(level, simd => network.trunk.kernel.mix(simd, silence));
        ByNetwork {
            network,
            level,
            stride,
            features: Layer::filled(Lanes::ZERO, points),
            mixed: Layer::filled(at_rest, points),
            pool: Pool::EMPTY,
            moves_seen: 0,
            checkpoints: Vec::new(),
            values: vec![(0, 0); VALUES_KEPT],
            stale: Surroundings::new(points, stride),
        }
    }

    /// Switches the instructions, and clears the cache of values.
    pub fn run_on(&mut self, instructions: Instructions) {
        self.values.fill((0, 0));
        self.level = match instructions {
            Instructions::Vector => Level::new(),
            Instructions::Scalar => Level::fallback(),
        };
    }

    pub fn win_length(&self) -> u8 {
        self.network.win_length
    }

    pub fn moves_seen(&self) -> usize {
        self.moves_seen
    }

    /// Updates the layers to the position after `moves` moves, given the points changed since the last
    /// update.
    #[inline(always)]
    pub fn update(
        &mut self,
        moves: usize,
        changed: impl ExactSizeIterator<Item = Point>,
        outlook: impl Fn(Point) -> Option<Outlook>,
    ) {
        self.checkpoints.push(Checkpoint {
            moves_seen: self.moves_seen,
            feature_changes: self.features.changes(),
            mixed_changes: self.mixed.changes(),
            pool: self.pool,
        });
        self.moves_seen = moves;
        dispatch!(self.level, simd => {
            self.update_features(simd, changed, outlook);
            self.update_mixed(simd);
        });
    }

    #[inline(always)]
    fn update_features<S: Simd>(
        &mut self,
        simd: S,
        changed: impl ExactSizeIterator<Item = Point>,
        outlook: impl Fn(Point) -> Option<Outlook>,
    ) {
        let trunk = &self.network.trunk;
        let most = changed.len().min(self.features.lanes.len());
        let mut writer = self.features.writer(most);
        for point in changed {
            if !self.stale.add(point.index()) {
                continue;
            }
            let features = match outlook(point) {
                Some(outlook) => trunk.features(simd, &outlook),
                None => Lanes::ZERO,
            };
            writer.replace(point.index(), features);
        }
        writer.finish();
    }

    #[inline(always)]
    fn update_mixed<S: Simd>(&mut self, simd: S) {
        // This bound lets a run's change to the pool be added up in sixteen bits.
        const { assert!(RUN * MOST_MIXED as usize <= i16::MAX as usize) };
        let kernel = self.network.trunk.kernel;
        // Three views of the features, in which a point's index leads to the rows of its square.
        let features = &self.features.lanes[..];
        let squares = features.len() - 2 * self.stride;
        let rows = [0, 1, 2].map(|row| &features[row * self.stride..][..squares]);
        let first_centre = self.stride + 1;
        for run in self.stale.runs() {
            let mut writer = self.mixed.writer(RUN);
            let mut change = Lanes::ZERO;
            for at in run {
                let mixed = kernel.mix(simd, square(rows, at - first_centre));
                change.add_difference(simd, &mixed, &writer.replace(at, mixed));
            }
            writer.finish();
            self.pool.add(&change);
        }
        self.stale.clear();
    }

    #[inline(always)]
    pub fn truncate(&mut self, moves: usize) {
        while self.moves_seen > moves
            && let Some(checkpoint) = self.checkpoints.pop()
        {
            dispatch!(self.level, _ => self.restore(&checkpoint));
        }
    }

    #[inline(always)]
    fn restore(&mut self, checkpoint: &Checkpoint) {
        self.features.restore(checkpoint.feature_changes);
        self.mixed.restore(checkpoint.mixed_changes);
        self.pool = checkpoint.pool;
        self.moves_seen = checkpoint.moves_seen;
    }

    /// The value of the position with this key, if it was worked out lately.
    #[inline(always)]
    pub fn recall(&self, key: u64) -> Option<Score> {
        let (check, value) = self.values[key as usize % VALUES_KEPT];
        (check == (key >> u32::BITS) as u32).then_some(value)
    }

    /// The value of the position of the last update, which has this key.
    pub fn value(&mut self, key: u64, turn: Mark) -> Score {
        let value = dispatch!(self.level, simd => self.network.head.value(simd, &self.pool, turn));
        self.values[key as usize % VALUES_KEPT] = ((key >> u32::BITS) as u32, value);
        value
    }

    /// Gives `visit` each of `points` with its prior for `turn`.
    #[inline(always)]
    pub fn visit_priors(&self, turn: Mark, points: &[Point], mut visit: impl FnMut(Point, i32)) {
        dispatch!(self.level, simd => {
            let query = self.network.head.query(simd, &self.pool, turn);
            for &point in points {
                visit(point, Head::prior(simd, &query, &self.mixed.lanes[point]));
            }
        });
    }
}

#[inline(always)]
fn square([below, level, above]: [&[Lanes]; 3], corner: usize) -> [&[Lanes; 3]; 3] {
    let three = corner..corner + 3;
    [
        &below[three.clone()].as_chunks().0[0],
        &level[three.clone()].as_chunks().0[0],
        &above[three].as_chunks().0[0],
    ]
}
