//! The greedy player of `docs/engine.md`.

use rand::RngExt;

use crate::{sparring::Partner, support::Spot};

const WIN: f64 = 1e30;
const BLOCK: f64 = 1e20;

pub fn choose(partner: &mut Partner, moves: &[Spot]) -> Spot {
    let size = partner.size;
    let index = |(column, row): Spot| (row * size + column) as usize;
    let mut is_own = vec![None; (size * size) as usize];
    for (ply, &at) in moves.iter().enumerate() {
        is_own[index(at)] = Some(ply % 2 == moves.len() % 2);
    }

    let mut worths = vec![0.0; is_own.len()];
    for window in &partner.windows {
        let stones = |own: bool| {
            let held = window.iter().filter(|&&at| is_own[index(at)] == Some(own));
            held.count() as i32
        };
        let worth = window_worth(stones(true), stones(false), partner.win_length);
        for &at in window {
            worths[index(at)] += worth;
        }
    }

    let (_, best) = partner
        .free(moves)
        .into_iter()
        .map(|at| {
            (
                worths[index(at)] * partner.random.random_range(1.0..1.04),
                at,
            )
        })
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap();
    best
}

fn window_worth(own: i32, theirs: i32, win_length: i32) -> f64 {
    let attack = match theirs {
        0 if own == win_length - 1 => WIN,
        0 => 1.25 * 8_f64.powi(own),
        _ => 0.0,
    };
    let defence = match own {
        0 if theirs == win_length - 1 => BLOCK,
        0 => 8_f64.powi(theirs),
        _ => 0.0,
    };
    attack + defence
}
