//! Routes, cookie, guards and views. Nothing here runs SQL or a search.

mod address;
mod answer;
mod assets;
mod body;
mod budget;
mod client;
mod compress;
mod cookies;
mod error;
mod extract;
mod fields;
mod guard;
mod history_filter;
mod identity;
mod import_form;
mod invitation_form;
mod language;
mod limits;
mod look;
mod origin;
mod page;
mod patience;
mod preference;
mod record_words;
mod respond;
mod routes;
mod rule_form;
mod server;
mod session;
mod settings;
mod study_query;
mod views;
mod wire;

use std::sync::Arc;

use actix_web::cookie::Key;

pub use address::{BasePath, PublicUrl};
pub use limits::RateLimits;
pub use server::serve;

use crate::service::Service;

/// What every request shares.
pub struct Site {
    service: Arc<Service>,
    key: Key,
    base: String,
    public_url: Option<PublicUrl>,
    limits: RateLimits,
}

impl Site {
    pub fn new(
        service: Arc<Service>,
        base: BasePath,
        public_url: Option<PublicUrl>,
        limits: RateLimits,
    ) -> Site {
        Site {
            key: Key::from(service.signing_key()),
            service,
            base: base.as_str().into(),
            public_url,
            limits,
        }
    }
}
