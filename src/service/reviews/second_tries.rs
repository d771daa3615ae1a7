//! Playing a reviewed mistake again.

use super::Reviews;
use crate::{
    analysis::{Answer, Blunder, Review},
    computer::Control,
    game::{Cell, Game},
    model::{GameId, PlayerId, SeatedGame},
    service::{error::Result, typed_cell::TypedCell},
};

/// One mistake of a reviewed game, set up to be played again.
pub struct SecondTry {
    pub seated: SeatedGame,
    pub review: Review,
    pub blunder: Blunder,
}

pub struct Attempt {
    pub cell: Cell,
    pub answer: Answer,
}

/// A game, the number of its mistake, and the move tried instead.
pub type Tried = (Game, usize, Cell);

impl Reviews {
    /// `None` unless the game's review has a mistake at move `ply` that can be tried again.
    pub async fn second_try(&self, id: &GameId, ply: usize) -> Result<Option<SecondTry>> {
        let (seated, Some(review)) = self.replay(id).await? else {
            return Ok(None);
        };
        let blunder = review.blunder_at(ply).filter(|it| it.can_be_retried());
        Ok(blunder.cloned().map(|blunder| SecondTry {
            seated,
            review,
            blunder,
        }))
    }

    pub async fn judge_second_try(
        &self,
        asker: &PlayerId,
        second_try: &SecondTry,
        typed: TypedCell,
    ) -> Result<Attempt> {
        let game = second_try.seated.game.clone();
        let blunder = second_try.blunder.clone();
        let before = blunder.ply - 1;
        let cell = typed.played_in(&game.at(before))?.moves()[before];
        let tried = (game.clone(), blunder.ply, cell);
        if let Some(answer) = self.second_tries.get(&tried) {
            return Ok(Attempt { cell, answer });
        }
        let search =
            move |control: &Control| Ok(Answer::to_second_try(&game, &blunder, cell, control)?);
        let about = Some(&second_try.seated.id);
        let answer = self.queue.answer(asker, about, search).await?;
        self.second_tries.keep(tried, answer.clone());
        Ok(Attempt { cell, answer })
    }
}
