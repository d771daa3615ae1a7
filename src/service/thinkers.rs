//! A fixed number of threads for searches that somebody is waiting on, shared fairly between visitors.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::oneshot;

use super::{Result, ServiceError};
use crate::model::PlayerId;

const MOST_JOBS: usize = 256;
const MOST_JOBS_FOR_A_VISITOR: usize = 8;
/// With this many jobs about, the places that are left are kept for live moves.
const MOST_JOBS_TO_JOIN_PATIENTLY: usize = 64;
/// However long the queue, a move gets this much thought.
const LEAST_TIME: Duration = Duration::from_millis(20);
const LONGEST_WAY_GIVEN: Duration = Duration::from_millis(500);

struct Job {
    visitor: PlayerId,
    /// Whether it is for a game in play, which goes before any analysis.
    is_live: bool,
    queued_at: Instant,
    work: Box<dyn FnOnce(Duration) + Send>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    running: HashSet<PlayerId>,
    /// Tickets held by each visitor, whether queued yet or not.
    tickets: HashMap<PlayerId, usize>,
}

struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
    threads: usize,
    think_time: Duration,
}

pub struct Thinkers(Arc<Shared>);

/// A place in the queue. It is taken before a move is stored, so that "busy" changes nothing.
pub struct Ticket {
    shared: Arc<Shared>,
    visitor: PlayerId,
}

impl Thinkers {
    pub fn start(threads: usize, think_time: Duration) -> io::Result<Thinkers> {
        let shared = Arc::new(Shared {
            queue: Mutex::default(),
            changed: Condvar::new(),
            threads,
            think_time,
        });
        for _ in 0..threads {
            let shared = shared.clone();
            thread::Builder::new()
                .name("thinker".into())
                .spawn(move || shared.serve())?;
        }
        Ok(Thinkers(shared))
    }

    /// Holds background work back while live jobs leave it no spare core, unless `awaited_by` is one of
    /// those waiting. It never waits long, so that a busy server still gets its studies done.
    pub fn give_way(&self, awaited_by: Option<&PlayerId>) {
        let must_wait = |queue: &mut Queue| {
            queue.running.len() >= (self.0.threads - 1).max(1)
                && awaited_by.is_none_or(|visitor| !queue.tickets.contains_key(visitor))
        };
        self.0
            .changed
            .wait_while_for(&mut self.0.queue.lock(), must_wait, LONGEST_WAY_GIVEN);
    }

    /// Runs `work` once no live job waits. Whenever it calls the pause that it is given, its thread
    /// first does the live jobs that have come since.
    pub async fn run_giving_way<T: Send + 'static>(
        &self,
        asker: &PlayerId,
        work: impl FnOnce(&dyn Fn()) -> T + Send + 'static,
    ) -> Result<T> {
        // Under a name of its own, or the asker's live move would wait for their analysis.
        let name = PlayerId::from(format!("analysis for {asker}").as_str());
        let ticket = self.reserve_below(MOST_JOBS_TO_JOIN_PATIENTLY, &name)?;
        let shared = self.0.clone();
        let work = move |_| Ok(work(&|| shared.serve_live_jobs()));
        ticket.queue(false, work).await
    }

    pub fn reserve(&self, visitor: &PlayerId) -> Result<Ticket> {
        self.reserve_below(MOST_JOBS, visitor)
    }

    fn reserve_below(&self, most_jobs: usize, visitor: &PlayerId) -> Result<Ticket> {
        let tickets = &mut self.0.queue.lock().tickets;
        let held_by_all: usize = tickets.values().sum();
        let held_by_visitor = tickets.get(visitor).copied().unwrap_or(0);
        if held_by_all >= most_jobs || held_by_visitor >= MOST_JOBS_FOR_A_VISITOR {
            return Err(ServiceError::Busy);
        }
        *tickets.entry(visitor.clone()).or_default() += 1;
        Ok(Ticket {
            shared: self.0.clone(),
            visitor: visitor.clone(),
        })
    }
}

impl Ticket {
    /// Runs `work` with the time it may take. It runs to its end even if the caller stops waiting.
    pub fn run<T: Send + 'static, F>(self, work: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        F: FnOnce(Duration) -> Result<T> + Send + 'static,
    {
        self.queue(true, work)
    }

    fn queue<T: Send + 'static, F>(
        self,
        is_live: bool,
        work: F,
    ) -> impl Future<Output = Result<T>> + use<T, F>
    where
        F: FnOnce(Duration) -> Result<T> + Send + 'static,
    {
        let (reply, result) = oneshot::channel();
        let shared = self.shared.clone();
        let visitor = self.visitor.clone();
        let work = Box::new(move |time| {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(time)));
            drop(self);
            let _ = reply.send(outcome.unwrap_or(Err(ServiceError::SearchFailed)));
        });
        shared.queue.lock().waiting.push_back(Job {
            visitor,
            is_live,
            queued_at: Instant::now(),
            work,
        });
        shared.changed.notify_all();
        async { result.await.unwrap_or(Err(ServiceError::SearchFailed)) }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let tickets = &mut self.shared.queue.lock().tickets;
        match tickets.get_mut(&self.visitor) {
            Some(held) if *held > 1 => *held -= 1,
            _ => _ = tickets.remove(&self.visitor),
        }
    }
}

