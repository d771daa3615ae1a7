//! `serve` and `backup`.

use std::{
    fs::DirBuilder,
    net::{IpAddr, TcpListener},
    num::NonZero,
    path::PathBuf,
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::{
    service::Service,
    store::{self, Store},
    web::{self, BasePath, PublicUrl, RateLimits, Site},
};

/// Each can hold a table of up to 32 MB while it thinks.
const MOST_THINKING_THREADS: usize = 8;

#[derive(Args)]
struct DataFolder {
    /// The folder that holds inarow.db [default: inarow in the platform's data folder]
    #[arg(long, env = "INAROW_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    fn path(self) -> Result<PathBuf> {
        let folder = self.data.or_else(|| Some(dirs::data_dir()?.join("inarow")));
        Ok(std::path::absolute(folder.context(
            "this user has no data folder; name one with --data",
        )?)?)
    }
}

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
    /// Requests a second for one client; 0 turns every rate limit off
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
        let public_path = self
            .public_url
            .as_ref()
            .map(|url| url.path.clone())
            .unwrap_or_default();
        let base = self.base_path.unwrap_or_else(|| public_path.clone());
        ensure!(
            public_path.as_str().is_empty() || public_path == base,
            "--base-path must be the same as the path of --public-url"
        );
        let listener = TcpListener::bind(&self.listen)
            .with_context(|| format!("cannot listen on {} (set by --listen)", self.listen))?;

        let folder = self.folder.path()?;
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).with_context(|| {
            format!(
                "cannot create the folder {} (set by --data)",
                folder.display()
            )
        })?;
        let path = folder.join(store::FILE_NAME);
        let is_new = !path.exists();
        let store = Store::open(&path).with_context(|| format!("cannot use {}", path.display()))?;
        let threads = thread::available_parallelism()
            .map_or(1, NonZero::get)
            .min(MOST_THINKING_THREADS);
        let service = Service::start(store, Duration::from_millis(self.think_ms), threads)?;

        println!(
            "Playing at http://{}{}/",
            listener.local_addr()?,
            base.as_str()
        );
        println!(
            "{} {}",
            if is_new {
                "Created a new database at"
            } else {
                "Using the database at"
            },
            path.display()
        );
        log::info!(
            "version {} started, with {threads} thinking threads",
            env!("CARGO_PKG_VERSION")
        );
        let limits = RateLimits::new(self.rate_limit, &self.trusted_proxy);
        web::serve(listener, Site::new(service, base, self.public_url, limits))?;
        if let Err(error) = store::checkpoint(&path) {
            log::warn!("the last changes stay in the database's log file: {error}");
        }
        log::info!("stopped");
        Ok(())
    }
}

#[derive(Args)]
pub struct Backup {
    /// The copy to write; it must not exist yet
    file: PathBuf,
    #[command(flatten)]
    folder: DataFolder,
}

impl Backup {
    pub fn run(self) -> Result<()> {
        let database = self.folder.path()?.join(store::FILE_NAME);
        ensure!(
            database.exists(),
            "there is no database at {}; name its folder with --data",
            database.display()
        );
        // An empty file, as `mktemp` leaves, holds nothing to lose.
        ensure!(
            !self.file.metadata().is_ok_and(|file| file.len() > 0),
            "{} already exists; choose a new name",
            self.file.display()
        );
        store::backup(&database, &self.file).with_context(|| {
            format!(
                "cannot copy {} to {}",
                database.display(),
                self.file.display()
            )
        })?;
        println!("Copied {} to {}", database.display(), self.file.display());
        Ok(())
    }
}
