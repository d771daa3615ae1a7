//! Starting a game.

use jiff::Timestamp;

use super::{Games, report::GameReport};
use crate::{
    computer::balanced_opening,
    game::{Cell, Game, Mark, Rules},
    model::{Bot, Opening, PlayerId, Refusal, SeatedGame, Settings, Visitor},
    service::{
        error::Result,
        queue::{JobKind, Turn},
        typed_cell::TypedCell,
    },
};

pub struct NewGame {
    pub settings: Settings,
    pub position: Game,
    pub first_move: Option<FirstMove>,
    /// The text to store as the player's last settings, if they are to be remembered.
    pub remembered: Option<String>,
}

/// A move to add to the starting position.
pub enum FirstMove {
    /// For whichever side is to move.
    Any(TypedCell),
    /// The player's own. It is left out if the opponent opens, or if the player has yet to see the
    /// stones of a balanced opening.
    Own(TypedCell),
}

pub struct Started {
    pub report: GameReport,
    pub first_move: Option<Cell>,
}

impl Games {
    /// Starts a game, and lets the computer move if it is its turn.
    pub async fn start_game(&self, visitor: &Visitor, mut new: NewGame) -> Result<Started> {
        let player = &visitor.player;
        let (opening, rules) = (new.settings.options.opening, new.position.rules());
        let misfit = Refusal::OpeningAfterMoves(opening);
        if !opening.can_follow(new.position.moves().len()) {
            return Err(misfit.into());
        }
        let is_balanced = opening == Opening::Balanced;
        if is_balanced {
            new.position = self.balanced_position(player, rules).await?;
        }
        let side = *new.settings.side.get_or_insert_with(toss_coin);
        let mut seated = SeatedGame::start(player, new.settings, new.position, Timestamp::now());

        let must_wait = is_balanced || !(seated.is_over() || seated.is_to_act(side));
        let typed = match new.first_move {
            Some(FirstMove::Own(_)) if must_wait || seated.is_choosing() => None,
            Some(FirstMove::Any(_)) if must_wait && opening != Opening::Free => {
                return Err(misfit.into());
            }
            Some(FirstMove::Own(typed) | FirstMove::Any(typed)) => Some(typed),
            None => None,
        };
        let first_move = typed.map(|typed| typed.on_board(rules)).transpose()?;
        if let Some(cell) = first_move {
            seated.open_with(cell)?;
        }
        if seated.bot() == Some(Bot::Rival) {
            seated.set_effort(self.training.effort_for(player, &seated).await?);
        }

        let ticket = self.reserve_reply(&seated)?;
        self.store
            .insert_game(visitor.clone(), seated.clone(), new.remembered)
            .await?;
        self.note_change(&seated);
        let report = self.await_reply(GameReport::bare(seated), ticket).await;
        // The game is stored by now, so a score that cannot be read must not keep it from its player.
        let bare = GameReport::bare(report.seated.clone());
        let report = self.complete(report, player).await.unwrap_or_else(|error| {
            log::warn!("a new game is shown without its score: {error}");
            bare
        });
        Ok(Started { report, first_move })
    }

    async fn balanced_position(&self, player: &PlayerId, rules: Rules) -> Result<Game> {
        let search = move |turn: &Turn| {
            Ok(balanced_opening(
                rules,
                rand::random(),
                turn.limits(turn.time()),
            )?)
        };
        self.queue.reserve(JobKind::Move, player)?.run(search).await
    }
}

fn toss_coin() -> Mark {
    if rand::random() { Mark::X } else { Mark::O }
}
