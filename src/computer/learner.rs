//! The player that knows only what its games have taught it.

use rand::SeedableRng;

use super::{Decision, Random, Setup};
use crate::learn::Knowledge;

pub struct Learner {
    pub(super) knowledge: Knowledge,
    random: Random,
}

impl Learner {
    pub(super) fn new(knowledge: Knowledge, seed: u64) -> Learner {
        Learner {
            knowledge,
            random: Random::seed_from_u64(seed),
        }
    }

    pub(super) fn choose(&mut self, setup: &Setup) -> Option<Decision> {
        let own = self
            .knowledge
            .judgement
            .choose(&mut setup.position(), &mut self.random)?;
        let key = setup.key();
        let Some(lesson) = self.knowledge.lessons.get(&key.hash) else {
            return Some(Decision::plain(own));
        };
        let taught = lesson.prefer(&key);
        if taught.contains(&own) {
            return Some(Decision::plain(own));
        }
        Some(Decision {
            cell: *taught.first()?,
            instead_of: Some(own),
        })
    }
}
