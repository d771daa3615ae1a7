use std::{fs, net::TcpListener, num::NonZero, path::PathBuf, thread, time::Duration};

use anyhow::{Context, Result};
use clap::Args;

use crate::{
    service::Service,
    store::{FILE_NAME, Store},
    web::{self, Site},
};

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on
    #[arg(long, env = "INAROW_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    /// The folder that holds inarow.db [default: the platform's data folder]
    #[arg(long, env = "INAROW_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// The longest the computer thinks about a move, in milliseconds
    #[arg(long, env = "INAROW_THINK_MS", value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=600_000))]
    think_ms: u64,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let listener =
            TcpListener::bind(&self.listen).with_context(|| format!("cannot listen on {}", self.listen))?;
        let folder = self
            .data
            .or_else(|| Some(dirs::data_dir()?.join("inarow")))
            .context("name a data folder with --data")?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let path = std::path::absolute(folder.join(FILE_NAME))?;
        let store = Store::open(&path).with_context(|| format!("cannot use {}", path.display()))?;
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(8);
        let service = Service::start(store, Duration::from_millis(self.think_ms), threads)?;
        println!("Playing at http://{}/", listener.local_addr()?);
        println!("Data in {}", path.display());
        Ok(web::serve(listener, Site::new(service, String::new()))?)
    }
}
