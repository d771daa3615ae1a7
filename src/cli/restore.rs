//! `restore`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::data_folder::DataFolder;
use crate::store::{self, CopyLog};

#[derive(Args)]
pub struct Restore {
    /// The copy to put in place; it is only read
    file: PathBuf,
    #[command(flatten)]
    folder: DataFolder,
}

impl Restore {
    pub fn run(self) -> Result<()> {
        let folder = self.folder.path()?;
        let copy = self.file.display();
        let restored = store::restore(&self.file, &folder)
            .with_context(|| format!("cannot restore {copy}"))?;

        let database = folder.join(store::FILE_NAME);
        println!("Restored {copy} to {}", database.display());
        match restored.log {
            CopyLog::Absent => {}
            CopyLog::Included(log) => println!("Included the changes in {}", log.display()),
            CopyLog::LeftOut(log) => println!(
                "Left out {}, which is damaged or is not this copy's log",
                log.display()
            ),
        }
        if let Some(aside) = restored.set_aside {
            println!("Set the former database aside in {}", aside.display());
        }
        Ok(())
    }
}
