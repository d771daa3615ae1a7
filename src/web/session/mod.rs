//! Who is asking: the signed cookie names a browser, and the database says who is playing on it.

mod cookie;
mod former_cookies;
mod identify;
mod identity;

pub use cookie::CookieSigner;
pub use identify::identify;
pub use identity::{Identity, PAGE_PLAYER_FIELD};
