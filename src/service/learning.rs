//! Showing what a visitor's computer has learned, and starting it afresh.

use std::sync::Arc;

use super::{Result, Service};
use crate::{
    learn::{Attitude, Judgement, Lesson},
    model::{GameId, PlayerId, PlayerResult},
};

#[derive(Default)]
pub struct LearningReport {
    /// The visitor's results against the learner, oldest first.
    pub results: Vec<PlayerResult>,
    /// Newest first, each with the game that taught it.
    pub lessons: Vec<(Lesson, Option<GameId>)>,
    /// By win length.
    pub attitudes: Vec<(u8, Vec<Attitude>)>,
    pub is_studying: bool,
}

impl Service {
    pub async fn learning(self: &Arc<Self>, visitor: Option<&PlayerId>) -> Result<LearningReport> {
        let Some(player) = visitor.cloned() else {
            return Ok(LearningReport::default());
        };
        self.await_studies(&player).await?;
        self.read(move |service| service.learning_report(&player))
            .await
    }

    pub async fn forget(&self, player: &PlayerId) -> Result<()> {
        self.store.forget(player).await?;
        self.set_aside.release(player);
        Ok(())
    }

    /// Starts again from the visitor's games, less any deleted since.
    pub async fn relearn(self: &Arc<Self>, player: &PlayerId) -> Result<()> {
        let ticket = self.thinkers.reserve(player)?;
        let service = self.clone();
        let player = player.clone();
        let relearn = move |_| {
            let _guard = service.learning_locks.lock(&player);
            service.store.relearn(&player).wait()?;
            service.set_aside.release(&player);
            service.study_bell.ring();
            Ok(())
        };
        ticket.run(relearn).await
    }

    /// If the server is busy or a study fails, the report says that some games are still to be studied.
    async fn await_studies(self: &Arc<Self>, player: &PlayerId) -> Result<()> {
        let owner = player.clone();
        let due = self.read(move |service| service.next_study_of(&owner));
        if due.await?.is_none() {
            return Ok(());
        }
        let Ok(ticket) = self.thinkers.reserve(player) else {
            return Ok(());
        };
        let service = self.clone();
        let owner = player.clone();
        if let Err(error) = ticket.run(move |_| service.catch_up(&owner)).await {
            log::warn!("a study that a visitor waited for failed: {error}");
        }
        Ok(())
    }

    fn learning_report(&self, player: &PlayerId) -> Result<LearningReport> {
        // Asked first, so that a study which ends meanwhile is not missing without a word.
        let is_studying = self.next_study_of(player)?.is_some();
        let mut results = self.store.learner_results(player)?;
        results.reverse();
        let lessons = self.store.lessons(player)?;
        let mut attitudes = Vec::new();
        for (win_length, judgement) in self.store.all_shapes::<Judgement>(player)? {
            let changes = judgement.attitudes(&Judgement::default(), win_length);
            if !changes.is_empty() {
                attitudes.push((win_length, changes));
            }
        }
        Ok(LearningReport {
            results,
            lessons: lessons
                .into_iter()
                .map(|stored| (stored.lesson, stored.game))
                .collect(),
            attitudes,
            is_studying,
        })
    }
}
