//! What the computer says that it remembers. It is read from the remembered game each time that it is
//! shown, so it says only what happened there, and goes when that game is deleted or forgotten.

use super::Games;
use crate::{
    game::{Cell, Symmetry},
    learn::Findings,
    model::{GameId, PlayerResult, SeatedGame},
    service::error::{Result, ServiceError},
};

/// A game that the computer lost, in which it had the position before its last move.
pub struct Memory {
    pub game: GameId,
    /// Whether the board was turned or mirrored there.
    pub is_turned: bool,
    /// Its move in that game, and its move now. `None` if they come to the same.
    pub change: Option<(Cell, Cell)>,
}

impl Games {
    /// Blocks.
    pub(super) fn memory(&self, seated: &SeatedGame, id: &GameId) -> Result<Option<Memory>> {
        let read = || -> Result<_> {
            let is_known = self.store.training::<Findings>(id)?.is_some();
            Ok(self.store.game(id)?.filter(|_| is_known))
        };
        match read() {
            Err(ServiceError::Damaged(_)) => Ok(None),
            earlier => Ok(earlier?.and_then(|earlier| Memory::of(seated, &earlier))),
        }
    }
}

impl Memory {
    fn of(seated: &SeatedGame, earlier: &SeatedGame) -> Option<Memory> {
        let (&now, before) = seated.game.moves().split_last()?;
        let ply = before.len();
        let &then = earlier.game.moves().get(ply)?;
        let was_lost_by_mover = earlier.creator_result() == PlayerResult::Won
            && earlier.seats.creator_side() == seated.game.turn();
        if earlier.game.rules() != seated.game.rules() || !was_lost_by_mover {
            return None;
        }
        let (there, here) = (earlier.game.at(ply), seated.game.at(ply));
        let symmetries: Vec<Symmetry> = Symmetry::matching(&there, &here).collect();
        let is_repeated = symmetries
            .iter()
            .any(|it| it.apply(then, here.rules()) == now);
        Some(Memory {
            game: earlier.id.clone(),
            is_turned: *symmetries.first()? != Symmetry::IDENTITY,
            change: (!is_repeated).then_some((then, now)),
        })
    }
}
