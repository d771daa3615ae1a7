//! Reviewing games in the background, and judging second tries.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::Mutex;

use super::{GameId, PlayerId, Result, Service, ServiceError, StoredGame, json, play::place};
use crate::{
    analysis::{Blunder, Review},
    game::Cell,
};

const MOST_WAITING: usize = 64;

/// The games to review, each with its moves done so far. The first is under way.
pub type ReviewQueue = Mutex<VecDeque<(GameId, usize)>>;

pub enum ReviewState {
    NotStarted,
    Running {
        moves_done: usize,
        games_ahead: usize,
    },
    Done(Review),
}

impl Service {
    pub fn review_state(&self, stored: &StoredGame) -> Result<ReviewState> {
        if !stored.can_be_reviewed() {
            return Err(ServiceError::StillPlaying);
        }
        // The queue is read first because a review is stored before it leaves the queue.
        let queued = self
            .reviews
            .lock()
            .iter()
            .enumerate()
            .find(|(_, (id, _))| *id == stored.id)
            .map(|(ahead, &(_, done))| (ahead, done));
        Ok(match (self.finished_review(stored)?, queued) {
            (Some(review), _) => ReviewState::Done(review),
            (None, Some((games_ahead, moves_done))) => ReviewState::Running {
                moves_done,
                games_ahead,
            },
            (None, None) => ReviewState::NotStarted,
        })
    }

    pub fn finished_review(&self, stored: &StoredGame) -> Result<Option<Review>> {
        Ok(self
            .store
            .review(stored, Review::FORMAT)?
            .and_then(|text| json::read(&text)))
    }

    pub fn start_review(&self, id: &GameId) -> Result<ReviewState> {
        let mut queue = self.reviews.lock();
        let games_ahead = queue
            .iter()
            .position(|(queued, _)| queued == id)
            .unwrap_or(queue.len());
        if games_ahead == MOST_WAITING {
            return Err(ServiceError::Busy);
        }
        if games_ahead == queue.len() {
            queue.push_back((id.clone(), 0));
            self.review_bell.ring();
        }
        Ok(ReviewState::Running {
            moves_done: 0,
            games_ahead,
        })
    }

    /// Whether playing `cell` instead of `blunder` is as good as the engine's move.
    pub async fn judge_try(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        stored: &StoredGame,
        blunder: &Blunder,
        cell: Cell,
    ) -> Result<bool> {
        place(&mut stored.game.at(blunder.ply - 1), cell)?;
        let (game, blunder) = (stored.game.clone(), blunder.clone());
        let ticket = self
            .thinkers
            .reserve(&visitor.cloned().unwrap_or_else(PlayerId::random))?;
        ticket.run(move |_| Ok(blunder.accepts(&game, cell))).await
    }

    /// In the background: reviews the next game, if any is waiting.
    pub(super) fn review_something(&self) -> Result<bool> {
        let Some((id, _)) = self.reviews.lock().front().cloned() else {
            return Ok(false);
        };
        let reviewed = self.review(&id);
        self.reviews.lock().pop_front();
        reviewed.map(|()| true)
    }

    fn review(&self, id: &GameId) -> Result<()> {
        let Some(stored) = self.store.game(id)? else {
            return Ok(());
        };
        let progress = |done: usize| {
            self.reviews
                .lock()
                .front_mut()
                .into_iter()
                .for_each(|(_, moves_done)| *moves_done = done)
        };
        let review = catch_unwind(AssertUnwindSafe(|| {
            Review::of(&stored.game, &|| self.thinkers.give_way(None), &progress)
        }));
        let review = review.map_err(|_| ServiceError::SearchFailed)?;
        Ok(self
            .store
            .save_review(&stored, Review::FORMAT, json::write(&review))
            .wait()?)
    }
}
