//! Reviewing games in the background, for as long as somebody keeps asking for them.

mod second_tries;

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
pub use second_tries::Attempt;
use second_tries::Tried;

use super::{
    blocking::blocking,
    error::{Result, ServiceError},
    games::Games,
    queue::{Job, JobKind, Queue, Turn},
    recent::Recent,
};
use crate::{
    analysis::{Answer, Review},
    model::{GameId, PlayerId, Refusal, SeatedGame},
    store::Store,
};

/// A game at one revision.
type Version = (GameId, u32);

#[derive(Clone)]
pub struct Reviews {
    store: Arc<Store>,
    queue: Arc<Queue>,
    games: Games,
    under_way: Arc<Mutex<HashMap<GameId, UnderWay>>>,
    /// The finished reviews that the store refused.
    unsaved: Arc<Recent<Version, Review>>,
    second_tries: Arc<Recent<Tried, Answer>>,
}

struct UnderWay {
    revision: u32,
    so_far: Arc<Mutex<Review>>,
    job: Job<()>,
}

/// A review as far as it has got.
pub struct ReviewState {
    pub review: Review,
    /// The reviews that it waits for; `None` once it is done.
    pub games_ahead: Option<usize>,
    /// Whether it is done but could not be stored.
    pub is_unsaved: bool,
}

impl ReviewState {
    pub fn done(review: Review) -> ReviewState {
        ReviewState {
            review,
            games_ahead: None,
            is_unsaved: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.games_ahead.is_none()
    }

    pub fn is_stored(&self) -> bool {
        self.is_done() && !self.is_unsaved
    }
}

impl UnderWay {
    /// `None` once the job has ended.
    fn state(&self) -> Option<ReviewState> {
        Some(ReviewState {
            games_ahead: Some(self.job.ask_after()?),
            review: self.so_far.lock().clone(),
            is_unsaved: false,
        })
    }
}

impl Reviews {
    pub(super) fn new(store: Arc<Store>, queue: Arc<Queue>, games: Games) -> Reviews {
        Reviews {
            store,
            queue,
            games,
            under_way: Arc::default(),
            unsaved: Arc::new(Recent::new()),
            second_tries: Arc::new(Recent::new()),
        }
    }

    /// The review under way, with the revision that it is for. A failure is reported once.
    fn ask_after(&self, id: &GameId) -> Result<Option<(u32, ReviewState)>> {
        let mut under_way = self.under_way.lock();
        let Some(review) = under_way.get_mut(id) else {
            return Ok(None);
        };
        if let Some(Err(failure @ ServiceError::SearchFailed)) = review.job.take_result() {
            return Err(failure);
        }
        Ok(review.state().map(|state| (review.revision, state)))
    }

    /// Asking for a review starts it.
    pub async fn review(&self, asker: &PlayerId, id: &GameId) -> Result<(SeatedGame, ReviewState)> {
        // The queue is read first because a review is stored before it leaves the queue.
        let under_way = self.ask_after(id)?;
        let (seated, stored) = self.replay(id).await?;
        if !seated.can_be_reviewed() {
            return Err(Refusal::StillPlaying.into());
        }
        // A game at one screen may be a copy of one that the asker is playing.
        if seated.seats.are_shared() {
            self.games.admit_help(asker, &seated.game, None).await?;
        }
        let unsaved = self.unsaved.get(&(id.clone(), seated.revision));
        let state = match (stored, unsaved, under_way) {
            (Some(review), _, _) => ReviewState::done(review),
            (None, Some(review), _) => self.save_again(&seated, review).await,
            (None, None, Some((revision, state))) if revision == seated.revision => state,
            (None, None, _) => self.start_review(asker, &seated)?,
        };
        Ok((seated, state))
    }

    /// A game, and its review if one has been made.
    pub async fn replay(&self, id: &GameId) -> Result<(SeatedGame, Option<Review>)> {
        let id = id.clone();
        blocking(self, move |reviews| {
            let seated = reviews.games.load(&id)?;
            let review = reviews.store.review(&seated, Review::FORMAT)?;
            Ok((seated, review))
        })
        .await
    }

    async fn save_again(&self, seated: &SeatedGame, review: Review) -> ReviewState {
        let commit = self
            .store
            .save_review(seated, Review::FORMAT, review.clone());
        ReviewState {
            is_unsaved: commit.await.is_err(),
            ..ReviewState::done(review)
        }
    }

    /// It takes the place of a review of another version of the game, which is cancelled.
    fn start_review(&self, asker: &PlayerId, seated: &SeatedGame) -> Result<ReviewState> {
        let mut under_way = self.under_way.lock();
        under_way.retain(|_, review| !review.job.has_ended());
        let started_meanwhile = under_way
            .get(&seated.id)
            .filter(|review| review.revision == seated.revision);
        if let Some(state) = started_meanwhile.and_then(UnderWay::state) {
            return Ok(state);
        }

        let ticket = self
            .queue
            .reserve(JobKind::Review, asker)?
            .about(&seated.id);
        let review = Review {
            unjudged: seated.game.moves().len(),
            ..Review::default()
        };
        let so_far = Arc::new(Mutex::new(review.clone()));
        let reviews = self.clone();
        let game = seated.clone();
        let progress = so_far.clone();
        let job = ticket.run(move |turn| reviews.run_review(&game, &progress, turn));
        let state = ReviewState {
            review,
            games_ahead: Some(job.ask_after().unwrap_or(0)),
            is_unsaved: false,
        };
        let started = UnderWay {
            revision: seated.revision,
            so_far,
            job,
        };
        under_way.insert(seated.id.clone(), started);
        Ok(state)
    }

    fn run_review(&self, seated: &SeatedGame, so_far: &Mutex<Review>, turn: &Turn) -> Result<()> {
        let progress = |review: &Review| so_far.lock().clone_from(review);
        let review = Review::of(&seated.game, turn.control(), &progress)?;
        turn.step_aside();
        let commit = self
            .store
            .save_review(seated, Review::FORMAT, review.clone());
        if let Err(error) = commit.wait() {
            log::error!("a review cannot be stored: {error}");
            let version = (seated.id.clone(), seated.revision);
            self.unsaved.keep(version, review);
        }
        Ok(())
    }
}
