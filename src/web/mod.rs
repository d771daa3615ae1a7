//! Routes, cookie, guards and views. Nothing here runs SQL or a search.

mod address;
mod assets;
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
mod preference;
mod record_words;
mod respond;
mod routes;
mod session;
mod settings;
mod study_query;
mod views;

use std::{io, net::TcpListener, sync::Arc};

use actix_web::{App, HttpServer, cookie::Key, middleware::from_fn, rt, web};

pub use address::{BasePath, PublicUrl};
pub use limits::RateLimits;

use crate::service::Service;

/// For each web worker, of which there is one a core.
const MOST_CONNECTIONS: usize = 2048;
/// For each web worker. Each thread that reads keeps a connection to the database.
const MOST_READING_THREADS: usize = 4;
const SHUTDOWN_SECONDS: u64 = 2;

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

/// Serves until the process is told to stop.
pub fn serve(listener: TcpListener, site: Site) -> io::Result<()> {
    let site = web::Data::new(site);
    let service = site.service.clone();
    let app = move || {
        App::new()
            .app_data(site.clone())
            .app_data(web::Data::from(site.service.clone()))
            .wrap(from_fn(guard::around))
            .service(web::scope(&site.base).configure(routes::configure))
            .default_service(web::to(routes::not_found))
    };
    rt::System::new().block_on(async {
        // With SIGXFSZ caught, a file size limit fails the write, like a full disk, instead of killing us.
        #[cfg(unix)]
        let _caught = rt::signal::unix::signal(rt::signal::unix::SignalKind::from_raw(25))?;
        // The server hears this signal too, and then waits for the requests under way.
        #[cfg(unix)]
        let mut stop = rt::signal::unix::signal(rt::signal::unix::SignalKind::terminate())?;
        #[cfg(unix)]
        rt::spawn(async move {
            stop.recv().await;
            service.begin_closing();
        });
        let server = HttpServer::new(app)
            .max_connections(MOST_CONNECTIONS)
            .worker_max_blocking_threads(MOST_READING_THREADS)
            .tcp_nodelay(true)
            .shutdown_timeout(SHUTDOWN_SECONDS);
        server.listen(listener)?.run().await
    })
}
