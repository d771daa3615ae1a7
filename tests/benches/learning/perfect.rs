//! Perfect play on 3x3.

use rand::seq::IndexedRandom;

use crate::{sparring::Partner, support::Spot};

const WIN: i32 = 1;
const DRAW: i32 = 0;
const LOSS: i32 = -1;

/// One of the best moves, at random.
pub fn choose(partner: &mut Partner, moves: &[Spot]) -> Spot {
    let mut free = partner.free(moves);
    // Every first move draws, and proving that would take most of the time.
    if !moves.is_empty() {
        let value_of = |at: Spot| value_of_last(partner, &[moves, &[at]].concat());
        let best = free.iter().map(|&at| value_of(at)).max().unwrap();
        free.retain(|&at| value_of(at) == best);
    }
    *free.choose(&mut partner.random).unwrap()
}

/// The moves of a game that O lost, up to and including the one that lost it.
pub fn through_first_mistake<'a>(partner: &Partner, moves: &'a [Spot]) -> &'a [Spot] {
    (2..=moves.len())
        .step_by(2)
        .map(|length| &moves[..length])
        .find(|line| value_of_last(partner, line) == LOSS)
        .unwrap()
}

/// What the last of `moves` is worth to the side that made it.
fn value_of_last(partner: &Partner, moves: &[Spot]) -> i32 {
    let is_movers = |at: &Spot| moves.iter().rev().step_by(2).any(|own| own == at);
    let mut windows = partner.windows.iter();
    if windows.any(|window| window.iter().all(is_movers)) {
        return WIN;
    }
    let best_reply = partner
        .free(moves)
        .into_iter()
        .map(|at| value_of_last(partner, &[moves, &[at]].concat()))
        .max();
    -best_reply.unwrap_or(DRAW)
}
