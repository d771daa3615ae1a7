//! A game with all that its page shows to one visitor.

use serde::{Deserialize, Serialize};

use super::{Games, Memory};
use crate::{
    analysis::Hint,
    model::{Bot, GameId, PlayerId, SeatedGame, Visitor},
    service::{
        blocking::blocking,
        error::{Result, ServiceError},
        training::TrainingState,
    },
    store::{Damage, RatingStep, Tally},
};

/// Something to tell the player about the position on the board. The next change to the game clears it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remark {
    /// The computer's last move was made with a lesson from this game.
    Remembers(GameId),
    Hint(Hint),
    /// This game is the first of this many that were imported from one file.
    FirstOf(usize),
}

/// An onlooker gets only `seated`.
pub struct GameReport {
    pub seated: SeatedGame,
    pub remark: Option<Remark>,
    /// What the remark recalls, if that still holds.
    pub memory: Option<Memory>,
    /// The viewer's score against this opponent. `None` where it was not read.
    pub tally: Option<Tally>,
    pub training: Option<TrainingState>,
    /// What the game did to the viewer's rating.
    pub rating: Option<RatingStep>,
    /// The Rival's rank at this win length and rule.
    pub rank: u32,
    /// The stored row that kept the computer from moving.
    pub damage: Option<Damage>,
}

impl GameReport {
    pub fn bare(seated: SeatedGame) -> GameReport {
        GameReport::with_remark(seated, None)
    }

    pub(super) fn with_remark(seated: SeatedGame, remark: Option<Remark>) -> GameReport {
        GameReport {
            seated,
            remark,
            memory: None,
            tally: None,
            training: None,
            rating: None,
            rank: 0,
            damage: None,
        }
    }
}

impl Games {
    /// The game for its page. If its player left it on the computer's turn, the computer moves now.
    pub async fn open(&self, visitor: &Visitor, id: &GameId) -> Result<GameReport> {
        let mut report = self.read_report(id).await?;
        if report.seated.seats.side_of(&visitor.player).is_some() {
            report.seated = self.arrive(visitor, report.seated).await;
            // A busy server still shows the board, and the page asks again.
            let ticket = self.reserve_reply(&report.seated).unwrap_or(None);
            report = self.await_reply(report, ticket).await;
        }
        self.complete(report, &visitor.player).await
    }

    /// The game as it stands, without waiting for the computer.
    pub async fn look(&self, viewer: &PlayerId, id: &GameId) -> Result<GameReport> {
        self.complete(self.read_report(id).await?, viewer).await
    }

    /// Opens the game that the visitor last started or moved in, unless it is over or gone.
    pub async fn resume(&self, visitor: &Visitor) -> Result<Option<GameReport>> {
        let player = visitor.player.clone();
        let current = blocking(&self.store, move |store| Ok(store.current_game(&player)?)).await?;
        let Some(current) = current.filter(|seated| !seated.is_over()) else {
            return Ok(None);
        };
        match self.open(visitor, &current.id).await {
            Ok(report) => Ok(Some(report).filter(|it| !it.seated.is_over())),
            Err(ServiceError::NoSuchGame) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The games in which a friend waits for the player's move or answer.
    pub async fn awaiting(&self, player: &PlayerId) -> Result<Vec<SeatedGame>> {
        let player = player.clone();
        blocking(self, move |games| {
            let stored = games.store.games_awaiting(&player)?.into_iter();
            let mut listed: Vec<_> = stored
                .map(|it| games.up_to_date(it))
                .collect::<Result<_>>()?;
            listed.retain(|seated| seated.awaits(seated.side_for(&player)));
            Ok(listed)
        })
        .await
    }

    /// Adds what the viewer's other games and the computer's training say about this game.
    pub(super) async fn complete(
        &self,
        mut report: GameReport,
        viewer: &PlayerId,
    ) -> Result<GameReport> {
        if report.seated.seats.side_of(viewer).is_none() {
            return Ok(GameReport::bare(report.seated));
        }
        let player = viewer.clone();
        blocking(self, move |games| {
            let (store, seated) = (&games.store, &report.seated);
            report.tally = Some(store.score(seated, &player)?);
            if seated.bot().is_some() && seated.is_over() {
                report.rating = store.rating_step(seated)?;
            }
            if seated.bot() == Some(Bot::Rival) {
                report.rank = store.rank(&player, seated.variant())?;
            }
            if let Some(Remark::Remembers(earlier)) = &report.remark {
                report.memory = games.memory(seated, earlier)?;
            }
            if seated.is_for_training() {
                report.training = games.training.state_of(seated)?;
            }
            Ok(report)
        })
        .await
    }

    /// Blocks.
    pub(super) fn load_report(&self, id: &GameId) -> Result<GameReport> {
        let stored = self.store.game_with_remark(id)?;
        let (seated, remark) = stored.ok_or(ServiceError::NoSuchGame)?;
        Ok(GameReport::with_remark(self.up_to_date(seated)?, remark))
    }

    async fn read_report(&self, id: &GameId) -> Result<GameReport> {
        let id = id.clone();
        blocking(self, move |games| games.load_report(&id)).await
    }
}
