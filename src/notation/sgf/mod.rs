//! Smart Game Format.

mod read;
mod scan;
mod write;

pub use read::read;
pub use scan::{DEEPEST_NESTING, opens};
pub use write::write;

/// A coordinate is one of these.
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const LARGEST_BOARD: u8 = LETTERS.len() as u8;
