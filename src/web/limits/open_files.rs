//! How many connections the process can hold. Each is an open file, and once those run out the server
//! can neither accept a connection nor read its database.

use std::thread;

const CONNECTIONS_A_CORE: usize = 2048;
const SURPLUS: usize = 1024;
/// The other open files: the database's for each thread that reads it, and the runtime's own.
const RESERVED: usize = 64;
const RESERVED_A_CORE: usize = 32;

#[derive(Clone, Copy)]
pub struct ConnectionLimits {
    pub served: usize,
    /// Those over the limit, which are open only to be refused.
    pub surplus: usize,
}

impl ConnectionLimits {
    /// Raises the limit of open files as far as is needed and allowed, and fits the connections into it.
    pub fn within_open_files() -> ConnectionLimits {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let (served, reserved) = (
            CONNECTIONS_A_CORE * cores,
            RESERVED + RESERVED_A_CORE * cores,
        );
        let wanted = served + SURPLUS + reserved;
        let allowed = rlimit::increase_nofile_limit(wanted as u64).map_or(wanted, |it| it as usize);
        if allowed >= wanted {
            return ConnectionLimits {
                served,
                surplus: SURPLUS,
            };
        }
        let left = allowed.saturating_sub(reserved).max(allowed / 4);
        let surplus = SURPLUS.min(left / 4);
        let served = left - surplus;
        log::warn!(
            "the system allows {allowed} open files, so {served} connections are served at once"
        );
        ConnectionLimits { served, surplus }
    }
}
