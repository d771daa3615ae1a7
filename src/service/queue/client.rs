//! The client that a job counts against, which follows a request without being passed along.

tokio::task_local! {
    static CURRENT: Client;
}

/// One address, however many players it brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Client {
    /// `None` for the server itself.
    pub(super) slot: Option<u16>,
    /// If false, only the queue's totals limit how many jobs the client may have. It takes turns either
    /// way.
    pub(super) is_budgeted: bool,
}

impl Client {
    const SERVER: Client = Client {
        slot: None,
        is_budgeted: false,
    };

    pub fn new(slot: u16, is_budgeted: bool) -> Client {
        Client {
            slot: Some(slot),
            is_budgeted,
        }
    }

    /// Whatever `request` queues, and whatever those jobs queue in turn, is this client's.
    pub fn asks<F: Future>(self, request: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(self, request)
    }

    pub(in crate::service) fn works<T>(self, job: impl FnOnce() -> T) -> T {
        CURRENT.sync_scope(self, job)
    }

    pub(in crate::service) fn current() -> Client {
        CURRENT.try_with(|client| *client).unwrap_or(Client::SERVER)
    }
}
