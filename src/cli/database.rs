//! The commands that look after the database: `backup`, `restore`, `prune` and `check`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use jiff::Timestamp;

use super::data_folder::DataFolder;
use crate::{
    service::Remark,
    store::{self, CopyLog},
};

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
        match restored.sign_outs_lost {
            None => println!("Carried the sign-outs over from the former database"),
            Some(cause) => println!(
                "Could not carry the sign-outs over from the former database ({cause}), so browsers \
                 and device links that were cancelled after the copy was made may work again"
            ),
        }
        if let Some(aside) = restored.set_aside {
            println!("Set the former database aside in {}", aside.display());
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Prune {
    /// Remove the players who were last seen more than this many days ago
    #[arg(long, value_name = "DAYS")]
    older_than: u32,
    /// Only say how many that would be
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    folder: DataFolder,
}

impl Prune {
    pub fn run(self) -> Result<()> {
        let database = self.folder.existing_database()?;
        let days = self.older_than;
        let now = Timestamp::now();
        let (verb, count) = if self.dry_run {
            ("Would remove", store::count_absent(&database, days, now))
        } else {
            ("Removed", store::prune(&database, days, now))
        };
        let count = count.with_context(|| format!("cannot prune {}", database.display()))?;
        let players = if count == 1 { "player" } else { "players" };
        let unit = if days == 1 { "day" } else { "days" };
        println!("{verb} {count} {players} not seen for over {days} {unit}");
        Ok(())
    }
}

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
        ensure!(damaged == 0, "{name} holds damaged rows");
        Ok(())
    }
}
