//! A browser holds players, and a player may be on many browsers.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{BrowserId, Name, PlayerId};

/// The most players that one browser holds.
pub const MOST_PLAYERS: usize = 40;

/// The SHA-256 that is stored in place of a secret.
pub type SecretHash = [u8; 32];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Profile {
    pub id: PlayerId,
    pub name: Option<Name>,
}

/// The player who makes a request, and the browser that it comes from.
#[derive(Clone, Debug)]
pub struct Visitor {
    pub browser: BrowserId,
    pub player: PlayerId,
    /// Set while the browser has no player: how many newcomers it has had before this one.
    /// The first write that needs the player then creates them.
    pub newcomer: Option<u32>,
}

impl Visitor {
    /// Two first requests from one browser get the same player id, so they cannot make two players.
    pub fn newcomer(browser: BrowserId, earlier_newcomers: u32) -> Visitor {
        let hash = Sha256::digest(format!("player {earlier_newcomers} of {browser}"));
        Visitor {
            player: format!("{hash:x}")[..24].into(),
            browser,
            newcomer: Some(earlier_newcomers),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrowserRefusal {
    #[error("the player is not on this browser")]
    NotHere,
    #[error("the browser holds as many players as it can")]
    Full,
    #[error("another player on this browser has that name")]
    NameTaken(Profile),
    #[error("the device link is void")]
    VoidLink,
    #[error("the player's devices have changed since the page was made")]
    DevicesChanged,
    #[error("nothing else could reach the player")]
    LastWayIn,
}

/// The secret in a device link. It has no `Debug` or `Display`, so that it cannot slip into a log.
#[derive(Clone, Deserialize)]
pub struct LinkSecret(String);

impl LinkSecret {
    /// The same form sent twice from one browser, as by a reload, gives the same link.
    pub fn new(browser: &BrowserId, nonce: &str) -> LinkSecret {
        let hash = Sha256::digest(format!("link {nonce} of {browser}"));
        LinkSecret(format!("{hash:x}")[..40].into())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn digest(&self) -> SecretHash {
        Sha256::digest(&self.0).into()
    }
}

impl BrowserId {
    pub fn digest(&self) -> SecretHash {
        Sha256::digest(self.as_str()).into()
    }
}
