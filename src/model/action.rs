//! What a player can do in a game, and the offers that wait for the other side's answer.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Name, PlayerId, SwapChoice};
use crate::game::{Cell, Mark, Rules};

/// Other offers lapse with the next move, but no move follows the offer of a rematch.
const REMATCH_OFFER_LASTS: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor<'a> {
    /// `seen` is the revision that the person had on screen, if their request names one.
    Person {
        player: &'a PlayerId,
        seen: Option<u32>,
    },
    /// `seen` is the revision that the computer thought about.
    Computer { seen: u32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Cell),
    /// Cancels a move that may still be on its way. If it has arrived, asks to take it back.
    CancelMove(Cell),
    Choose(SwapChoice),
    /// Marks the game as assisted. The position and its revision stay as they are.
    TakeHint,
    /// Marks the game as assisted, because the engine was asked about its position elsewhere.
    UseHelp,
    /// Reads an import under other rules.
    ReadAs(Rules),
    Resign,
    /// Ends a game in which the other side has not moved for too long.
    Claim,
    /// Makes an offer, or accepts it if the other side has offered the same.
    Propose(Proposal),
    Accept(Proposal),
    /// Declines the other side's offer, or withdraws one's own.
    Decline(Proposal),
    /// Takes the free seat.
    Join(Option<Name>),
    /// The player has the game on screen, so their clock may run.
    Arrive,
    /// Removes the game from the player's history. A game in play is resigned.
    Leave,
    /// Leaves the game, but only if nobody has joined it.
    CancelInvitation,
}

impl Action {
    /// What a post about `proposal` means, by the yes or no that it carries.
    pub fn about(proposal: Proposal, answer: Option<bool>) -> Action {
        match answer {
            None => Action::Propose(proposal),
            Some(true) => Action::Accept(proposal),
            Some(false) => Action::Decline(proposal),
        }
    }

    pub fn proposal(&self) -> Option<Proposal> {
        match *self {
            Action::Propose(it) | Action::Accept(it) | Action::Decline(it) => Some(it),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub proposal: Proposal,
    pub by: Mark,
    #[serde(with = "jiff::fmt::serde::timestamp::millisecond::required")]
    pub made_at: Timestamp,
    /// A declined offer is kept until it would have lapsed, to tell the player who made it.
    pub is_declined: bool,
}

impl Offer {
    pub(super) fn has_expired(&self, now: Timestamp) -> bool {
        self.proposal == Proposal::Rematch
            && now.duration_since(self.made_at) >= REMATCH_OFFER_LASTS
    }
}
