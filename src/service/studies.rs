//! Studying finished games, in the background or for a visitor who is waiting.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use parking_lot::Mutex;

use super::{Damage, Result, Service, ServiceError};
use crate::{
    learn::{FORMAT, Findings, Judgement, Lesson, Study},
    model::{Bot, GameId, PlayerId, SeatedGame},
    store::{DueStudy, StoredStudy, StudyResult},
};

/// A visitor who is waiting has this many overdue games studied first; the rest stay in the background.
const MOST_STUDIES_WAITED_FOR: usize = 3;

pub enum StudyState {
    Due,
    Done(Findings),
    /// It needs a stored row that cannot be read.
    SetAside(Damage),
}

/// The studies that met a damaged row. They stay due in the store, so a restart tries them again,
/// but until then they hold up no other.
#[derive(Default)]
pub struct SetAside(Mutex<HashMap<GameId, (PlayerId, Damage)>>);

impl SetAside {
    /// Lets a player's studies be tried again.
    pub fn release(&self, player: &PlayerId) {
        self.0.lock().retain(|_, (owner, _)| owner != player);
    }

    fn add(&self, study: DueStudy, damage: Damage) {
        self.0.lock().insert(study.game, (study.owner, damage));
    }

    fn games(&self) -> Vec<GameId> {
        self.0.lock().keys().cloned().collect()
    }

    fn cause(&self, game: &GameId) -> Option<Damage> {
        self.0.lock().get(game).map(|(_, damage)| damage.clone())
    }
}

impl Service {
    /// `None` for a game that teaches nothing by its kind, or was forgotten.
    pub(super) fn study_state(&self, id: &GameId) -> Result<Option<StudyState>> {
        let Some(study) = self.store.study(id)? else {
            return Ok(None);
        };
        let state = match (study, self.set_aside.cause(id)) {
            (StoredStudy::Done(findings), _) => StudyState::Done(findings),
            (StoredStudy::Due, Some(damage)) => StudyState::SetAside(damage),
            (StoredStudy::Due, None) => StudyState::Due,
        };
        Ok(Some(state))
    }

    pub(super) fn next_study_of(&self, player: &PlayerId) -> Result<Option<DueStudy>> {
        Ok(self.store.next_study_of(player, &self.set_aside.games())?)
    }

    /// On a thinking thread: makes sure that the games just finished count for the next move.
    pub(super) fn catch_up(&self, player: &PlayerId) -> Result<()> {
        for _ in 0..MOST_STUDIES_WAITED_FOR {
            if self.next_study_of(player)?.is_none() {
                break;
            }
            self.study_next(player, &|| ())?;
        }
        Ok(())
    }

    /// In the background: studies one game if any is due, giving way to other visitors' moves.
    pub(super) fn study_something(&self) -> Result<bool> {
        let Some(due) = self.store.next_study(&self.set_aside.games())? else {
            return Ok(false);
        };
        self.study_next(&due.owner, &|| self.thinkers.give_way(Some(&due.owner)))?;
        Ok(true)
    }

    /// What the owner's learner makes of shapes on this game's board. It starts from nothing.
    pub(super) fn judgement(&self, seated: &SeatedGame) -> Result<Judgement> {
        let win_length = seated.game.rules().win_length();
        let stored = self.store.shapes(&seated.owner, win_length)?;
        Ok(stored.unwrap_or_default())
    }

    fn study_next(&self, player: &PlayerId, pause: &dyn Fn()) -> Result<()> {
        let _guard = self.learning_locks.lock(player);
        // Asked again, since whoever held the lock may have done it.
        let Some(due) = self.next_study_of(player)? else {
            return Ok(());
        };
        let damage = match self.run_study(&due, pause) {
            Err(ServiceError::Damaged(damage)) => damage,
            other => return other,
        };
        log::error!("the study of game {} is set aside: {damage}", due.game);
        self.set_aside.add(due, damage);
        Ok(())
    }

    fn run_study(&self, due: &DueStudy, pause: &dyn Fn()) -> Result<()> {
        let Some(seated) = self.store.game_to_study(due)? else {
            return Ok(());
        };
        let lessons = self.store.lessons(&due.owner)?;
        let known: HashMap<i64, Lesson> = lessons
            .into_iter()
            .map(|stored| (stored.position, stored.lesson))
            .collect();
        let mut judgement = None;
        if seated.seats.bot() == Some(Bot::Learner) {
            judgement = Some(self.judgement(&seated)?);
        }
        let study = Study {
            game: &seated.game,
            computer: !seated.owner_side(),
            given: seated.given,
            known: &known,
            pause,
        };
        let studied = catch_unwind(AssertUnwindSafe(|| study.run(judgement.as_mut())));
        // A game that breaks its study is passed over, or it would hold up every game after it.
        let (lessons, findings) = studied.unwrap_or_else(|_| {
            log::error!("the study of game {} failed", seated.id);
            Default::default()
        });
        if findings.positions == 0 {
            judgement = None;
        }
        let win_length = seated.game.rules().win_length();
        let result = StudyResult {
            game: seated.id,
            owner: due.owner.clone(),
            format: FORMAT,
            findings,
            lessons,
            shapes: judgement.map(|judgement| (win_length, judgement)),
        };
        Ok(self.store.save_study(result).wait()?)
    }
}
