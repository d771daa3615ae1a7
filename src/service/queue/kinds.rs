//! The kinds of job, how urgent each is, and how many there may be.

/// A job's priority, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Live,
    Awaited,
    Background,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// The computer's answer in a game. It is made even if its request has gone.
    Move,
    /// A hint, an analysis, a second try, a puzzle or a digest.
    Answer,
    Review,
    Training,
    /// Training, or a reset of the Rival, that a request waits for.
    AwaitedTraining,
}

/// Why a job is cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CancelReason {
    GameDeleted,
    Unwanted,
}

/// How many jobs of one kind the queue takes.
pub struct Capacity {
    pub in_all: usize,
    pub for_a_client: usize,
    pub for_a_player: usize,
}

/// How many jobs of one class may be under way. Each holds a thread and the engine's tables.
pub struct Concurrency {
    pub in_all: usize,
    pub for_a_client: usize,
}

impl Class {
    pub const ALL: [Class; 3] = [Class::Live, Class::Awaited, Class::Background];

    pub fn concurrency(self, cores: usize) -> Concurrency {
        match self {
            // There are enough that a quick move can begin among long ones, whose tables shrink to
            // match.
            Class::Live => Concurrency {
                in_all: 4 * cores + 16,
                for_a_client: cores + 2,
            },
            Class::Awaited | Class::Background => Concurrency {
                in_all: 2 * cores + 4,
                for_a_client: cores + 1,
            },
        }
    }
}

impl JobKind {
    pub fn class(self) -> Class {
        match self {
            JobKind::Move => Class::Live,
            JobKind::Answer | JobKind::AwaitedTraining => Class::Awaited,
            JobKind::Review | JobKind::Training => Class::Background,
        }
    }

    pub fn capacity(self) -> Capacity {
        let (in_all, for_a_client) = match self {
            JobKind::Move => (1024, 256),
            _ => (256, 64),
        };
        Capacity {
            in_all,
            for_a_client,
            for_a_player: 8,
        }
    }

    pub fn is_training(self) -> bool {
        matches!(self, JobKind::Training | JobKind::AwaitedTraining)
    }

    /// Whether the job is useful only while a request waits for it or polls it.
    pub fn needs_an_asker(self) -> bool {
        matches!(self, JobKind::Answer | JobKind::Review)
    }
}
