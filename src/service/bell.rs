//! A thread for a chore that comes up now and then. It never searches: that is for the queue.

use std::{
    io,
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::Duration,
};

use super::Result;

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);

/// Wakes the thread.
pub struct Bell(SyncSender<()>);

pub struct Worker(Receiver<()>);

pub fn bell_and_worker() -> (Bell, Worker) {
    let (bell, worker) = mpsc::sync_channel(1);
    (Bell(bell), Worker(worker))
}

impl Bell {
    pub fn ring(&self) {
        // Full means that it has been rung already.
        let _ = self.0.try_send(());
    }
}

impl Worker {
    /// Calls `step` until it reports nothing left to do, and again whenever the bell rings.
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
