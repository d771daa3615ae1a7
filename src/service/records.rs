//! Bringing games from elsewhere, and taking all of one's own away.

use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

use jiff::Timestamp;

use super::{Remark, Result, Service, ServiceError};
use crate::{
    model::{GameId, PlayerId, SeatedGame},
    notation::{self, Record},
};

/// One file's worth of a player's games.
pub struct ExportPart {
    pub games: Vec<SeatedGame>,
    pub part_count: usize,
}

impl Service {
    /// Stores every record or none, and yields the first game.
    pub async fn import(&self, player: &PlayerId, records: Vec<Record>) -> Result<GameId> {
        let now = Timestamp::now();
        let seat = |record: Record| record.into_game(player, now);
        let games: Vec<SeatedGame> = records.into_iter().map(seat).collect();
        let first = games.first().ok_or(ServiceError::NoSuchGame)?;
        let remark = (games.len() > 1).then_some(Remark::FirstOf(games.len()));
        self.store.import_games(&games, remark).await?;
        Ok(first.id.clone())
    }

    /// How many files it takes to hold the visitor's games: one, even for none.
    pub async fn export_part_count(self: &Arc<Self>, visitor: Option<&PlayerId>) -> Result<usize> {
        let Some(player) = visitor.cloned() else {
            return Ok(1);
        };
        self.read(move |service| Ok(service.plan_export(&player)?.len().max(1)))
            .await
    }

    /// `index` counts from zero. `None` past the last part.
    pub async fn export(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
        index: usize,
    ) -> Result<Option<ExportPart>> {
        let player = visitor.cloned();
        self.read(move |service| {
            let mut export = ExportPart {
                games: Vec::new(),
                part_count: 1,
            };
            if let Some(player) = player {
                let plan = service.plan_export(&player)?;
                export.part_count = plan.len().max(1);
                if let Some(cursors) = plan.get(index) {
                    export.games = service.store.games_between(&player, cursors.clone())?;
                }
            }
            Ok((index < export.part_count).then_some(export))
        })
        .await
    }

    /// The first and last game of each part. Oldest first, so that a new game shifts no part.
    fn plan_export(&self, player: &PlayerId) -> Result<Vec<RangeInclusive<i64>>> {
        let games = self.store.game_lengths(player)?;
        let parts = notation::parts(games.iter().map(|game| game.moves.into()));
        let cursors = |part: Range<usize>| games[part.start].cursor..=games[part.end - 1].cursor;
        Ok(parts.into_iter().map(cursors).collect())
    }
}
