//! All that one learner knows.

use std::collections::HashMap;

use super::{Findings, Judgement, Lesson, Study};
use crate::game::{Game, Mark};

#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    pub judgement: Judgement,
    /// By `PositionKey::hash`.
    pub lessons: HashMap<i64, Lesson>,
}

impl Knowledge {
    /// Learns from a finished game in which it played `computer` after the first `given` moves.
    pub fn study(&mut self, game: &Game, computer: Mark, given: usize) -> Findings {
        let study = Study {
            game,
            computer,
            given,
            known: &self.lessons,
            pause: &|| (),
        };
        let (lessons, findings) = study.run(Some(&mut self.judgement));
        self.lessons.extend(lessons);
        findings
    }
}
