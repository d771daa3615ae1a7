//! The `serve` command, which opens the database and serves the game.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    num::NonZero,
    path::Path,
    thread,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::data_folder::DataFolder;
use crate::{
    service::Service,
    store::{self, FolderLock, OpenError, Store},
    web::{self, BasePath, PublicUrl, RateLimits, Site},
};

/// Each can hold a table of up to 32 MB while it thinks.
const MOST_THINKING_THREADS: usize = 8;

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on
    #[arg(
        long,
        env = "INAROW_LISTEN",
        value_name = "ADDR",
        default_value = "127.0.0.1:8080"
    )]
    listen: String,
    #[command(flatten)]
    folder: DataFolder,
    /// The longest the computer thinks about a move, in milliseconds
    #[arg(long, env = "INAROW_THINK_MS", value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(..=60_000))]
    think_ms: u64,
    /// Requests a second for one client; 0 lifts every limit on a single client
    #[arg(
        long,
        env = "INAROW_RATE_LIMIT",
        value_name = "N",
        default_value_t = 300
    )]
    rate_limit: u32,
    /// Serve every route under this prefix [default: the path of --public-url]
    #[arg(long, env = "INAROW_BASE_PATH", value_name = "/PREFIX")]
    base_path: Option<BasePath>,
    /// The address players see behind a proxy; decides the allowed origin and Secure cookies
    #[arg(long, env = "INAROW_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// A proxy whose X-Forwarded-For is believed; separate several with commas
    #[arg(
        long,
        env = "INAROW_TRUSTED_PROXY",
        value_name = "IP",
        value_delimiter = ','
    )]
    trusted_proxy: Vec<IpAddr>,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let base = self.base_path()?;
        let listener = web::listen(&self.listen)
            .with_context(|| format!("cannot listen on {} (set by --listen)", self.listen))?;

        let folder = self.folder.path()?;
        let _lock = claim(&folder)?;
        let database = folder.join(store::FILE_NAME);
        let is_new = !database.exists();
        let store = open_store(&database)?;
        let threads = thinking_threads();
        let signing_key = *store.signing_key();
        let service = Service::start(store, Duration::from_millis(self.think_ms), threads)?;

        let mut address = listener.local_addr()?;
        address.set_ip(reachable(address.ip()));
        println!("Playing at http://{address}{}/", base.as_str());
        if is_new {
            println!("Created a new database at {}", database.display());
        } else {
            println!("Using the database at {}", database.display());
        }
        let version = env!("CARGO_PKG_VERSION");
        log::info!("version {version} started, with {threads} thinking threads");

        let limits = RateLimits::new(self.rate_limit, &self.trusted_proxy);
        let site = Site {
            base: base.as_str().into(),
            public_url: self.public_url,
            own_ip: address.ip(),
        };
        web::serve(listener, site, limits, service, &signing_key)?;
        if let Err(error) = store::checkpoint(&database) {
            log::warn!("the last changes stay in the database's log file: {error}");
        }
        log::info!("stopped");
        Ok(())
    }

    fn base_path(&self) -> Result<BasePath> {
        let public_path = match &self.public_url {
            Some(url) => url.path.clone(),
            None => BasePath::default(),
        };
        let Some(base) = &self.base_path else {
            return Ok(public_path);
        };
        ensure!(
            public_path.as_str().is_empty() || public_path == *base,
            "--base-path must be the same as the path of --public-url"
        );
        Ok(base.clone())
    }
}

/// For a server that listens on all addresses, the one that others most likely can open.
fn reachable(listening: IpAddr) -> IpAddr {
    if !listening.is_unspecified() {
        return listening;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|it| {
        !it.is_loopback() && !it.is_link_local() && (listening.is_ipv6() || it.ip().is_ipv4())
    });
    // An idle bridge for containers is down, and IPv4 is easier to type.
    match usable.min_by_key(|it| (!it.is_oper_up(), it.ip().is_ipv6())) {
        Some(interface) => interface.ip(),
        None if listening.is_ipv4() => Ipv4Addr::LOCALHOST.into(),
        None => Ipv6Addr::LOCALHOST.into(),
    }
}

/// Creates the folder if need be, and keeps any restore out of it.
fn claim(folder: &Path) -> Result<FolderLock> {
    let name = folder.display();
    store::create_private_folder(folder)
        .with_context(|| format!("cannot create the folder {name} (set by --data)"))?;
    FolderLock::shared(folder)
        .with_context(|| format!("a restore is under way in {name}; start again when it is done"))
}

fn open_store(database: &Path) -> Result<Store> {
    Store::open(database)
        .map_err(|error| match advice(&error) {
            Some(advice) => anyhow!("{error} and was left untouched; {advice}"),
            None => error.into(),
        })
        .with_context(|| format!("cannot use {}", database.display()))
}

fn advice(error: &OpenError) -> Option<&'static str> {
    match error {
        OpenError::Empty | OpenError::Damaged(_) => Some(
            "put a backup in its place with `inarow restore FILE`, or move it away to start afresh",
        ),
        OpenError::Newer => {
            Some("upgrade inarow, or go back to an older backup with `inarow restore FILE`")
        }
        OpenError::Foreign | OpenError::NotAFile => Some("choose another folder with --data"),
        OpenError::File(_) | OpenError::Sql(_) | OpenError::Migration(_) | OpenError::Store(_) => {
            None
        }
    }
}

fn thinking_threads() -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    cores.min(MOST_THINKING_THREADS)
}
