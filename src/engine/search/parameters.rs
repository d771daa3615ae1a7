//! The search's margins, extensions and reductions. They were set together by self-play at about
//! 10 ms a move. A depth is in `PLY` units, and `plies` is a depth in whole moves.

use std::sync::LazyLock;

use crate::engine::score::Score;

/// Depth is kept in fractions of a move.
pub const PLY: i32 = 16;

pub const FORCED_REPLY_EXTENSION: i32 = 3;
/// For a move that answers a threatened fork with anything but a four.
pub const DEFENCE_EXTENSION: i32 = 10;
/// How far past the horizon a threatened fork is still answered rather than estimated.
pub const FORK_OVERTIME: i32 = 12;

const FUTILITY_A_PLY: Score = 70;
const FUTILITY_FACING_FORK: Score = 140;
/// An improving position gets the margin of one this much shallower.
const FUTILITY_IMPROVING_DEPTH: i32 = PLY / 2;

pub const RAZOR_DEPTH: i32 = 5 * PLY;
const RAZOR: Score = 35;
const RAZOR_A_PLY: Score = 62;

/// From this depth, a node with no move in the table is searched a ply less deep.
pub const INTERNAL_REDUCTION_DEPTH: i32 = 4 * PLY;

const LATE_MOVES: i32 = 5;
const LATE_MOVES_A_SQUARED_PLY: Ratio = Ratio(7, 16);
const LATE_MOVES_NOT_IMPROVING: Ratio = Ratio(2, 3);

const SHORTFALL: i32 = 165;
const SHORTFALL_A_PLY: i32 = 45;

/// Late moves are reduced from this depth.
pub const REDUCTION_DEPTH: i32 = 3 * PLY / 2;
/// A smaller reduction is not worth a search of its own.
pub const LEAST_REDUCTION: i32 = PLY / 2;
pub const CUT_NODE_REDUCTION: i32 = PLY / 2;
/// For a three or better, or for a true defence when facing a fork.
pub const FORCING_RELIEF: i32 = 7;
pub const REDUCTION_A_SHORTFALL: Ratio = Ratio(3, 32);
/// The reduction for each unit of the product of two logarithms, each in sixteenths.
const REDUCTION_A_LOG_PRODUCT: Ratio = Ratio(3, 64);

pub const RANK_A_HISTORY: Ratio = Ratio(1, 64);
pub const HISTORY_BONUS_A_PLY: i32 = 64;
pub const HISTORY_MALUS_A_PLY: i32 = 16;

/// The first half-width of an aspiration window, and the first iteration that has one.
pub const ASPIRATION: Score = 30;
pub const FIRST_ASPIRING_ITERATION: i32 = 4;
pub const UNREDUCED_ROOT_MOVES: usize = 2;
/// Iterations after the result is known, spent on a faster win or a longer defence.
pub const ITERATIONS_AFTER_DECISION: i32 = 3;

/// A numerator and a denominator.
#[derive(Clone, Copy)]
pub struct Ratio(i32, i32);

impl Ratio {
    #[inline(always)]
    pub fn of(self, number: i32) -> i32 {
        number * self.0 / self.1
    }
}

/// How far above beta an estimate must be to stand without a move.
pub fn futility_margin(depth: i32, improving: bool, faces_fork: bool) -> Score {
    let depth = depth - i32::from(improving) * FUTILITY_IMPROVING_DEPTH;
    FUTILITY_A_PLY * depth / PLY + i32::from(faces_fork) * FUTILITY_FACING_FORK
}

/// How far below alpha an estimate must be for the node to get only a quiescence search.
pub fn razor_margin(depth: i32) -> Score {
    RAZOR + RAZOR_A_PLY * depth / PLY
}

/// How many moves a node tries before it prunes the rest.
pub fn late_move_count(plies: i32, improving: bool) -> i32 {
    let count = LATE_MOVES + plies + LATE_MOVES_A_SQUARED_PLY.of(plies * plies);
    if improving {
        count
    } else {
        LATE_MOVES_NOT_IMPROVING.of(count)
    }
}

/// How far below the top rank a move may be and still be tried.
pub fn shortfall_margin(plies: i32) -> i32 {
    SHORTFALL + SHORTFALL_A_PLY * plies
}

/// The reduction that a move earns by its place in the order alone.
pub fn late_move_reduction(depth: i32, move_count: i32) -> i32 {
    static LOGARITHMS: LazyLock<[i32; 64]> =
        LazyLock::new(|| std::array::from_fn(|number| (16.0 * (number.max(1) as f32).ln()) as i32));
    let logarithm = |number: i32| LOGARITHMS[number.clamp(0, 63) as usize];
    REDUCTION_A_LOG_PRODUCT.of(logarithm(depth / PLY) * logarithm(move_count))
}
