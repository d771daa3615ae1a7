//! How well the engine plays.

use rand::{Rng, RngExt};

use super::{
    position::{Point, Position},
    score::Score,
    shape::Threat,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Level {
    /// No search, and it sometimes overlooks a threat
    Easy,
    /// Looks one move ahead
    Medium,
    /// A short search that sees runs of fours
    Hard,
    /// Everything, for as long as it is given
    Master,
}

/// What a searching level is allowed.
pub(super) struct Style {
    pub nodes: u64,
    pub depth: i32,
    /// How far its judgement of a move may be off, at random.
    pub noise: Score,
    /// Whether it looks for forced wins beyond its depth.
    pub proves: bool,
}

impl Level {
    pub(super) fn style(self) -> Style {
        match self {
            Level::Easy | Level::Medium => Style {
                nodes: 400,
                depth: 1,
                noise: 150,
                proves: false,
            },
            Level::Hard => Style {
                nodes: 3_000,
                depth: 6,
                noise: 20,
                proves: true,
            },
            Level::Master => Style {
                nodes: u64::MAX,
                depth: 60,
                noise: 0,
                proves: true,
            },
        }
    }
}

/// A beginner's move: near the play, and at times so intent on its own line that it misses the other's.
pub(super) fn glance(position: &Position, random: &mut impl Rng) -> Option<Point> {
    let (own, other) = (position.turn(), !position.turn());
    let overlooks = random.random_bool(if position.count(other, Threat::Five) > 0 {
        0.25
    } else {
        0.45
    });
    let last = position
        .earlier_move(0)
        .map_or(position.rules().centre(), |point| position.cell(point));
    let promise = position.move_promise();
    position.candidates().max_by_key(|&point| {
        let appeal = |threat: Threat| {
            if threat == Threat::Five {
                1000
            } else {
                threat as i32
            }
        };
        let defence = if overlooks {
            0
        } else {
            8 * appeal(position.threat(point, other))
        };
        let distance = i32::from(position.cell(point).distance(last)).min(6);
        let instinct = if overlooks {
            0
        } else {
            promise(point).clamp(-2000, 2000) / 64
        };
        10 * appeal(position.threat(point, own)) + defence + instinct - 6 * distance
            + random.random_range(0..25)
    })
}
