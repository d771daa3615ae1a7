//! The web server. Nothing here runs SQL or a search. Each folder uses only those listed before it:
//! `error`, `http`, `limits`, `i18n`, `session`, `forms`, `views`, `routes`, `middleware`, `server`.

mod error;
mod forms;
mod http;
mod i18n;
mod limits;
mod middleware;
mod routes;
mod server;
mod session;
mod views;

pub use http::{BasePath, PublicUrl, Site};
pub use limits::RateLimits;
pub use server::{listen, serve};
