//! `backup`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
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
        let database = self.folder.path()?.join(store::FILE_NAME);
        let from = database.display();
        let to = self.file.display();
        ensure!(
            database.exists(),
            "there is no database at {from}; name its folder with --data"
        );
        store::backup(&database, &self.file)
            .with_context(|| format!("cannot copy {from} to {to}"))?;
        println!("Copied {from} to {to}");
        Ok(())
    }
}
