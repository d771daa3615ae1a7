//! `prune`.

use anyhow::{Context, Result};
use clap::Args;
use jiff::Timestamp;

use super::data_folder::DataFolder;
use crate::store;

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
