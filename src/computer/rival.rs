//! The Rival as a computer player. It knows only what its games have taught it.

use super::{
    EngineOptions,
    attention::Attention,
    move_chooser::MoveChooser,
    skill::{Skill, ceiling},
};
use crate::{
    engine::{Cancelled, Control},
    game::{Game, Mark},
    learn::{Lessons, ReplayBuffer, Rival, Trainer},
};

pub struct RivalPlayer {
    pub(super) chooser: MoveChooser,
    rival: Rival,
    buffer: ReplayBuffer,
    table_bytes: usize,
}

impl RivalPlayer {
    /// A Rival that plays at `level` if its ideas allow that, and at full strength without one.
    pub fn new(
        rival: Rival,
        lessons: Lessons,
        level: Option<f32>,
        seed: u64,
        table_bytes: usize,
    ) -> RivalPlayer {
        RivalPlayer {
            chooser: chooser(&rival, lessons, level, seed, table_bytes),
            rival,
            buffer: ReplayBuffer::default(),
            table_bytes,
        }
    }

    /// Trains on a finished game in which it played `side` after the first `given` moves, and gets
    /// ready for one at `level`.
    pub fn train(
        &mut self,
        game: &Game,
        side: Mark,
        given: usize,
        level: Option<f32>,
    ) -> Result<(), Cancelled> {
        let mut lessons = std::mem::take(&mut self.chooser.lessons);
        let mut trainer = Trainer::of(game, side, given, &Control::default())?;
        let new_lessons = trainer.remember(&lessons)?;
        lessons.extend(new_lessons);
        trainer.teach(&mut self.rival, &mut self.buffer, "");
        let seed = self.chooser.attention.seed.wrapping_add(1);
        self.chooser = chooser(&self.rival, lessons, level, seed, self.table_bytes);
        Ok(())
    }
}

fn chooser(
    rival: &Rival,
    lessons: Lessons,
    level: Option<f32>,
    seed: u64,
    table_bytes: usize,
) -> MoveChooser {
    let ideas = rival.known();
    let all_out = ceiling(ideas);
    let attention = Attention {
        skill: Skill::at(level.unwrap_or(all_out).min(all_out)),
        ideas,
        always_sees_lone_lines: true,
        seed,
    };
    let mut chooser = MoveChooser::new(attention, lessons, table_bytes);
    chooser.set_options(EngineOptions {
        weights: Some(rival.weights()),
        ..EngineOptions::default()
    });
    chooser.is_rival = true;
    chooser
}
