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
    Kind, Shared, Turn, Work,
    kinds::Stop,
    order::{JobId, State},
};
use crate::{
    model::GameId,
    service::{Result, ServiceError},
};

/// It is taken before a move is stored, so that "busy" changes nothing.
pub struct Ticket {
    place: Place,
    game: Option<GameId>,
}

/// Yields the result of the work. Dropping it cancels an answer or a review, and an awaited study
/// that has not begun. Moves and other studies go on.
pub struct Job<T> {
    place: Place,
    result: oneshot::Receiver<Result<T>>,
}

struct Place {
    shared: Arc<Shared>,
    id: JobId,
}

impl Ticket {
    pub(super) fn new(shared: Arc<Shared>, id: JobId) -> Ticket {
        Ticket {
            place: Place { shared, id },
            game: None,
        }
    }

    /// The job is cancelled if this game is deleted.
    pub fn about(mut self, game: &GameId) -> Ticket {
        self.game = Some(game.clone());
        self
    }

    pub fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Turn) -> Result<T> + Send + 'static,
    ) -> Job<T> {
        let (reply, result) = oneshot::channel();
        let work: Work = Box::new(move |turn| {
            let outcome = turn.map_err(ServiceError::from).and_then(|turn| {
                let outcome = catch_unwind(AssertUnwindSafe(|| work(turn)));
                turn.shared.finish(turn.id);
                outcome.unwrap_or_else(|cause| match cause.downcast::<Stop>() {
                    Ok(stop) => Err((*stop).into()),
                    Err(_) => Err(ServiceError::SearchFailed),
                })
            });
            let _ = reply.send(outcome);
        });
        let Ticket { place, game } = self;
        let mut desk = place.shared.desk.lock();
        desk.order.submit(place.id, game, Instant::now());
        desk.not_begun.insert(place.id, work);
        place.shared.dispatch(&mut desk);
        drop(desk);
        Job { place, result }
    }
}

impl<T> Job<T> {
    /// For threads outside the web server's runtime.
    pub fn wait(self) -> Result<T> {
        let result = self.result.blocking_recv();
        result.unwrap_or(Err(ServiceError::SearchFailed))
    }

    /// Keeps it alive for another minute, and says how many of its kind it waits for. `None` once it
    /// has ended.
    pub fn ask_after(&self) -> Option<usize> {
        let order = &mut self.place.shared.desk.lock().order;
        order.ask_after(self.place.id, Instant::now())
    }

    pub fn has_ended(&self) -> bool {
        let order = &self.place.shared.desk.lock().order;
        order.get(self.place.id).is_none()
    }

    /// `None` until there is one.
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

impl Drop for Place {
    fn drop(&mut self) {
        let mut desk = self.shared.desk.lock();
        let Some(job) = desk.order.get(self.id) else {
            return;
        };
        let is_unwanted = job.state == State::Reserved
            || job.kind.needs_an_asker()
            || job.kind == Kind::AwaitedStudy && desk.not_begun.contains_key(&self.id);
        if is_unwanted {
            desk.stop(self.id, Stop::Unwanted);
            self.shared.dispatch(&mut desk);
        }
    }
}

impl From<Stop> for ServiceError {
    fn from(stop: Stop) -> ServiceError {
        match stop {
            Stop::GameDeleted => ServiceError::NoSuchGame,
            Stop::Unwanted => ServiceError::Busy,
        }
    }
}
