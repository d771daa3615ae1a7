//! Studying finished games.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use parking_lot::Mutex;

use super::{BoardNews, Damage, Result, Service, ServiceError};
use crate::{
    computer::{Cancelled, Control},
    learn::{FORMAT, Findings, Lesson, Lessons, ReplayBuffer, Rival, Trainer},
    model::{GameId, PlayerId, SeatedGame, Variant},
    store::{DueStudy, Pupil, StoredRival, StoredStudy, StudyResult},
};

pub enum StudyState {
    Due,
    Done {
        findings: Findings,
        news: Option<BoardNews>,
    },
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
    pub(super) fn study_state(&self, seated: &SeatedGame) -> Result<Option<StudyState>> {
        let id = &seated.id;
        let Some(study) = self.store.study::<Findings>(id)? else {
            return Ok(None);
        };
        let state = match (study, self.set_aside.cause(id)) {
            (StoredStudy::Done(findings), _) => StudyState::Done {
                news: self.board_news(seated, findings.rank)?,
                findings,
            },
            (StoredStudy::Due, Some(damage)) => StudyState::SetAside(damage),
            (StoredStudy::Due, None) => StudyState::Due,
        };
        Ok(Some(state))
    }

    pub(super) fn next_study_of(&self, player: &PlayerId) -> Result<Option<DueStudy>> {
        Ok(self.store.next_study_of(player, &self.set_aside.games())?)
    }

    pub(super) fn oldest_study(&self) -> Result<Option<DueStudy>> {
        Ok(self.store.next_study(&self.set_aside.games())?)
    }

    /// The player's rival at one win length and rule. It starts from next to nothing.
    pub(super) fn rival(&self, player: &PlayerId, variant: Variant) -> Result<Rival> {
        Ok(self.store.rival(player, variant)?.unwrap_or_default())
    }

    /// Says whether a study was due. Only a study job may call this, since the queue keeps those of
    /// one player apart.
    pub(super) fn study_next(&self, player: &PlayerId, control: &Control) -> Result<bool> {
        let Some(due) = self.next_study_of(player)? else {
            return Ok(false);
        };
        let damage = match self.run_study(&due, control) {
            Err(ServiceError::Damaged(damage)) => damage,
            other => return other.map(|()| true),
        };
        log::error!("the study of game {} is set aside: {damage}", due.game);
        self.set_aside.add(due, damage);
        Ok(true)
    }

    fn run_study(&self, due: &DueStudy, control: &Control) -> Result<()> {
        let Some(seated) = self.store.game_to_study(due)? else {
            return Ok(());
        };
        let pupil = seated.seats.bot().and_then(Pupil::of);
        let (Some(pupil), true) = (pupil, seated.is_to_be_studied()) else {
            return Ok(self.store.drop_study(&due.game).wait()?);
        };
        let known: Lessons = self
            .store
            .lessons(&due.owner, pupil)?
            .into_iter()
            .map(|stored| (stored.position, stored.lesson))
            .collect();
        let mut result = StudyResult {
            game: due.game.clone(),
            owner: due.owner.clone(),
            pupil,
            format: FORMAT,
            findings: Findings::default(),
            lessons: Vec::new(),
            rival: None,
        };
        if pupil == Pupil::Rival {
            result.rival = Some(self.rival_to_teach(&seated)?);
        }
        let study = AssertUnwindSafe(|| go_over(&seated, &known, &mut result, control));
        // A game that breaks its study is passed over, or it would hold up every game after it.
        match catch_unwind(study) {
            Ok(finished) => finished?,
            Err(_) => {
                log::error!("the study of game {} failed", seated.id);
                result.rival = None;
            }
        }
        Ok(self.store.save_study(result).wait()?)
    }

    fn rival_to_teach(&self, seated: &SeatedGame) -> Result<StoredRival<Rival, ReplayBuffer>> {
        let variant = seated.variant();
        let rival = self.rival(&seated.owner, variant)?;
        let notebook = self.store.notebook(&seated.owner, variant)?;
        Ok(StoredRival {
            variant,
            rank: rival.rank() as u32,
            rival,
            notebook: notebook.unwrap_or_default(),
        })
    }
}

fn go_over(
    seated: &SeatedGame,
    known: &Lessons,
    result: &mut StudyResult<Findings, Lesson, Rival, ReplayBuffer>,
    control: &Control,
) -> std::result::Result<(), Cancelled> {
    let mut study = Trainer::of(
        &seated.game,
        !seated.owner_side(),
        seated.fixed_moves(),
        control,
    )?;
    result.lessons = study.remember(known)?;
    if let Some(stored) = &mut result.rival {
        study = study.blame()?;
        study.teach(&mut stored.rival, &mut stored.notebook, seated.id.as_str());
        stored.rank = stored.rival.rank() as u32;
    }
    result.findings = study.findings;
    Ok(())
}
