//! Free analysis: the best moves of any position. Nothing is stored.

use super::{Result, Service, ServiceError, TypedCell};
use crate::{
    analysis::Advice,
    computer::Control,
    game::{Game, Outcome},
    model::{PlayerId, place},
};

impl Service {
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
        admit: impl FnOnce() -> std::result::Result<(), E>,
    ) -> std::result::Result<Vec<Advice>, E> {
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

    /// `game` with one more stone, of the side to move.
    pub fn played_on(game: &Game, typed: TypedCell) -> Result<Game> {
        let mut played = game.clone();
        place(&mut played, typed.on_board(game.rules())?)?;
        Ok(played)
    }
}
