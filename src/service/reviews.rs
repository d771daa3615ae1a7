//! Reviewing games in the background.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::Mutex;

use super::{Result, Service, ServiceError};
use crate::{
    analysis::Review,
    model::{GameId, Refusal, SeatedGame},
};

const MOST_WAITING: usize = 64;

#[derive(Clone)]
pub struct QueuedReview {
    game: GameId,
    /// The revision being reviewed, and what has been found so far.
    so_far: Option<(u32, Review)>,
}

/// The first is under way.
pub type ReviewQueue = Mutex<VecDeque<QueuedReview>>;

/// A review as far as it has got.
pub struct ReviewState {
    pub review: Review,
    /// The reviews that it waits for; `None` once it is done.
    pub games_ahead: Option<usize>,
}

impl ReviewState {
    pub fn done(review: Review) -> ReviewState {
        ReviewState {
            review,
            games_ahead: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.games_ahead.is_none()
    }

    /// What was found in another version of the game is left out.
    fn running(seated: &SeatedGame, games_ahead: usize, queued: QueuedReview) -> ReviewState {
        let review = match queued.so_far {
            Some((revision, review)) if revision == seated.revision => review,
            _ => Review {
                unjudged: seated.game.moves().len(),
                ..Review::default()
            },
        };
        ReviewState {
            review,
            games_ahead: Some(games_ahead),
        }
    }
}

impl Service {
    /// Asking for a review starts it, if `admit` agrees. That is asked only when there is work to start.
    pub async fn review<E: From<ServiceError>>(
        self: &Arc<Self>,
        id: &GameId,
        admit: impl FnOnce() -> std::result::Result<(), E>,
    ) -> std::result::Result<(SeatedGame, ReviewState), E> {
        // The queue is read first because a review is stored before it leaves the queue.
        let place = place_in(&self.reviews.lock(), id);
        let (seated, review) = self.replay(id).await?;
        if !seated.can_be_reviewed() {
            return Err(ServiceError::from(Refusal::StillPlaying).into());
        }
        let (games_ahead, queued) = match (review, place) {
            (Some(review), _) => return Ok((seated, ReviewState::done(review))),
            (None, Some(place)) => place,
            (None, None) => {
                admit()?;
                self.queue_review(id)?
            }
        };
        let state = ReviewState::running(&seated, games_ahead, queued);
        Ok((seated, state))
    }

    /// A game, and its review if one has been made.
    pub async fn replay(self: &Arc<Self>, id: &GameId) -> Result<(SeatedGame, Option<Review>)> {
        let id = id.clone();
        self.read(move |service| {
            let seated = service.load(&id)?;
            let review = service.store.review(&seated, Review::FORMAT)?;
            Ok((seated, review))
        })
        .await
    }

    /// In the background: reviews the next game, if any is waiting.
    pub(super) fn review_something(&self) -> Result<bool> {
        let next = self.reviews.lock().front().map(|next| next.game.clone());
        let Some(id) = next else {
            return Ok(false);
        };
        let reviewed = self.run_review(&id);
        self.reviews.lock().pop_front();
        reviewed?;
        Ok(true)
    }

    fn queue_review(&self, id: &GameId) -> Result<(usize, QueuedReview)> {
        let mut queue = self.reviews.lock();
        if let Some(place) = place_in(&queue, id) {
            return Ok(place);
        }
        let games_ahead = queue.len();
        if games_ahead == MOST_WAITING {
            return Err(ServiceError::Busy);
        }
        let queued = QueuedReview {
            game: id.clone(),
            so_far: None,
        };
        queue.push_back(queued.clone());
        self.review_bell.ring();
        Ok((games_ahead, queued))
    }

    fn run_review(&self, id: &GameId) -> Result<()> {
        // An undo may have reopened the game while it waited.
        let Some(seated) = self.store.game(id)?.filter(SeatedGame::can_be_reviewed) else {
            return Ok(());
        };
        let pause = || self.thinkers.give_way(None);
        let progress = |review: &Review| {
            if let Some(current) = self.reviews.lock().front_mut() {
                current.so_far = Some((seated.revision, review.clone()));
            }
        };
        let run = || Review::of(&seated.game, &pause, &progress);
        let review = catch_unwind(AssertUnwindSafe(run)).map_err(|_| ServiceError::SearchFailed)?;
        let commit = self.store.save_review(&seated, Review::FORMAT, review);
        Ok(commit.wait()?)
    }
}

/// The number of games ahead of `id`, and its entry.
fn place_in(queue: &VecDeque<QueuedReview>, id: &GameId) -> Option<(usize, QueuedReview)> {
    let games_ahead = queue.iter().position(|queued| queued.game == *id)?;
    Some((games_ahead, queue[games_ahead].clone()))
}
