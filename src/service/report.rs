//! A game as one visitor is to see it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Damage, RatingStep, Result, Service, ServiceError, StudyState, Tally};
use crate::{
    analysis::Hint,
    game::Cell,
    model::{Bot, GameId, PlayerId, SeatedGame},
};

/// Something to tell the player about the position on the board. The next change to the game clears it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remark {
    /// The computer remembered this position, and kept off `instead_of`.
    Lesson {
        instead_of: Cell,
        played: Cell,
        taught_by: Option<GameId>,
    },
    /// A game that the learner lost passed through this position, and went wrong later.
    LostFromHere {
        taught_by: Option<GameId>,
    },
    Hint(Hint),
    /// The computer offers a draw.
    DrawOffered,
    /// The computer has turned the player's offer down.
    DrawDeclined,
    /// The file that this game was imported from held others, which an earlier release left unread.
    FirstOfSeveral,
    /// This game is the first of so many that were imported from one file.
    FirstOf(usize),
}

/// All but the game itself is for its owner alone.
pub struct GameReport {
    pub seated: SeatedGame,
    pub remark: Option<Remark>,
    /// The owner's games against this computer on this board, or the score of two people.
    pub tally: Tally,
    pub study: Option<StudyState>,
    /// What the game did to their rating.
    pub rating: Option<RatingStep>,
    /// The learner's, at this win length and rule.
    pub rank: u32,
    /// The stored row that kept the computer from moving.
    pub damage: Option<Damage>,
}

impl GameReport {
    pub fn bare(seated: SeatedGame) -> GameReport {
        GameReport {
            seated,
            remark: None,
            tally: Tally::default(),
            study: None,
            rating: None,
            rank: 0,
            damage: None,
        }
    }

    pub(super) fn with_remark(seated: SeatedGame, remark: Option<Remark>) -> GameReport {
        GameReport {
            remark,
            ..GameReport::bare(seated)
        }
    }
}

impl Service {
    /// The game for its visitor. If its owner left it on the computer's turn, it carries on.
    pub async fn open(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
    ) -> Result<GameReport> {
        let mut report = self.read_report(id).await?;
        report.seated.turn_to(visitor);
        if !report.seated.is_owned_by(visitor) {
            return Ok(GameReport::bare(report.seated));
        }
        // A busy server still shows the board, and the page asks again.
        let ticket = self.reserve_reply(&report.seated).unwrap_or(None);
        let report = self.await_reply(report, ticket).await;
        self.complete(report).await
    }

    /// The game that the visitor last started or moved in, as `open` has it, unless it is over or
    /// gone. The first release kept that game in the cookie, which is `remembered`.
    pub async fn resume(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        remembered: Option<&GameId>,
    ) -> Result<Option<GameReport>> {
        let Some(player) = visitor.cloned() else {
            return Ok(None);
        };
        let stored = self.read(move |service| Ok(service.store.current_game(&player)?));
        let Some(id) = stored.await?.or(remembered.cloned()) else {
            return Ok(None);
        };
        match self.open(visitor, &id).await {
            Ok(report) if report.seated.is_over() => Ok(None),
            Ok(report) => Ok(Some(report)),
            Err(ServiceError::NoSuchGame) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The visitor's own game as it stands, without waiting for the computer.
    pub async fn look(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
    ) -> Result<GameReport> {
        let mut report = self.read_report(id).await?;
        report.seated.turn_to(visitor);
        // Whoever is too late for a friend's seat is shown the game all the same.
        if report.seated.is_between_friends() && !report.seated.is_owned_by(visitor) {
            return Ok(GameReport::bare(report.seated));
        }
        report.seated.check_owner(visitor)?;
        self.complete(report).await
    }

    /// Adds what the owner's other games and the study say about this one.
    pub(super) async fn complete(self: &Arc<Self>, mut report: GameReport) -> Result<GameReport> {
        self.read(move |service| {
            let seated = &report.seated;
            if seated.seats.are_shared() {
                report.tally = service.score_at_one_screen(seated)?;
                return Ok(report);
            }
            if seated.is_between_friends() {
                report.tally = service.score_with_friend(seated)?;
                return Ok(report);
            }
            let opponent = seated.seats.opponent();
            let shelves = service.store.shelves(&seated.owner, Some(opponent))?;
            report.tally = Tally::on_board(seated.game.rules(), &shelves);
            if seated.is_over() {
                report.rating = service.store.rating_step(seated)?;
            }
            if seated.seats.bot() == Some(Bot::Learner) {
                report.rank = service.store.rank(&seated.owner, seated.variant())?;
            }
            if seated.is_to_be_studied() {
                report.study = service.study_state(seated)?;
            }
            Ok(report)
        })
        .await
    }

    pub(super) fn load_report(&self, id: &GameId) -> Result<GameReport> {
        let stored = self.store.game_with_remark(id)?;
        let (seated, remark) = stored.ok_or(ServiceError::NoSuchGame)?;
        Ok(GameReport::with_remark(self.settled(seated)?, remark))
    }

    pub(super) async fn read_report(self: &Arc<Self>, id: &GameId) -> Result<GameReport> {
        let id = id.clone();
        self.read(move |service| service.load_report(&id)).await
    }
}
