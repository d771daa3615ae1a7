//! Studying finished games, and reporting what was learned.

use std::{
    collections::{HashMap, HashSet},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::{Condvar, Mutex};

use super::{GameId, PlayerId, Result, Service, Standing, StoredGame, json};
use crate::{
    game::Opponent,
    learn::{Attitude, FORMAT, Findings, Judgement, Lesson, Study},
    store::StudyResult,
};

/// A visitor who is waiting has this many overdue games studied first; the rest stay in the background.
const MOST_STUDIES_WAITED_FOR: usize = 3;

/// The visitors whose learning some thread is changing. Each study builds on the one before.
#[derive(Default)]
pub struct Desks {
    taken: Mutex<HashSet<PlayerId>>,
    freed: Condvar,
}

impl Desks {
    fn with<T>(&self, visitor: &PlayerId, work: impl FnOnce() -> T) -> T {
        let mut taken = self.taken.lock();
        self.freed
            .wait_while(&mut taken, |taken| taken.contains(visitor));
        taken.insert(visitor.clone());
        drop(taken);
        let result = catch_unwind(AssertUnwindSafe(work));
        self.taken.lock().remove(visitor);
        self.freed.notify_all();
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

pub enum StudyState {
    Due,
    Done(Findings),
}

#[derive(Default)]
pub struct LearningReport {
    /// The visitor's results against the learner, oldest first.
    pub results: Vec<Standing>,
    /// Newest first, each with the game that taught it.
    pub lessons: Vec<(Lesson, Option<GameId>)>,
    /// By win length.
    pub attitudes: Vec<(u8, Vec<Attitude>)>,
    pub is_studying: bool,
}

impl Service {
    /// `None` for a game that teaches nothing by its kind, or was forgotten.
    pub fn study_state(&self, id: &GameId) -> Result<Option<StudyState>> {
        let state = |findings: Option<String>| {
            findings.map_or(StudyState::Due, |text| {
                StudyState::Done(json::read(&text).unwrap_or_default())
            })
        };
        Ok(self.store.findings(id)?.map(state))
    }

    pub async fn learning(self: &Arc<Self>, visitor: &PlayerId) -> Result<LearningReport> {
        if self.store.next_study(visitor)?.is_some()
            && let Ok(ticket) = self.thinkers.reserve(visitor)
        {
            let (service, visitor) = (self.clone(), visitor.clone());
            // If this fails, the page says that some games are still to be studied.
            let _ = ticket.run(move |_| service.catch_up(&visitor)).await;
        }
        let attitudes = |(win_length, text): (u8, String)| {
            Some((
                win_length,
                json::read::<Judgement>(&text)?.attitudes(&Judgement::default(), win_length),
            ))
        };
        Ok(LearningReport {
            results: self
                .store
                .learner_results(visitor)?
                .into_iter()
                .rev()
                .collect(),
            lessons: self
                .store
                .lessons(visitor)?
                .into_iter()
                .filter_map(|row| Some((json::read(&row.lesson)?, row.game)))
                .collect(),
            attitudes: self
                .store
                .all_shapes(visitor)?
                .into_iter()
                .filter_map(attitudes)
                .filter(|(_, found)| !found.is_empty())
                .collect(),
            is_studying: self.store.next_study(visitor)?.is_some(),
        })
    }

    pub async fn forget(&self, visitor: &PlayerId) -> Result<()> {
        Ok(self.store.forget(visitor).await?)
    }

    /// Starts again from the visitor's games, less any deleted since.
    pub async fn relearn(self: &Arc<Self>, visitor: &PlayerId) -> Result<()> {
        let (service, owner) = (self.clone(), visitor.clone());
        self.thinkers
            .reserve(visitor)?
            .run(move |_| {
                Ok(service
                    .desks
                    .with(&owner, || service.store.relearn(&owner).wait())?)
            })
            .await?;
        self.study_bell.ring();
        Ok(())
    }

    /// On a thinking thread: makes sure that the games just finished count for the next move.
    pub(super) fn catch_up(&self, visitor: &PlayerId) -> Result<()> {
        for _ in 0..MOST_STUDIES_WAITED_FOR {
            if self.store.next_study(visitor)?.is_none() {
                break;
            }
            self.study_next(visitor, &|| ())?;
        }
        Ok(())
    }

    /// In the background: studies one game if any is due, giving way to other visitors' moves.
    pub(super) fn study_something(&self) -> Result<bool> {
        let Some(visitor) = self.store.next_student()? else {
            return Ok(false);
        };
        self.study_next(&visitor, &|| self.thinkers.give_way(Some(&visitor)))
            .map(|()| true)
    }

    pub(super) fn shapes(&self, stored: &StoredGame) -> Result<Judgement> {
        let text = self
            .store
            .shapes(&stored.owner, stored.game.rules().win_length())?;
        Ok(text.and_then(|text| json::read(&text)).unwrap_or_default())
    }

    fn study_next(&self, owner: &PlayerId, pause: &dyn Fn()) -> Result<()> {
        self.desks.with(owner, || {
            let Some(stored) = self
                .store
                .next_study(owner)?
                .map(|id| self.store.game(&id))
                .transpose()?
                .flatten()
            else {
                return Ok(());
            };
            let known: HashMap<i64, Lesson> = self
                .store
                .lessons(owner)?
                .into_iter()
                .filter_map(|row| Some((row.position, json::read(&row.lesson)?)))
                .collect();
            let mut shapes = (stored.opponent == Opponent::Learner)
                .then(|| self.shapes(&stored))
                .transpose()?;
            let study = Study {
                game: &stored.game,
                computer: !stored.side(),
                given: stored.given,
                known: &known,
                pause,
            };
            // A game that breaks its study is passed over, or it would hold up every game after it.
            let (lessons, findings) =
                catch_unwind(AssertUnwindSafe(|| study.run(shapes.as_mut()))).unwrap_or_default();
            let result = StudyResult {
                game: stored.id,
                owner: stored.owner,
                format: FORMAT,
                findings: json::write(&findings),
                lessons: lessons
                    .iter()
                    .map(|(position, lesson)| (*position, json::write(lesson)))
                    .collect(),
                shapes: shapes
                    .filter(|_| findings.positions > 0)
                    .map(|shapes| (stored.game.rules().win_length(), json::write(&shapes))),
            };
            Ok(self.store.save_study(result).wait()?)
        })
    }
}
