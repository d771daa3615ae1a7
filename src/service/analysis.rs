//! Free analysis: the best moves of any position. Nothing is stored.

use std::sync::Arc;

use super::{
    error::{Result, ServiceError},
    queue::Queue,
    recent::Recent,
};
use crate::{
    analysis::Advice,
    computer::Control,
    game::{Game, Outcome},
    model::PlayerId,
};

pub struct Analyses {
    queue: Arc<Queue>,
    advice: Recent<Game, Vec<Advice>>,
}

impl Analyses {
    pub(super) fn new(queue: Arc<Queue>) -> Analyses {
        Analyses {
            queue,
            advice: Recent::new(),
        }
    }

    /// The advice for `game`, if it takes no search.
    pub fn ready_advice(&self, game: &Game) -> Option<Vec<Advice>> {
        match game.outcome() {
            Outcome::Playing => self.advice.get(game),
            _ => Some(Vec::new()),
        }
    }

    /// `admit` is asked only when there is a search to make.
    pub async fn advise<E: From<ServiceError>>(
        &self,
        asker: &PlayerId,
        game: &Game,
        admit: impl FnOnce() -> Result<(), E>,
    ) -> Result<Vec<Advice>, E> {
        if let Some(advice) = self.ready_advice(game) {
            return Ok(advice);
        }
        admit()?;
        let position = game.clone();
        let search = move |control: &Control| Ok(Advice::for_position(&position, control)?);
        let advice = self.queue.answer(asker, None, search).await?;
        self.advice.keep(game.clone(), advice.clone());
        Ok(advice)
    }
}
