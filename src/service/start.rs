//! Starting a game, or bringing one from elsewhere.

use std::sync::Arc;

use jiff::Timestamp;

use super::{GameReport, Remark, Result, Service, TypedCell};
use crate::{
    game::{Cell, Game, Mark, Rules},
    model::{Bot, GameId, Opponent, Pace, PlayerId, SeatedGame},
    notation::Record,
};

pub struct NewGame {
    pub opening: Opening,
    /// A move to add to the opening.
    pub first_move: Option<TypedCell>,
    pub opponent: Opponent,
    /// Only the learner heeds it.
    pub pace: Pace,
    /// `None` tosses a coin.
    pub side: Option<Mark>,
}

/// The position to start from.
pub enum Opening {
    Given(Game),
    /// Another game after `ply` moves, or after all of them.
    FromGame {
        id: GameId,
        ply: Option<usize>,
    },
}

pub struct Started {
    pub id: GameId,
    pub rules: Rules,
    pub first_move: Option<Cell>,
    /// Whether the player started another game while the computer thought about this one.
    pub is_overtaken: bool,
}

impl Service {
    /// Starts a game, and lets the computer move if it is its turn.
    pub async fn start_game(self: &Arc<Self>, player: &PlayerId, new: NewGame) -> Result<Started> {
        let game = match new.opening {
            Opening::Given(game) => game,
            Opening::FromGame { id, ply } => {
                let source = self.game(&id).await?;
                source.game.at(ply.unwrap_or(usize::MAX))
            }
        };
        let rules = game.rules();
        let side = new.side.unwrap_or_else(toss_coin);
        let mut seated = SeatedGame::start(player, side, new.opponent, game, Timestamp::now());
        let mut first_move = None;
        if let Some(typed) = new.first_move {
            let cell = typed.on_board(rules)?;
            seated.open_with(cell)?;
            first_move = Some(cell);
        }
        if seated.seats.bot() == Some(Bot::Learner) {
            seated.effort = Some(self.effort_for(player, rules, side, new.pace).await?);
        }
        let id = seated.id.clone();

        let ticket = self.reserve_reply(&seated)?;
        self.store.insert_game(&seated, None::<Remark>).await?;
        self.note_change(&seated);
        let mut is_overtaken = false;
        if ticket.is_some() {
            self.await_reply(GameReport::bare(seated), ticket).await;
            is_overtaken = self.is_overtaken(id.clone()).await;
        }
        Ok(Started {
            id,
            rules,
            first_move,
            is_overtaken,
        })
    }

    pub async fn import(&self, player: &PlayerId, record: Record) -> Result<GameId> {
        let seated = SeatedGame::import(player, record.game, record.settlement, Timestamp::now());
        let remark = record.has_more.then_some(Remark::FirstOfSeveral);
        self.store.insert_game(&seated, remark).await?;
        Ok(seated.id)
    }

    /// The game is stored by now, so a failure here must not keep it from its player.
    async fn is_overtaken(self: &Arc<Self>, id: GameId) -> bool {
        let later = self.read(move |service| Ok(service.store.has_later_game(&id)?));
        later.await.unwrap_or_else(|error| {
            log::warn!("cannot tell whether a new game is still the latest: {error}");
            false
        })
    }
}

fn toss_coin() -> Mark {
    if rand::random() { Mark::X } else { Mark::O }
}
