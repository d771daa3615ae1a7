//! A browser holds players, and a player may be on many browsers.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::{BrowserId, GameId, Name, PlayerId, ids::random_id};

/// On one browser.
pub const MOST_PLAYERS: usize = 40;

/// What is stored in place of a secret.
pub type Digest = [u8; 32];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Profile {
    pub id: PlayerId,
    pub name: Option<Name>,
}

/// A browser, as its cookie tells of it.
#[derive(Clone, Debug)]
pub struct Browser {
    pub id: BrowserId,
    /// `None` if it has had no player of its own.
    pub founder: Option<Founder>,
}

/// What only the cookie knows of a browser's first player, until the browser is registered.
#[derive(Clone, Debug)]
pub struct Founder {
    pub settings: String,
    pub game: Option<GameId>,
}

/// Who is playing on a browser.
#[derive(Clone, Debug)]
pub enum Presence {
    /// Nothing is stored of the browser, so it holds its founder alone.
    Unregistered,
    /// Its players have all been signed out or deleted.
    Nobody,
    Playing {
        profile: Profile,
        settings: Option<String>,
        has_others: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrowserRefusal {
    #[error("the player is not on this browser")]
    NotHere,
    #[error("the browser holds as many players as it can")]
    Full,
    #[error("the device link is void")]
    VoidLink,
}

/// The secret in a device link. It has no `Debug` or `Display`, so that it cannot slip into a log.
#[derive(Clone, Deserialize)]
pub struct LinkSecret(String);

impl LinkSecret {
    pub fn random() -> LinkSecret {
        LinkSecret(random_id() + &random_id())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn digest(&self) -> Digest {
        Sha256::digest(&self.0).into()
    }
}

impl BrowserId {
    /// The first player has the browser's own id, which is all that the first release's cookie held.
    pub fn founder(&self) -> PlayerId {
        self.as_str().into()
    }

    pub fn digest(&self) -> Digest {
        Sha256::digest(self.as_str()).into()
    }

    /// The same for the same `nonce`, and not to be guessed without it.
    #[must_use]
    pub fn successor(&self, nonce: &str) -> BrowserId {
        let hex = format!("{:x}", Sha256::digest(format!("{self} {nonce}")));
        hex[..32].into()
    }
}
