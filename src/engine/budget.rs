//! The limits of a search, and the count of nodes against them.

use std::time::{Duration, Instant};

use super::control::{Control, NODES_BETWEEN_CHECKS};

/// A search ends at whichever limit comes first. With nodes alone it is repeatable.
#[derive(Clone)]
pub struct Limits {
    pub deadline: Option<Instant>,
    pub nodes: u64,
    /// In moves, for the alpha-beta search.
    pub depth: i32,
    pub control: Control,
}

impl Limits {
    pub fn nodes(nodes: u64) -> Limits {
        Limits {
            deadline: None,
            nodes,
            depth: i32::MAX,
            control: Control::default(),
        }
    }

    /// The clock starts now, so setting up the position counts too.
    pub fn time(time: Duration) -> Limits {
        Limits {
            deadline: Instant::now().checked_add(time),
            ..Limits::nodes(u64::MAX)
        }
    }

    /// The same limits, for a search that `control` may pause and end.
    pub fn under(self, control: &Control) -> Limits {
        Limits {
            control: control.clone(),
            ..self
        }
    }

    /// The same limits, with no more than `nodes`.
    pub fn at_most(&self, nodes: u64) -> Limits {
        Limits {
            nodes: self.nodes.min(nodes),
            ..self.clone()
        }
    }

    /// The same limits, with half of the time that is left.
    pub fn first_half(&self) -> Limits {
        let now = Instant::now();
        let halfway = |deadline: Instant| now + deadline.saturating_duration_since(now) / 2;
        Limits {
            deadline: self.deadline.map(halfway),
            ..self.clone()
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
pub struct SearchBudget {
    limits: Limits,
    spent: u64,
    exhausted: bool,
}

impl SearchBudget {
    pub fn new(limits: Limits) -> SearchBudget {
        SearchBudget {
            limits,
            spent: 0,
            exhausted: false,
        }
    }

    /// A fresh budget with the same limits, for a helper thread that `control` ends.
    pub fn for_helper(&self, control: &Control) -> SearchBudget {
        SearchBudget::new(self.limits.clone().under(control))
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
    pub fn share<T>(&mut self, share: Share, work: impl FnOnce(&mut SearchBudget) -> T) -> T {
        let deadline = self.limits.deadline.map(|deadline| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now) / 100 * share.percent
        });
        let nodes_left = self.limits.nodes.saturating_sub(self.spent);
        let nodes = nodes_left.saturating_mul(share.percent.into()) / 100;
        let nodes = nodes.min(share.most_nodes);
        let mut part = SearchBudget::new(Limits {
            deadline,
            nodes,
            ..self.limits.clone()
        });
        let result = work(&mut part);
        self.charge(part.spent);
        result
    }

    #[inline(always)]
    fn is_late(&self) -> bool {
        if !self.spent.is_multiple_of(NODES_BETWEEN_CHECKS) {
            return false;
        }
        let is_past = |deadline| Instant::now() >= deadline;
        !self.limits.control.proceed() || self.limits.deadline.is_some_and(is_past)
    }
}
