//! A player's ratings.

use std::sync::Arc;

use super::{RatingStep, Result, Service};
use crate::model::{PlayerId, Variant};

/// The rating for one win length and rule.
pub struct RatingHistory {
    pub latest: RatingStep,
    /// Those that are still kept, oldest first and ending with `latest`.
    pub steps: Vec<RatingStep>,
}

impl Service {
    /// The freestyle ones first, and then by win length.
    pub async fn ratings(
        self: &Arc<Self>,
        visitor: Option<&PlayerId>,
    ) -> Result<Vec<RatingHistory>> {
        let Some(player) = visitor.cloned() else {
            return Ok(Vec::new());
        };
        let mut steps = self
            .read(move |service| Ok(service.store.rating_steps(&player)?))
            .await?;
        let variant = |step: &RatingStep| Variant::from(step.rules);
        steps.sort_by_key(variant);
        let histories = steps
            .chunk_by(|one, next| variant(one) == variant(next))
            .filter_map(|steps| {
                Some(RatingHistory {
                    latest: *steps.last()?,
                    steps: steps.to_vec(),
                })
            });
        Ok(histories.collect())
    }
}
