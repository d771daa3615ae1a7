//! The one thread that writes. Whatever is queued shares a commit, so durability costs little under load.

use std::{
    io,
    pin::Pin,
    sync::mpsc,
    task::{Context, Poll},
    thread,
};

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;

use super::StoreError;

const LARGEST_GROUP: usize = 256;

trait Job: Send {
    fn run(&mut self, connection: &Connection) -> rusqlite::Result<()>;
    fn finish(self: Box<Self>, committed: Result<(), StoreError>);
}

struct Write<F, T> {
    work: Option<F>,
    value: Option<T>,
    reply: oneshot::Sender<Result<T, StoreError>>,
}

impl<F: FnOnce(&Connection) -> rusqlite::Result<T> + Send, T: Send> Job for Write<F, T> {
    fn run(&mut self, connection: &Connection) -> rusqlite::Result<()> {
        if let Some(work) = self.work.take() {
            self.value = Some(work(connection)?);
        }
        Ok(())
    }

    fn finish(self: Box<Self>, committed: Result<(), StoreError>) {
        // The caller may have gone; the write stands all the same.
        let _ = self
            .reply
            .send(committed.and(self.value.ok_or(StoreError::Stopped)));
    }
}

/// A queued write. It yields its result once that is on disk.
#[must_use]
pub struct Commit<T>(oneshot::Receiver<Result<T, StoreError>>);

impl<T> Commit<T> {
    /// For threads outside the web server's runtime.
    pub fn wait(self) -> Result<T, StoreError> {
        self.0.blocking_recv().unwrap_or(Err(StoreError::Stopped))
    }
}

impl<T> Future for Commit<T> {
    type Output = Result<T, StoreError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.0)
            .poll(context)
            .map(|reply| reply.unwrap_or(Err(StoreError::Stopped)))
    }
}

/// Each queued job has a request or a thread waiting on it, which bounds the queue.
pub struct Writer(mpsc::Sender<Box<dyn Job>>);

impl Writer {
    pub fn start(mut connection: Connection) -> io::Result<Writer> {
        let (sender, queue) = mpsc::channel::<Box<dyn Job>>();
        thread::Builder::new()
            .name("writer".into())
            .spawn(move || {
                while let Ok(first) = queue.recv() {
                    let mut group: Vec<_> = [first]
                        .into_iter()
                        .chain(queue.try_iter())
                        .take(LARGEST_GROUP)
                        .collect();
                    let committed = commit(&mut connection, &mut group).map_err(StoreError::from);
                    for job in group {
                        job.finish(committed.clone());
                    }
                }
            })?;
        Ok(Writer(sender))
    }

    /// `work` should fail only when storage does, for that fails every write grouped with it.
    pub fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Commit<T> {
        let (reply, result) = oneshot::channel();
        // If the thread is gone the job is dropped, which the `Commit` reports.
        let _ = self.0.send(Box::new(Write {
            work: Some(work),
            value: None,
            reply,
        }));
        Commit(result)
    }
}

fn commit(connection: &mut Connection, group: &mut [Box<dyn Job>]) -> rusqlite::Result<()> {
    // A deferred transaction that meets another writer fails at once, whatever the busy timeout.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for job in group {
        job.run(&transaction)?;
    }
    transaction.commit()
}
