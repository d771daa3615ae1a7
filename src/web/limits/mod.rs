//! How much one client, and all clients together, may ask for, store and hold.

mod body;
mod budget;
mod connection;
mod open_files;
mod rates;
mod transfer_timeout;

pub use body::{Body, SMALL_BODY};
pub use budget::{Claim, RETRY_SECONDS};
pub use connection::{ConnectionStatus, LimitedConnection};
pub use rates::{Holding, Rate, RateLimits, Stored};
