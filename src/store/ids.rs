use std::fmt;

use rand::RngExt;
use serde::{Deserialize, Serialize};

/// Twenty random letters and digits: over a hundred bits, so that nobody can guess one.
fn random_id() -> String {
    const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789";
    let mut random = rand::rng();
    (0..20)
        .map(|_| char::from(ALPHABET[random.random_range(0..ALPHABET.len())]))
        .collect()
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId(pub(super) String);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub(super) String);

impl GameId {
    pub fn random() -> GameId {
        GameId(random_id())
    }
}

impl PlayerId {
    pub fn random() -> PlayerId {
        PlayerId(random_id())
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
