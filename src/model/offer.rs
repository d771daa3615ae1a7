//! What one friend can propose to the other.

use jiff::{SignedDuration, Timestamp};
use strum::{EnumString, IntoStaticStr};

use crate::game::Mark;

/// The other offers lapse with the next move, but after the end there is none.
const REMATCH_STANDS: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Proposal {
    Draw,
    Takeback,
    Rematch,
}

impl Proposal {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub proposal: Proposal,
    pub by: Mark,
    pub made_at: Timestamp,
    /// A declined offer is kept until it would have lapsed, to tell the one who made it.
    pub is_declined: bool,
}

impl Offer {
    pub(super) fn has_expired(&self, now: Timestamp) -> bool {
        self.proposal == Proposal::Rematch && now.duration_since(self.made_at) >= REMATCH_STANDS
    }
}
