//! How hard the learner will try in a new game.

use std::sync::Arc;

use super::{Result, Service};
use crate::{
    game::{Mark, Rules},
    model::{Effort, Pace, PlayerId},
};

impl Service {
    /// `side` is the player's.
    pub(super) async fn effort_for(
        self: &Arc<Self>,
        _player: &PlayerId,
        _rules: Rules,
        _side: Mark,
        pace: Pace,
    ) -> Result<Effort> {
        Ok(Effort {
            pace,
            ..Effort::UNRECORDED
        })
    }
}
