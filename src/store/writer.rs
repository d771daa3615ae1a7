//! The one thread that writes. Whatever is queued shares a commit, so durability costs little under
//! load. Each write has a savepoint, so one that fails or is refused is undone alone.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::Pin,
    sync::mpsc,
    task::{Context, Poll},
    thread,
};

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;

use super::error::{Result, StoreError};

const LARGEST_GROUP: usize = 256;

/// Does its work, and returns whether to keep it, with what to do once the commit's fate is known.
type Job = Box<dyn FnOnce(Result<&Connection>) -> (bool, Reply) + Send>;
type Reply = Box<dyn FnOnce(Result<()>)>;

/// A queued write. It yields its result once that is on disk. Dropping it does not cancel the write.
#[must_use]
pub struct Commit<T, E = StoreError>(oneshot::Receiver<Result<T, E>>);

impl<T, E: From<StoreError>> Commit<T, E> {
    /// For threads outside the web server's runtime.
    pub fn wait(self) -> Result<T, E> {
        self.0.blocking_recv().unwrap_or_else(|_| abandoned())
    }
}

impl<T, E: From<StoreError>> Future for Commit<T, E> {
    type Output = Result<T, E>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let polled = Pin::new(&mut self.0).poll(context);
        polled.map(|reply| reply.unwrap_or_else(|_| abandoned()))
    }
}

fn abandoned<T, E: From<StoreError>>() -> Result<T, E> {
    Err(StoreError::Abandoned.into())
}

/// Each queued job has a request or a thread waiting on it, which bounds the queue.
pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    pub fn start(mut connection: Connection) -> io::Result<Writer> {
        let (sender, queue) = mpsc::channel::<Job>();
        let write_groups = move || {
            while let Ok(first) = queue.recv() {
                let queued = queue.try_iter().take(LARGEST_GROUP - 1);
                let mut jobs = [first]
                    .into_iter()
                    .chain(queued)
                    .collect::<Vec<_>>()
                    .into_iter();
                let mut replies = Vec::new();
                let committed = commit(&mut connection, &mut jobs, &mut replies);
                if let Err(error) = &committed {
                    replies.extend(jobs.map(|job| job(Err(error.clone())).1));
                }
                for reply in replies {
                    reply(committed.clone());
                }
            }
        };
        thread::Builder::new()
            .name("writer".into())
            .spawn(write_groups)?;
        Ok(Writer(sender))
    }

    pub fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Commit<T> {
        self.write_then(work, |_| ())
    }

    /// `on_commit` runs once the write is on disk, even if the caller has stopped waiting.
    pub fn write_then<T: Send + 'static, E: From<StoreError> + Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, E> + Send + 'static,
        on_commit: impl FnOnce(&T) + Send + 'static,
    ) -> Commit<T, E> {
        let (sender, result) = oneshot::channel();
        let job: Job = Box::new(move |db| {
            let guarded = |db| catch_unwind(AssertUnwindSafe(|| work(db)));
            let done = db.map_err(E::from);
            let done = done.and_then(|db| guarded(db).unwrap_or_else(|_| abandoned()));
            let is_kept = done.is_ok();
            let reply = move |committed: Result<()>| {
                let outcome = committed.map_err(E::from).and(done).inspect(on_commit);
                let _ = sender.send(outcome);
            };
            (is_kept, Box::new(reply))
        });
        // If the thread is gone the job is dropped, which the `Commit` reports.
        let _ = self.0.send(job);
        Commit(result)
    }
}

fn commit(
    connection: &mut Connection,
    jobs: &mut impl Iterator<Item = Job>,
    replies: &mut Vec<Reply>,
) -> Result<()> {
    // A deferred transaction that meets another writer fails at once, whatever the busy timeout.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let run = |sql| transaction.prepare_cached(sql)?.execute([]);
    loop {
        run("SAVEPOINT job")?;
        let Some(job) = jobs.next() else {
            break;
        };
        let (is_kept, reply) = job(Ok(&transaction));
        replies.push(reply);
        if !is_kept {
            run("ROLLBACK TO job")?;
        }
        run("RELEASE job")?;
    }
    Ok(transaction.commit()?)
}
