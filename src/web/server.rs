//! Listening, and stopping. This stands in for actix's `HttpServer`, which cannot wrap a connection.

use std::{future::ready, io, net::TcpListener, thread, time::Duration};

use actix_http::{HttpService, error::DispatchError};
use actix_server::Server;
use actix_service::{ServiceFactoryExt, fn_service, map_config};
use actix_web::{
    App,
    dev::{AppConfig, Extensions},
    middleware::from_fn,
    rt::{self, net::TcpStream},
    web::{self, Data},
};
use socket2::SockRef;

use super::{
    http::Site,
    limits::{Holding, LimitedConnection, RateLimits},
    middleware, routes,
    session::{self, CookieSigner},
};
use crate::service::Service;

/// Connections that wait to be accepted. The system may allow fewer.
const BACKLOG: i32 = 4096;
/// Without a limit the system would hold megabytes for each answer that is not read.
const SEND_BUFFER: usize = 128 << 10;
/// For each web worker. Each thread that reads keeps a connection to the database.
const MOST_READING_THREADS: usize = 4;
/// For a request's head, and between requests.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
/// A refused body is thrown away for this long, so that its sender gets to read the refusal.
const LINGER: Duration = Duration::from_secs(2);
/// For each web worker, so that it can still accept a connection in order to close it.
const SPARE_CONNECTIONS: usize = 4;
const SHUTDOWN_SECONDS: u64 = 2;

/// What all requests share. A handler or a middleware asks for just the parts that it needs.
struct AppState {
    site: Data<Site>,
    limits: Data<RateLimits>,
    service: Data<Service>,
    signer: Data<CookieSigner>,
}

/// The socket is set up at once, because connections arrive while the database is still opening.
pub fn listen(address: &str) -> io::Result<TcpListener> {
    let listener = TcpListener::bind(address)?;
    let socket = SockRef::from(&listener);
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.listen(BACKLOG)?;
    Ok(listener)
}

/// Serves until the process is told to stop.
pub fn serve(
    listener: TcpListener,
    site: Site,
    limits: RateLimits,
    service: Service,
    signing_key: &[u8; 64],
) -> io::Result<()> {
    let state = AppState {
        site: Data::new(site),
        limits: Data::new(limits),
        service: Data::new(service),
        signer: Data::new(CookieSigner::new(signing_key)),
    };
    rt::System::new().block_on(async {
        // With SIGXFSZ caught, a file size limit fails the write, like a full disk, instead of killing us.
        #[cfg(unix)]
        let _caught = rt::signal::unix::signal(rt::signal::unix::SignalKind::from_raw(25))?;
        // The server hears this signal too, and then waits for the requests under way.
        #[cfg(unix)]
        {
            let mut stop = rt::signal::unix::signal(rt::signal::unix::SignalKind::terminate())?;
            let games = state.service.games.clone();
            rt::spawn(async move {
                stop.recv().await;
                games.begin_closing();
            });
        }
        start(listener, state)?.await
    })
}

fn start(listener: TcpListener, state: AppState) -> io::Result<Server> {
    // Without a bound, a burst is accepted faster than the surplus is closed, and the open files run out.
    let kinds = [Holding::Connections, Holding::SurplusConnections];
    let connections: usize = kinds
        .iter()
        .map(|&it| state.limits.budget(it).total())
        .sum();
    let workers = thread::available_parallelism().map_or(1, usize::from);
    let builder = Server::build()
        .workers(workers)
        .max_concurrent_connections(connections / workers + SPARE_CONNECTIONS)
        .worker_max_blocking_threads(MOST_READING_THREADS)
        .shutdown_timeout(SHUTDOWN_SECONDS);
    let stopping = builder.graceful_shutdown_signal();
    let worker = move || {
        let app = App::new()
            .app_data(state.site.clone())
            .app_data(state.limits.clone())
            .app_data(state.service.clone())
            .app_data(state.signer.clone())
            // A request meets these from the last to the first.
            .wrap(from_fn(middleware::attribute_to_client))
            .wrap(from_fn(session::identify))
            .wrap(from_fn(middleware::refuse_cross_site))
            .wrap(from_fn(middleware::limit_rate))
            .wrap(from_fn(middleware::explain_refusals))
            .wrap(from_fn(middleware::switch_language))
            .wrap(from_fn(middleware::compress))
            .wrap(from_fn(middleware::hold_until_sent))
            .wrap(from_fn(middleware::log_request))
            .wrap(from_fn(middleware::add_headers))
            .service(web::scope(&state.site.base).configure(routes::configure))
            .default_service(web::to(routes::not_found));
        let stopping = stopping.clone();
        let http = HttpService::build()
            .keep_alive(LONGEST_SILENCE)
            .client_request_timeout(LONGEST_SILENCE)
            .client_disconnect_timeout(LINGER)
            .graceful_shutdown_signal(move || {
                let stopping = stopping.clone();
                async move { stopping.notified().await }
            })
            .on_connect_ext(|connection: &LimitedConnection, data: &mut Extensions| {
                data.insert(connection.status());
            })
            .h1(map_config(app, |()| AppConfig::default()));
        let limits = state.limits.clone();
        let admit = fn_service(move |stream: TcpStream| {
            let peer = stream.peer_addr().ok();
            let admitted = LimitedConnection::admit(stream, &limits).map(|it| (it, peer));
            let refused = || DispatchError::Io(io::ErrorKind::ConnectionRefused.into());
            ready(admitted.ok_or_else(refused))
        });
        admit.and_then(http)
    };
    Ok(builder.listen("inarow", listener, worker)?.run())
}
