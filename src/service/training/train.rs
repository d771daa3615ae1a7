//! Training the computer on one finished game.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use parking_lot::Mutex;

use super::{Training, news::BoardNews};
use crate::{
    computer::{Cancelled, Control},
    learn::{FORMAT, Findings, Lesson, Lessons, ReplayBuffer, Rival, Trainer},
    model::{GameId, PlayerId, SeatedGame},
    service::error::{Result, ServiceError},
    store::{Damage, DueTraining, LessonBook, StoredRival, StoredTraining, TrainingResult},
};

pub enum TrainingState {
    Due,
    Done {
        findings: Findings,
        news: Option<BoardNews>,
    },
    /// The training needs a stored row that cannot be read.
    SetAside(Damage),
}

/// The games whose training met a damaged row. They stay due in the store, so a restart tries them
/// again, but until then they hold up no other game.
pub type SetAside = Mutex<HashMap<GameId, (PlayerId, Damage)>>;

impl Training {
    /// `None` for a game that teaches nothing, or that the player had the computer forget.
    pub(in crate::service) fn state_of(
        &self,
        seated: &SeatedGame,
    ) -> Result<Option<TrainingState>> {
        let damage = self
            .set_aside
            .lock()
            .get(&seated.id)
            .map(|(_, damage)| damage.clone());
        Ok(match self.store.training::<Findings>(&seated.id)? {
            None => None,
            Some(StoredTraining::Due) => {
                Some(damage.map_or(TrainingState::Due, TrainingState::SetAside))
            }
            Some(StoredTraining::Done(findings)) => Some(TrainingState::Done {
                news: self.board_news(seated, findings.rank)?,
                findings,
            }),
        })
    }

    /// Lets the player's games that were set aside be tried again.
    pub(in crate::service) fn release(&self, player: &PlayerId) {
        self.set_aside.lock().retain(|_, (own, _)| own != player);
    }

    /// The game that has been due longest, of one player or of anybody.
    pub(super) fn next_due(&self, player: Option<&PlayerId>) -> Result<Option<DueTraining>> {
        let skipped: Vec<GameId> = self.set_aside.lock().keys().cloned().collect();
        Ok(self.store.next_training(player, &skipped)?)
    }

    /// Returns whether a game was due. Only a training job may call this, because the queue runs
    /// those of one player one after another.
    pub(super) fn train_next(&self, player: &PlayerId, control: &Control) -> Result<bool> {
        let Some(due) = self.next_due(Some(player))? else {
            return Ok(false);
        };
        let damage = match self.train(&due, control) {
            Err(ServiceError::Damaged(damage)) => damage,
            other => return other.map(|()| true),
        };
        log::error!("the training on game {} is set aside: {damage}", due.game);
        self.set_aside.lock().insert(due.game, (due.player, damage));
        Ok(true)
    }

    fn train(&self, due: &DueTraining, control: &Control) -> Result<()> {
        let seated = self.store.game(&due.game)?;
        let seated = seated.filter(|it| it.is_for_training() && it.creator() == Some(&due.player));
        let book = seated
            .as_ref()
            .and_then(SeatedGame::bot)
            .and_then(LessonBook::of);
        let (Some(seated), Some(book)) = (seated, book) else {
            return Ok(self.store.drop_training(due.game.clone()).wait()?);
        };
        let known = self.store.lessons(&due.player, book)?.into_iter();
        let known: Lessons = known
            .map(|stored| (stored.position, stored.lesson))
            .collect();
        let mut result = TrainingResult {
            game: due.game.clone(),
            player: due.player.clone(),
            book,
            format: FORMAT,
            findings: Findings::default(),
            lessons: Vec::new(),
            rival: None,
        };
        if book == LessonBook::Rival {
            let variant = seated.variant();
            result.rival = Some(StoredRival {
                variant,
                rank: 0,
                rival: self.store.rival(&due.player, variant)?,
                replay_buffer: self
                    .store
                    .replay_buffer(&due.player, variant)?
                    .unwrap_or_default(),
            });
        }
        // A game that makes the trainer panic is passed over, or it would hold up every later game.
        match catch_unwind(AssertUnwindSafe(|| {
            learn_from(&seated, &known, &mut result, control)
        })) {
            Ok(finished) => finished?,
            Err(_) => {
                log::error!("the training on game {} failed", seated.id);
                result.rival = None;
            }
        }
        Ok(self.store.save_training(result).wait()?)
    }
}

fn learn_from(
    seated: &SeatedGame,
    known: &Lessons,
    result: &mut TrainingResult<Findings, Lesson, Rival, ReplayBuffer>,
    control: &Control,
) -> Result<(), Cancelled> {
    let own_side = !seated.seats.creator_side();
    let mut trainer = Trainer::of(&seated.game, own_side, seated.fixed_moves(), control)?;
    result.lessons = trainer.remember(known)?;
    if let Some(stored) = &mut result.rival {
        trainer = trainer.blame()?;
        trainer.teach(
            &mut stored.rival,
            &mut stored.replay_buffer,
            seated.id.as_str(),
        );
        stored.rank = stored.rival.rank() as u32;
    }
    result.findings = trainer.findings;
    Ok(())
}
