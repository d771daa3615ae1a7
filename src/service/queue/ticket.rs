//! A place in the queue, and the job that takes it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::Instant,
};

use tokio::sync::oneshot;

use super::{
    JobKind, Turn,
    dispatcher::{Dispatcher, Work},
    kinds::CancelReason,
    scheduler::{JobId, JobState},
};
use crate::{
    computer::Cancelled,
    model::GameId,
    service::{Result, ServiceError},
};

/// A reserved place in the queue. It is taken before a move is stored, so that a "busy" refusal changes
/// nothing.
pub struct Ticket {
    reservation: Reservation,
    game: Option<GameId>,
}

/// Yields the result of the work. Dropping it cancels an answer, a review, or an awaited training that
/// has not begun. Moves and other training go on.
pub struct Job<T> {
    reservation: Reservation,
    result: oneshot::Receiver<Result<T>>,
}

struct Reservation {
    dispatcher: Arc<Dispatcher>,
    id: JobId,
}

impl Ticket {
    pub(super) fn new(dispatcher: Arc<Dispatcher>, id: JobId) -> Ticket {
        Ticket {
            reservation: Reservation { dispatcher, id },
            game: None,
        }
    }

    /// The job is cancelled if this game is deleted.
    pub fn about(mut self, game: &GameId) -> Ticket {
        self.game = Some(game.clone());
        self
    }

    /// Queues `work`. If its searches are cancelled, the job fails with the reason, whatever `work` returns.
    pub fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Turn) -> Result<T> + Send + 'static,
    ) -> Job<T> {
        let (reply, result) = oneshot::channel();
        let work: Work = Box::new(move |start| {
            let outcome = start.map_err(ServiceError::from).and_then(|start| {
                let turn = Turn::new(start);
                let outcome = catch_unwind(AssertUnwindSafe(|| work(&turn)));
                turn.end()?;
                outcome.unwrap_or(Err(ServiceError::SearchFailed))
            });
            let _ = reply.send(outcome);
        });
        let Ticket { reservation, game } = self;
        let mut state = reservation.dispatcher.state.lock();
        state.scheduler.submit(reservation.id, game, Instant::now());
        state.not_begun.insert(reservation.id, work);
        reservation.dispatcher.dispatch(&mut state);
        drop(state);
        Job {
            reservation,
            result,
        }
    }
}

impl<T> Job<T> {
    /// Blocks until the result comes. This is for threads outside the web server's runtime.
    pub fn wait(self) -> Result<T> {
        let result = self.result.blocking_recv();
        result.unwrap_or(Err(ServiceError::SearchFailed))
    }

    /// Keeps the job from lapsing for another minute, and says how many of its kind it waits for.
    /// `None` once it has ended.
    pub fn ask_after(&self) -> Option<usize> {
        let scheduler = &mut self.reservation.dispatcher.state.lock().scheduler;
        scheduler.ask_after(self.reservation.id, Instant::now())
    }

    pub fn has_ended(&self) -> bool {
        let scheduler = &self.reservation.dispatcher.state.lock().scheduler;
        scheduler.get(self.reservation.id).is_none()
    }

    /// The result, or `None` if the job has not ended.
    pub fn take_result(&mut self) -> Option<Result<T>> {
        self.result.try_recv().ok()
    }
}

impl<T> Future for Job<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        let polled = Pin::new(&mut self.result).poll(context);
        polled.map(|result| result.unwrap_or(Err(ServiceError::SearchFailed)))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut state = self.dispatcher.state.lock();
        let Some(job) = state.scheduler.get(self.id) else {
            return;
        };
        let is_unwanted = job.state == JobState::Reserved
            || job.kind.needs_an_asker()
            || job.kind == JobKind::AwaitedTraining && state.not_begun.contains_key(&self.id);
        if is_unwanted {
            state.cancel(self.id, CancelReason::Unwanted);
            self.dispatcher.dispatch(&mut state);
        }
    }
}

impl From<CancelReason> for ServiceError {
    fn from(reason: CancelReason) -> ServiceError {
        match reason {
            CancelReason::GameDeleted => ServiceError::NoSuchGame,
            CancelReason::Unwanted => ServiceError::Busy,
        }
    }
}

/// This lets a job leave with `?`. `Ticket::run` then reports the real reason in its place.
impl From<Cancelled> for ServiceError {
    fn from(_: Cancelled) -> ServiceError {
        ServiceError::Busy
    }
}
