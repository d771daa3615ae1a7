//! What happens around every request, with one middleware for each job. `server.rs` has their order.

mod client;
mod compress;
mod guards;
mod headers;
mod held_answer;
mod language;
mod refusals;
mod request_log;

pub use client::attribute_to_client;
pub use compress::compress;
pub use guards::{limit_rate, refuse_cross_site};
pub use headers::add_headers;
pub use held_answer::hold_until_sent;
pub use language::switch_language;
pub use refusals::explain_refusals;
pub use request_log::log_request;
