//! Free analysis: the best moves of any position. Nothing is stored.

use std::sync::Arc;

use super::{error::Result, games::Games, queue::Queue, recent::Recent};
use crate::{
    analysis::Advice,
    computer::Control,
    game::{Game, Outcome},
    model::PlayerId,
};

pub struct Analyses {
    queue: Arc<Queue>,
    games: Games,
    advice: Recent<Game, Vec<Advice>>,
}

impl Analyses {
    pub(super) fn new(queue: Arc<Queue>, games: Games) -> Analyses {
        Analyses {
            queue,
            games,
            advice: Recent::new(),
        }
    }

    /// The advice for `game`, if it takes no search.
    pub async fn ready_advice(&self, asker: &PlayerId, game: &Game) -> Result<Option<Vec<Advice>>> {
        self.games.admit_help(asker, game, None).await?;
        Ok(match game.outcome() {
            Outcome::Playing => self.advice.get(game),
            _ => Some(Vec::new()),
        })
    }

    pub async fn advise(&self, asker: &PlayerId, game: &Game) -> Result<Vec<Advice>> {
        if let Some(advice) = self.ready_advice(asker, game).await? {
            return Ok(advice);
        }
        let position = game.clone();
        let search = move |control: &Control| Ok(Advice::for_position(&position, control)?);
        let advice = self.queue.answer(asker, None, search).await?;
        self.advice.keep(game.clone(), advice.clone());
        Ok(advice)
    }
}