impl Shared {
    fn serve(&self) {
        let mut queue = self.queue.lock();
        loop {
            if !self.run_next(&mut queue, true) && !self.run_next(&mut queue, false) {
                self.changed.wait(&mut queue);
            }
        }
    }

    fn serve_live_jobs(&self) {
        let mut queue = self.queue.lock();
        while self.run_next(&mut queue, true) {}
    }

    /// Runs the oldest job of that kind whose visitor has none running, if there is one.
    fn run_next(&self, queue: &mut MutexGuard<'_, Queue>, is_live: bool) -> bool {
        let is_ready = |job: &Job| job.is_live == is_live && !queue.running.contains(&job.visitor);
        let ready = queue.waiting.iter().position(is_ready);
        let Some(job) = ready.and_then(|at| queue.waiting.remove(at)) else {
            return false;
        };
        queue.running.insert(job.visitor.clone());
        let behind = queue.waiting.iter().filter(|job| job.is_live).count();
        let waited = job.queued_at.elapsed();
        let time = share(self.think_time, waited, behind, self.threads);
        MutexGuard::unlocked(queue, || (job.work)(time));
        queue.running.remove(&job.visitor);
        self.changed.notify_all();
        true
    }
}

/// Thinking time that lets everyone now in the queue be answered within about two full thinks.
fn share(think_time: Duration, waited: Duration, behind: usize, threads: usize) -> Duration {
    let left = think_time.saturating_mul(2).saturating_sub(waited);
    left.mul_f64(threads as f64 / (behind + threads) as f64)
        .max(LEAST_TIME)
        .min(think_time)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn time_shrinks_under_load_but_not_below_the_floor() {
        assert_eq!(share(SECOND, Duration::ZERO, 0, 2), SECOND);
        assert_eq!(share(SECOND, SECOND, 18, 2), SECOND / 10);
        assert_eq!(share(SECOND, 5 * SECOND, 200, 2), LEAST_TIME);
    }

    #[test]
    fn a_full_queue_is_busy_until_a_ticket_is_returned() {
        let thinkers = Thinkers::start(1, SECOND).unwrap();
        let eager = PlayerId::random();
        let mut tickets: Vec<_> = (0..MOST_JOBS_FOR_A_VISITOR)
            .map(|_| thinkers.reserve(&eager).unwrap())
            .collect();
        assert!(matches!(thinkers.reserve(&eager), Err(ServiceError::Busy)));
        tickets.extend(
            (MOST_JOBS_FOR_A_VISITOR..MOST_JOBS)
                .map(|_| thinkers.reserve(&PlayerId::random()).unwrap()),
        );
        assert!(matches!(
            thinkers.reserve(&PlayerId::random()),
            Err(ServiceError::Busy)
        ));
        tickets.swap_remove(0);
        assert!(thinkers.reserve(&eager).is_ok());
    }

    #[tokio::test]
    async fn a_visitor_has_one_job_running_and_holds_nobody_else_up() {
        let thinkers = Thinkers::start(2, SECOND).unwrap();
        let eager = PlayerId::random();
        let (release, held) = mpsc::channel();
        let (log, order) = mpsc::channel();
        let logged = |name| {
            let log = log.clone();
            move |_| Ok(log.send(name).is_ok())
        };
        let first = thinkers
            .reserve(&eager)
            .unwrap()
            .run(move |_| Ok(held.recv() == Ok(())));
        let second = thinkers.reserve(&eager).unwrap().run(logged("second"));
        thinkers
            .reserve(&PlayerId::random())
            .unwrap()
            .run(logged("other"))
            .await
            .unwrap();
        release.send(()).unwrap();
        assert!(first.await.unwrap() && second.await.unwrap());
        assert_eq!(order.try_iter().collect::<Vec<_>>(), ["other", "second"]);
    }

    #[tokio::test]
    async fn an_analysis_lets_a_live_move_through_on_the_only_thread() {
        let thinkers = Thinkers::start(1, SECOND).unwrap();
        let visitor = PlayerId::random();
        let (start, started) = oneshot::channel();
        let (play, played) = mpsc::channel();
        let analysis = thinkers.run_giving_way(&visitor, move |pause| {
            start.send(()).unwrap();
            while played.try_recv().is_err() {
                pause();
            }
        });
        let live_move = async {
            started.await.unwrap();
            let ticket = thinkers.reserve(&visitor).unwrap();
            ticket.run(move |_| Ok(play.send(()).is_ok())).await
        };
        let (analysed, moved) = futures_util::future::join(analysis, live_move).await;
        assert!(analysed.is_ok() && moved.unwrap());
    }

    #[tokio::test]
    async fn a_panic_costs_one_reply() {
        let thinkers = Thinkers::start(1, SECOND).unwrap();
        let visitor = PlayerId::random();
        let failed = thinkers
            .reserve(&visitor)
            .unwrap()
            .run::<(), _>(|_| panic!("a bug"))
            .await;
        assert!(matches!(failed, Err(ServiceError::SearchFailed)));
        assert_eq!(
            thinkers
                .reserve(&visitor)
                .unwrap()
                .run(|_| Ok(7))
                .await
                .unwrap(),
            7
        );
    }
}
