//! The fixed levels.

use std::time::Instant;

use rand::{Rng, RngExt, SeedableRng};

use super::{Decision, Random, Setup};
use crate::{
    engine::{Limits, Player, Point, Position, Strength, Threat},
    learn::Knowledge,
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

impl Level {
    fn strength(self) -> Strength {
        match self {
            Level::Easy | Level::Medium => Strength {
                nodes: 400,
                depth: 1,
                noise: 150,
                proves: false,
            },
            Level::Hard => Strength {
                nodes: 3_000,
                depth: 6,
                noise: 20,
                proves: true,
            },
            Level::Master => Strength::FULL,
        }
    }
}

/// The engine at one level. It keeps off the moves that its lessons warn of.
pub struct Searcher {
    level: Level,
    knowledge: Knowledge,
    player: Player,
    random: Random,
}

impl Searcher {
    pub(super) fn new(
        level: Level,
        knowledge: Knowledge,
        seed: u64,
        table_bytes: usize,
    ) -> Searcher {
        Searcher {
            level,
            knowledge,
            player: Player::new(seed, table_bytes),
            random: Random::seed_from_u64(seed),
        }
    }

    pub(super) fn choose(&mut self, setup: &Setup, limits: Limits) -> Option<Decision> {
        let mut position = setup.position();
        if self.level == Level::Easy
            && let Some(point) = glance(&position, &mut self.random)
        {
            return Some(Decision::plain(position.cell(point)));
        }
        let strength = self.level.strength();
        let key = setup.key();
        let Some(lesson) = self.knowledge.lessons.get(&key.hash) else {
            return Some(Decision::plain(
                self.player
                    .choose(&mut position, strength, limits, &[])?
                    .cell,
            ));
        };
        // It first decides without the lesson, so that it never claims a change that was none.
        let own = self
            .player
            .choose(&mut position, strength, first_half(limits), &[])?
            .cell;
        let avoid = lesson.avoid(&key);
        if !avoid.contains(&own) {
            return Some(Decision::plain(own));
        }
        let cell = self
            .player
            .choose(&mut position, strength, limits, &avoid)?
            .cell;
        Some(Decision {
            cell,
            instead_of: (cell != own).then_some(own),
        })
    }
}

fn first_half(limits: Limits) -> Limits {
    let now = Instant::now();
    let halfway = |deadline: Instant| now + deadline.saturating_duration_since(now) / 2;
    Limits {
        deadline: limits.deadline.map(halfway),
        ..limits
    }
}

/// A beginner's move: near the play, and at times so intent on its own line that it misses the other's.
fn glance(position: &Position, random: &mut impl Rng) -> Option<Point> {
    let (own, other) = (position.turn(), !position.turn());
    let overlooks = random.random_bool(if position.count(other, Threat::Five) > 0 {
        0.25
    } else {
        0.45
    });
    let last = position
        .earlier_move(0)
        .map_or(position.rules().centre(), |point| position.cell(point));
    let policy = position.policy();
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
            policy(point).clamp(-2000, 2000) / 64
        };
        10 * appeal(position.threat(point, own)) + defence + instinct - 6 * distance
            + random.random_range(0..25)
    })
}
