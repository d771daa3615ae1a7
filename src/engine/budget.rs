//! When to stop thinking.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// A search ends at whichever limit comes first. With nodes alone it is repeatable.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub deadline: Option<Instant>,
    pub nodes: u64,
    /// In moves, for the alpha-beta search.
    pub depth: i32,
    /// Ends the search once it is set.
    pub stop: Option<&'static AtomicBool>,
}

impl Limits {
    pub const fn nodes(nodes: u64) -> Limits {
        Limits {
            deadline: None,
            nodes,
            depth: i32::MAX,
            stop: None,
        }
    }

    /// The clock starts now, so setting up the position counts too.
    pub fn time(time: Duration) -> Limits {
        Limits {
            deadline: Instant::now().checked_add(time),
            ..Limits::nodes(u64::MAX)
        }
    }

    /// With half of the time that is left.
    pub fn first_half(self) -> Limits {
        let now = Instant::now();
        let halfway = |deadline: Instant| now + deadline.saturating_duration_since(now) / 2;
        Limits {
            deadline: self.deadline.map(halfway),
            ..self
        }
    }
}

/// A part of what is left of a budget.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    percent: u32,
    most_nodes: u64,
}

impl Share {
    pub const fn percent(percent: u32) -> Share {
        debug_assert!(percent <= 100);
        Share {
            percent,
            most_nodes: u64::MAX,
        }
    }

    pub const fn at_most(self, most_nodes: u64) -> Share {
        Share { most_nodes, ..self }
    }
}

/// Counts nodes against limits.
pub struct Budget {
    limits: Limits,
    spent: u64,
    exhausted: bool,
    /// For a helper: set when the search that it helps has ended.
    is_over: Option<Arc<AtomicBool>>,
}

/// Often enough for a crowded 100x100 board, where one node can take a tenth of a millisecond.
const NODES_BETWEEN_CLOCK_READINGS: u64 = 32;

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        Budget {
            limits,
            spent: 0,
            exhausted: false,
            is_over: None,
        }
    }

    /// The same limits, for another thread, until `is_over` is set.
    pub fn for_helper(&self, is_over: &Arc<AtomicBool>) -> Budget {
        Budget {
            is_over: Some(Arc::clone(is_over)),
            ..Budget::new(self.limits)
        }
    }

    /// Counts nodes that were searched on another budget.
    pub fn charge(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    /// Pays for one node. False once the budget has run out.
    pub fn spend(&mut self) -> bool {
        self.exhausted |= self.spent >= self.limits.nodes || self.is_late();
        self.spent += u64::from(!self.exhausted);
        !self.exhausted
    }

    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn depth(&self) -> i32 {
        self.limits.depth
    }

    /// Runs `work` on a budget of its own, and pays for what that spends.
    pub fn share<T>(&mut self, share: Share, work: impl FnOnce(&mut Budget) -> T) -> T {
        let deadline = self.limits.deadline.map(|deadline| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now) / 100 * share.percent
        });
        let nodes_left = self.limits.nodes.saturating_sub(self.spent);
        let nodes = nodes_left.saturating_mul(share.percent.into()) / 100;
        let nodes = nodes.min(share.most_nodes);
        let mut part = Budget::new(Limits {
            deadline,
            nodes,
            ..self.limits
        });
        let result = work(&mut part);
        self.charge(part.spent);
        result
    }

    #[inline(always)]
    fn is_late(&self) -> bool {
        if !self.spent.is_multiple_of(NODES_BETWEEN_CLOCK_READINGS) {
            return false;
        }
        super::pause::pause();
        let Limits { deadline, stop, .. } = self.limits;
        deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || stop.is_some_and(|stop| stop.load(Relaxed))
            || self.is_over.as_ref().is_some_and(|it| it.load(Relaxed))
    }
}
