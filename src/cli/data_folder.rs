//! `--data`, for every command that uses the database.

use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::store;

#[derive(Args)]
pub struct DataFolder {
    /// The folder that holds inarow.db [default: inarow in the platform's data folder]
    #[arg(long, env = "INAROW_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub fn path(&self) -> Result<PathBuf> {
        let folder = match &self.data {
            Some(folder) => folder.clone(),
            None => dirs::data_dir()
                .context("this user has no data folder; name one with --data")?
                .join("inarow"),
        };
        Ok(path::absolute(folder)?)
    }

    pub fn existing_database(&self) -> Result<PathBuf> {
        let database = self.path()?.join(store::FILE_NAME);
        ensure!(
            database.exists(),
            "there is no database at {}; name its folder with --data",
            database.display()
        );
        Ok(database)
    }
}
