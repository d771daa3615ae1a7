//! A background thread that sleeps until it is notified of work. It never searches: the queue does.

use std::{
    io,
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::Duration,
};

use super::error::Result;

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Notifier(SyncSender<()>);

pub struct Worker(Receiver<()>);

pub fn notifier_and_worker() -> (Notifier, Worker) {
    let (notifier, worker) = mpsc::sync_channel(1);
    (Notifier(notifier), Worker(worker))
}

impl Notifier {
    pub fn notify(&self) {
        // A full channel means that the worker has been notified already.
        let _ = self.0.try_send(());
    }
}

impl Worker {
    /// Calls `step` until it reports nothing left to do, and again after each notification.
    pub fn spawn(
        self,
        name: &'static str,
        step: impl Fn() -> Result<bool> + Send + 'static,
    ) -> io::Result<()> {
        let work = move || {
            loop {
                match step() {
                    Ok(true) => {}
                    Ok(false) => {
                        if self.0.recv().is_err() {
                            return;
                        }
                    }
                    Err(error) => {
                        log::warn!("the {name} thread will try again: {error}");
                        thread::sleep(PAUSE_AFTER_FAILURE);
                    }
                }
            }
        };
        thread::Builder::new()
            .name(name.into())
            .spawn(work)
            .map(drop)
    }
}
