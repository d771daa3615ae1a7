//! The player that knows only what its games have taught it.

use super::{
    Equipment,
    attention::Attention,
    focus::{Focus, ceiling},
    mind::Mind,
};
use crate::{
    game::{Game, Mark},
    learn::{Findings, Lessons, Notebook, Rival, Study},
};

pub struct Learner {
    pub(super) mind: Mind,
    rival: Rival,
    notebook: Notebook,
    table_bytes: usize,
}

impl Learner {
    /// It plays at `level`, as far as it knows how; all out without one.
    pub fn new(
        rival: Rival,
        lessons: Lessons,
        level: Option<f32>,
        seed: u64,
        table_bytes: usize,
    ) -> Learner {
        Learner {
            mind: mind(&rival, lessons, level, seed, table_bytes),
            rival,
            notebook: Notebook::default(),
            table_bytes,
        }
    }

    /// Studies a finished game in which it played `side` after the first `given` moves, and gets
    /// ready for one at `level`.
    pub fn study(&mut self, game: &Game, side: Mark, given: usize, level: Option<f32>) -> Findings {
        let mut lessons = std::mem::take(&mut self.mind.lessons);
        let mut study = Study::of(game, side, given, &|| ());
        let new_lessons = study.remember(&lessons);
        lessons.extend(new_lessons);
        study.teach(&mut self.rival, &mut self.notebook, "");
        let seed = self.mind.attention.seed.wrapping_add(1);
        self.mind = mind(&self.rival, lessons, level, seed, self.table_bytes);
        study.findings
    }
}

fn mind(
    rival: &Rival,
    lessons: Lessons,
    level: Option<f32>,
    seed: u64,
    table_bytes: usize,
) -> Mind {
    let ideas = rival.known();
    let all_out = ceiling(ideas);
    let attention = Attention {
        focus: Focus::at(level.unwrap_or(all_out).min(all_out)),
        ideas,
        minds_lone_lines: true,
        seed,
    };
    let mut mind = Mind::new(attention, lessons, table_bytes);
    mind.equip(Equipment {
        weights: Some(rival.weights()),
        ..Equipment::default()
    });
    mind.is_learner = true;
    mind
}
