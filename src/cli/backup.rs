//! `backup`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::data_folder::DataFolder;
use crate::store;

#[derive(Args)]
pub struct Backup {
    /// The copy to write; it must not exist yet
    file: PathBuf,
    #[command(flatten)]
    folder: DataFolder,
}

impl Backup {
    pub fn run(self) -> Result<()> {
        let database = self.folder.existing_database()?;
        let from = database.display();
        let to = self.file.display();
        store::backup(&database, &self.file)
            .with_context(|| format!("cannot copy {from} to {to}"))?;
        println!("Copied {from} to {to}");
        Ok(())
    }
}
