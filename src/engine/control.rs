//! The one way to pause, stop or cancel a search from outside.

use std::sync::{
    Arc,
    atomic::{AtomicU8, AtomicU64, Ordering::Relaxed},
};

/// A search consults its control this often.
pub const NODES_BETWEEN_CHECKS: u64 = 32;

/// The work was cancelled, so it has proved nothing and has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was cancelled")]
pub struct Cancelled;

/// A handle on every search that has a clone of it in its `Limits`. The default never pauses.
#[derive(Clone, Default)]
pub struct Control(Arc<Signals>);

#[derive(Default)]
struct Signals {
    status: AtomicU8,
    pause: Option<Box<dyn Fn() -> Result<(), Cancelled> + Send + Sync>>,
}

// The bits of `Signals::status`.
const STOPPED: u8 = 1;
const CANCELLED: u8 = 2;

impl Control {
    /// Searches call `pause` every few nodes. It may block, which changes nothing that a search
    /// limited by nodes finds. Its first error cancels the handle.
    pub fn pausing(pause: impl Fn() -> Result<(), Cancelled> + Send + Sync + 'static) -> Control {
        Control(Arc::new(Signals {
            status: AtomicU8::default(),
            pause: Some(Box::new(pause)),
        }))
    }

    /// A handle that follows this one, and also cancels itself after about this many `nodes` in all.
    pub fn ending_after(&self, nodes: u64) -> Control {
        let (outer, searched) = (self.clone(), AtomicU64::default());
        Control::pausing(move || {
            let goes_on =
                outer.proceed() && searched.fetch_add(NODES_BETWEEN_CHECKS, Relaxed) < nodes;
            goes_on.then_some(()).ok_or(Cancelled)
        })
    }

    /// Until `resume`, searches answer at once with the best move so far, as at their deadline.
    pub fn stop(&self) {
        self.0.status.fetch_or(STOPPED, Relaxed);
    }

    pub fn resume(&self) {
        self.0.status.fetch_and(!STOPPED, Relaxed);
    }

    /// Ends the searches for good. The work that they belong to returns `Cancelled`.
    pub fn cancel(&self) {
        self.0.status.fetch_or(CANCELLED, Relaxed);
    }

    /// Hands out `result` unless the handle is cancelled. A cancelled search returns as if it had run
    /// out of nodes, so whatever is built on searches must leave through this or `check`.
    pub fn finish<T>(&self, result: T) -> Result<T, Cancelled> {
        self.check().map(|()| result)
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        match self.0.status.load(Relaxed) & CANCELLED {
            0 => Ok(()),
            _ => Err(Cancelled),
        }
    }

    /// Lets the owner pause this thread, then says whether to go on searching.
    #[inline(never)]
    pub fn proceed(&self) -> bool {
        if let Some(pause) = &self.0.pause
            && self.check().and_then(|()| pause()).is_err()
        {
            self.cancel();
        }
        self.0.status.load(Relaxed) == 0
    }
}
