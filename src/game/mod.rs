//! The rules of k-in-a-row. Nothing here does I/O or knows how a move is chosen.

mod board;
mod cell;
mod foul;
mod known;
mod mark;
mod rule;
mod rules;
mod symmetry;

pub use board::{Game, IllegalMove, IllegalRecord, Outcome};
pub use cell::{Cell, column_name};
pub use foul::{Foul, FoulKind};
pub use known::KnownValue;
pub use mark::Mark;
pub use rule::Rule;
pub use rules::{DIRECTIONS, Rules, RulesError};
pub use symmetry::Symmetry;
