//! The interface's languages: which one a request gets, their messages, and refusals in words.

mod errors;
mod language;
pub mod preference;
mod records;
#[cfg(test)]
mod tests;

pub use language::{Language, Phrase, excerpt};
