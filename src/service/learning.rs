//! Showing what a visitor's computer has learned, and starting it afresh.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use super::{
    Result, Service, Tally,
    queue::{JobKind, Turn},
};
use crate::{
    game::Rules,
    learn::{Findings, KnownIdea, Rival},
    model::{Bot, GameId, Opponent, PlayerId, SeatedGame, Variant},
};

#[derive(Default)]
pub struct LearningReport {
    /// One for each variant studied, in their order.
    pub rivals: Vec<RivalReport>,
    /// The studied games that were asked for, the latest first.
    pub games: Vec<(SeatedGame, Findings)>,
    pub has_older_games: bool,
    /// The player's counted games against the learner, studied or not.
    pub boards: Vec<(Rules, Tally)>,
    pub is_studying: bool,
}

pub struct RivalReport {
    pub variant: Variant,
    /// In the order gained, each with the game that showed it unless that is gone.
    pub ideas: Vec<(KnownIdea, Option<GameId>)>,
}

impl Service {
    /// Waits for a few pending studies. `games` counts from the latest.
    pub async fn learning(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        games: Range<u32>,
    ) -> Result<LearningReport> {
        let Some(player) = visitor.cloned() else {
            return Ok(LearningReport::default());
        };
        self.await_studies(&player).await?;
        self.read(move |service| service.learning_report(&player, games))
            .await
    }

    /// As `learning`, once all of the visitor's studies are done. It waits a few at a time, so that
    /// others get their turns.
    pub async fn settled_learning(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        games: Range<u32>,
    ) -> Result<LearningReport> {
        if let Some(player) = visitor {
            while self.await_studies(player).await? {}
        }
        self.learning(visitor, games).await
    }

    pub async fn forget(&self, player: &PlayerId) -> Result<()> {
        self.store.forget(player).await?;
        self.set_aside.release(player);
        Ok(())
    }

    /// Starts again from the visitor's games, less any deleted since.
    pub async fn relearn(self: &Arc<Self>, player: &PlayerId) -> Result<()> {
        let ticket = self.queue.reserve(JobKind::AwaitedTraining, player)?;
        let service = self.clone();
        let player = player.clone();
        let relearn = move |_: &Turn| {
            service.store.relearn(&player).wait()?;
            service.set_aside.release(&player);
            service.queue_studies(&player);
            Ok(())
        };
        ticket.run(relearn).await
    }

    fn learning_report(&self, player: &PlayerId, wanted: Range<u32>) -> Result<LearningReport> {
        // Asked first, so that a study which ends meanwhile is not missing without a word.
        let is_studying = self.next_study_of(player)?.is_some();
        let count = wanted.len();
        let mut games = self
            .store
            .studied_games(player, wanted.start, count as u32 + 1)?;
        let has_older_games = games.len() > count;
        games.truncate(count);

        let mut rivals = Vec::new();
        for (variant, rival) in self.store.rivals(player)? {
            rivals.push(self.rival_report(variant, rival)?);
        }
        rivals.sort_by_key(|rival| rival.variant);
        let learner = Opponent::Computer(Bot::Learner);
        let shelves = self.store.shelves(player, Some(learner))?;
        let boards: BTreeSet<Rules> = shelves.iter().map(|shelf| shelf.rules).collect();
        let boards = boards
            .into_iter()
            .map(|rules| (rules, Tally::on_board(rules, &shelves)))
            .filter(|(_, tally)| tally.finished() > 0);
        Ok(LearningReport {
            rivals,
            games,
            has_older_games,
            boards: boards.collect(),
            is_studying,
        })
    }

    fn rival_report(&self, variant: Variant, rival: Rival) -> Result<RivalReport> {
        let mut ideas = Vec::new();
        for known in rival.ideas {
            let game = match &known.example {
                Some(example) => self.store.game(&example.game.as_str().into())?,
                None => None,
            };
            ideas.push((known, game.map(|seated| seated.id)));
        }
        Ok(RivalReport { variant, ideas })
    }
}
