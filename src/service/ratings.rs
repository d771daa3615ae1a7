//! A player's ratings.

use std::sync::Arc;

use super::{RatingStep, Result, Service};
use crate::model::PlayerId;

/// The rating for one win length.
pub struct RatingHistory {
    pub latest: RatingStep,
    /// Those that are still kept, oldest first and ending with `latest`.
    pub steps: Vec<RatingStep>,
}

impl Service {
    /// Shortest win length first.
    pub async fn ratings(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
    ) -> Result<Vec<RatingHistory>> {
        let Some(player) = visitor.cloned() else {
            return Ok(Vec::new());
        };
        let steps = self
            .read(move |service| Ok(service.store.rating_steps(&player)?))
            .await?;
        let histories = steps
            .chunk_by(|one, next| one.rules.win_length() == next.rules.win_length())
            .filter_map(|steps| {
                Some(RatingHistory {
                    latest: *steps.last()?,
                    steps: steps.to_vec(),
                })
            });
        Ok(histories.collect())
    }
}
