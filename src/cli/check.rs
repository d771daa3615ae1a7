//! `check`.

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::data_folder::DataFolder;
use crate::{service::Remark, store};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    folder: DataFolder,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let database = self.folder.existing_database()?;
        let name = database.display();
        let audit = store::audit::<Remark>(&database)
            .with_context(|| format!("{name} does not pass the check"))?;
        for damage in &audit.damaged {
            println!("{damage}");
        }
        let damaged = audit.damaged.len();
        println!("Games read: {}. Damaged rows: {damaged}.", audit.games);
        ensure!(damaged == 0, "{name} holds damaged games");
        Ok(())
    }
}
