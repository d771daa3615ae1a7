//! Routes, cookie, guards and views. A handler parses, calls one use case and renders.

mod assets;
mod compress;
mod error;
mod fields;
mod guard;
mod language;
mod preference;
mod record_words;
mod routes;
mod session;
mod settings;
mod views;
mod visit;

use std::{io, net::TcpListener, sync::Arc};

use actix_web::{App, HttpServer, cookie::Key, middleware::from_fn, rt, web};

use crate::service::Service;

/// What every request shares.
pub struct Site {
    service: Arc<Service>,
    key: Key,
    /// Empty, or a prefix such as `/games` with no slash at its end.
    base: String,
}

impl Site {
    pub fn new(service: Arc<Service>, base: String) -> Site {
        Site { key: Key::from(service.signing_key()), service, base }
    }
}

/// Serves until the process is told to stop.
pub fn serve(listener: TcpListener, site: Site) -> io::Result<()> {
    let site = web::Data::new(site);
    let app = move || {
        App::new()
            .app_data(site.clone())
            .wrap(from_fn(guard::around))
            .service(web::scope(&site.base).configure(routes::configure))
            .default_service(web::to(routes::not_found))
    };
    rt::System::new()
        .block_on(async { HttpServer::new(app).shutdown_timeout(2).listen(listener)?.run().await })
}
