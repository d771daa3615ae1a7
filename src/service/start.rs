//! Starting a game.

use std::sync::Arc;

use jiff::Timestamp;

use super::{GameReport, Remark, Result, Service, TypedCell};
use crate::{
    game::{Cell, Game, Mark},
    model::{
        Bot, GameId, Name, Names, Opening, Opponent, Pace, PlayerId, Refusal, SeatedGame,
        TimeControl,
    },
};

pub struct NewGame {
    pub from: StartingPoint,
    pub opening: Opening,
    pub first_move: Option<FirstMove>,
    pub opponent: Opponent,
    /// Only the learner heeds it.
    pub pace: Pace,
    /// `None` tosses a coin.
    pub side: Option<Mark>,
    /// Only two people at one screen take them.
    pub names: Names,
    /// Only a game with a friend takes it.
    pub invitation: Invitation,
}

#[derive(Default)]
pub struct Invitation {
    /// Of the one who invites.
    pub name: Option<Name>,
    pub clock: Option<TimeControl>,
}

/// A move to add to the starting position.
pub enum FirstMove {
    /// For whichever side is to move.
    Any(TypedCell),
    /// The player's own, which is left out if the opponent is to open, or the stones of a
    /// balanced opening are yet to be seen.
    Own(TypedCell),
}

/// The position to start from.
pub enum StartingPoint {
    Given(Game),
    /// Another game after `ply` moves, or after all of them.
    FromGame {
        id: GameId,
        ply: Option<usize>,
    },
}

pub struct Started {
    pub report: GameReport,
    pub first_move: Option<Cell>,
    /// Whether the player started another game while the computer thought about this one.
    pub is_overtaken: bool,
}

impl Service {
    /// Starts a game, and lets the computer move if it is its turn.
    pub async fn start_game(self: &Arc<Self>, player: &PlayerId, new: NewGame) -> Result<Started> {
        let mut game = match new.from {
            StartingPoint::Given(game) => game,
            StartingPoint::FromGame { id, ply } => {
                let source = self.game(&id).await?;
                source.game.at(ply.unwrap_or(usize::MAX))
            }
        };
        let rules = game.rules();
        let misfit = Refusal::OpeningAfterMoves(new.opening);
        if !new.opening.can_follow(game.moves().len()) {
            return Err(misfit.into());
        }
        let is_balanced = new.opening == Opening::Balanced;
        if is_balanced {
            game = self.balanced_position(player, rules).await?;
        }
        let side = new.side.unwrap_or_else(toss_coin);
        let seated = SeatedGame::start(player, side, new.opponent, game, Timestamp::now());
        let mut seated = seated.opened_as(new.opening);
        seated.name_players(new.names);
        seated.invite(new.invitation.name, new.invitation.clock);
        let mut first_move = None;
        let must_wait = is_balanced || (!seated.is_over() && !seated.is_owner_to_move());
        let typed = match new.first_move {
            Some(FirstMove::Own(_)) if must_wait || seated.is_choosing() => None,
            Some(FirstMove::Any(_)) if must_wait && new.opening != Opening::Free => {
                return Err(misfit.into());
            }
            Some(FirstMove::Own(typed) | FirstMove::Any(typed)) => Some(typed),
            None => None,
        };
        if let Some(typed) = typed {
            let cell = typed.on_board(rules)?;
            seated.open_with(cell)?;
            first_move = Some(cell);
        }
        if seated.seats.bot() == Some(Bot::Learner) {
            seated.effort = Some(self.effort_for(&seated, new.pace).await?);
        }
        let id = seated.id.clone();

        let ticket = self.reserve_reply(&seated)?;
        self.store.insert_game(&seated, None::<Remark>).await?;
        self.note_change(&seated);
        let has_waited = ticket.is_some();
        let report = self.await_reply(GameReport::bare(seated), ticket).await;
        let is_overtaken = has_waited && self.is_overtaken(id).await;
        // The game is stored by now, so a score that cannot be read must not keep it from its player.
        let bare = GameReport::bare(report.seated.clone());
        let report = self.complete(report).await.unwrap_or_else(|error| {
            log::warn!("a new game is shown without its score: {error}");
            bare
        });
        Ok(Started {
            report,
            first_move,
            is_overtaken,
        })
    }

    /// How many moves a game that starts `from` there is given.
    pub async fn length_of(self: &Arc<Self>, from: &StartingPoint) -> Result<usize> {
        Ok(match from {
            StartingPoint::Given(game) => game.moves().len(),
            StartingPoint::FromGame { id, ply } => {
                let whole = self.game(id).await?.game.moves().len();
                ply.map_or(whole, |ply| ply.min(whole))
            }
        })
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
