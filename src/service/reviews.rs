//! Reviewing games in the background, and judging second tries.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::Mutex;

use super::{Result, Service, ServiceError, TypedCell};
use crate::{
    analysis::{Answer, Blunder, Review},
    game::{Cell, Game},
    model::{GameId, PlayerId, Refusal, SeatedGame, place},
};

const MOST_WAITING: usize = 64;

pub struct QueuedReview {
    game: GameId,
    moves_done: usize,
}

/// The first is under way.
pub type ReviewQueue = Mutex<VecDeque<QueuedReview>>;

#[derive(Clone, Copy)]
pub struct ReviewProgress {
    pub moves_done: usize,
    pub games_ahead: usize,
}

pub enum ReviewState {
    Running(ReviewProgress),
    Done(Review),
}

/// One mistake of a reviewed game, set up to be played again.
pub struct SecondTry {
    pub seated: SeatedGame,
    pub review: Review,
    pub blunder: Blunder,
    /// The position before the mistake, with the attempt if that is right.
    pub board: Game,
    pub attempt: Option<Attempt>,
}

#[derive(Clone, Copy)]
pub struct Attempt {
    pub cell: Cell,
    /// Whether it is as good as the engine's move.
    pub is_right: bool,
}

impl Service {
    /// Asking for a review starts it, if `admit` agrees. That is asked only when there is work to start.
    pub async fn review<E: From<ServiceError>>(
        self: &Arc<Self>,
        id: &GameId,
        admit: impl FnOnce() -> std::result::Result<(), E>,
    ) -> std::result::Result<(SeatedGame, ReviewState), E> {
        // The queue is read first because a review is stored before it leaves the queue.
        let progress = progress_in(&self.reviews.lock(), id);
        let (seated, review) = self.replay(id).await?;
        if !seated.can_be_reviewed() {
            return Err(ServiceError::from(Refusal::StillPlaying).into());
        }
        let state = match (review, progress) {
            (Some(review), _) => ReviewState::Done(review),
            (None, Some(progress)) => ReviewState::Running(progress),
            (None, None) => {
                admit()?;
                ReviewState::Running(self.queue_review(id)?)
            }
        };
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

    /// `None` unless the game's review blames move `ply`. With a cell, it judges that attempt.
    pub async fn second_try(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        id: &GameId,
        ply: usize,
        typed: Option<TypedCell>,
    ) -> Result<Option<SecondTry>> {
        let (seated, Some(review)) = self.replay(id).await? else {
            return Ok(None);
        };
        let Some(blunder) = review.blunder_at(ply).cloned() else {
            return Ok(None);
        };
        let mut second_try = SecondTry {
            board: seated.game.at(blunder.ply - 1),
            seated,
            review,
            blunder,
            attempt: None,
        };
        if let Some(typed) = typed {
            self.judge(visitor, &mut second_try, typed).await?;
        }
        Ok(Some(second_try))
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

    async fn judge(
        &self,
        visitor: Option<&PlayerId>,
        second_try: &mut SecondTry,
        typed: TypedCell,
    ) -> Result<()> {
        let mut tried = second_try.board.clone();
        let cell = typed.on_board(tried.rules())?;
        place(&mut tried, cell)?;
        let asker = visitor.cloned().unwrap_or_else(PlayerId::random);
        let game = second_try.seated.game.clone();
        let blunder = second_try.blunder.clone();
        let ticket = self.thinkers.reserve(&asker)?;
        let is_right = ticket
            .run(
                move |_| Ok(Answer::to_second_try(&game, &blunder, cell, &|| ()).name() == "right"),
            )
            .await?;
        if is_right {
            second_try.board = tried;
        }
        second_try.attempt = Some(Attempt { cell, is_right });
        Ok(())
    }

    fn queue_review(&self, id: &GameId) -> Result<ReviewProgress> {
        let mut queue = self.reviews.lock();
        if let Some(progress) = progress_in(&queue, id) {
            return Ok(progress);
        }
        let games_ahead = queue.len();
        if games_ahead == MOST_WAITING {
            return Err(ServiceError::Busy);
        }
        queue.push_back(QueuedReview {
            game: id.clone(),
            moves_done: 0,
        });
        self.review_bell.ring();
        Ok(ReviewProgress {
            moves_done: 0,
            games_ahead,
        })
    }

    fn run_review(&self, id: &GameId) -> Result<()> {
        let Some(seated) = self.store.game(id)? else {
            return Ok(());
        };
        let pause = || self.thinkers.give_way(None);
        let progress = |review: &Review| {
            if let Some(current) = self.reviews.lock().front_mut() {
                current.moves_done = seated.game.moves().len() - review.unjudged;
            }
        };
        let run = || Review::of(&seated.game, &pause, &progress);
        let review = catch_unwind(AssertUnwindSafe(run)).map_err(|_| ServiceError::SearchFailed)?;
        let commit = self.store.save_review(&seated, Review::FORMAT, review);
        Ok(commit.wait()?)
    }
}

fn progress_in(queue: &VecDeque<QueuedReview>, id: &GameId) -> Option<ReviewProgress> {
    let games_ahead = queue.iter().position(|queued| queued.game == *id)?;
    Some(ReviewProgress {
        moves_done: queue[games_ahead].moves_done,
        games_ahead,
    })
}
