//! Showing what a player's computer has learned, and starting it afresh.

use std::{collections::BTreeSet, ops::Range};

use super::{Training, pace::effort};
use crate::{
    game::Rules,
    learn::{Findings, KnownIdea, Rival},
    model::{GameId, Opponent, PlayerId, SeatedGame, Variant},
    service::{
        blocking::blocking,
        error::Result,
        queue::{JobKind, Turn},
    },
    store::Tally,
};

pub struct LearningReport {
    /// One for each variant trained on, in their order.
    pub rivals: Vec<RivalReport>,
    /// The trained games that were asked for, the latest first.
    pub games: Vec<(SeatedGame, Findings)>,
    pub has_older_games: bool,
    /// The player's counted games against the Rival, trained on or not.
    pub boards: Vec<(Rules, Tally)>,
    pub is_training: bool,
}

pub struct RivalReport {
    pub variant: Variant,
    /// In the order gained, each with the game that showed it unless that is gone.
    pub ideas: Vec<(KnownIdea, Option<GameId>)>,
}

impl Training {
    /// Trains on a few due games first. `games` counts from the latest.
    pub async fn report(&self, player: &PlayerId, games: Range<u32>) -> Result<LearningReport> {
        self.catch_up(player).await?;
        let player = player.clone();
        blocking(self, move |training| training.read_report(&player, games)).await
    }

    /// The report once no game of the player's is due. It trains on a few at a time, so that other
    /// players get their turns.
    pub async fn final_report(
        &self,
        player: &PlayerId,
        games: Range<u32>,
    ) -> Result<LearningReport> {
        while self.catch_up(player).await? {}
        self.report(player, games).await
    }

    pub async fn forget(&self, player: &PlayerId) -> Result<()> {
        let new_effort = |seated: &SeatedGame| effort(seated, &Rival::default(), &[]);
        self.store.forget(player.clone(), new_effort).await?;
        self.release(player);
        Ok(())
    }

    /// Forgets everything, and trains again on the games in the player's history.
    pub async fn relearn(&self, player: &PlayerId) -> Result<()> {
        self.queue.check_allowance()?;
        let ticket = self.queue.reserve(JobKind::AwaitedTraining, player)?;
        let (training, player) = (self.clone(), player.clone());
        let relearn = move |_: &Turn| {
            training.store.relearn(player.clone()).wait()?;
            training.release(&player);
            training.queue_for(&player);
            Ok(())
        };
        ticket.run(relearn).await
    }

    fn read_report(&self, player: &PlayerId, wanted: Range<u32>) -> Result<LearningReport> {
        // This is read first, so that a game whose training ends meanwhile is not left out unannounced.
        let is_training = self.next_due(Some(player))?.is_some();
        let count = wanted.len();
        let mut games = self
            .store
            .trained_games(player, wanted.start, count as u32 + 1)?;
        let has_older_games = games.len() > count;
        games.truncate(count);

        let mut rivals = Vec::new();
        for (variant, rival) in self.store.rivals(player)? {
            rivals.push(self.rival_report(variant, rival)?);
        }
        rivals.sort_by_key(|rival| rival.variant);
        let buckets = self.store.buckets(player, Some(Opponent::RIVAL))?;
        let boards: BTreeSet<Rules> = buckets.iter().map(|bucket| bucket.rules).collect();
        let boards = boards
            .into_iter()
            .map(|rules| {
                (
                    rules,
                    Tally::of(buckets.iter().filter(|it| it.rules == rules)),
                )
            })
            .filter(|(_, tally)| tally.finished() > 0);
        Ok(LearningReport {
            rivals,
            games,
            has_older_games,
            boards: boards.collect(),
            is_training,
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
