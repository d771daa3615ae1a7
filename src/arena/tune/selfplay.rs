//! One game of the engine against itself, as samples to fit to.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Plan, policy::PolicySample, value::ValueSample};
use crate::{
    arena::openings::even_opening,
    engine::{
        Limits, Means, Player, Point, Position, Tactics,
        score::{is_loss, winning_chance},
        weights::{POLICY_UNIT, Weights},
    },
};

/// How much of a position's target comes from what followed it rather than from its own search.
const HINDSIGHT: f32 = 0.6;
/// The share of moves drawn from the policy instead, since a search must judge poor positions too.
const EXPLORATION: f64 = 0.12;
const LONGEST_GAME: usize = 110;

struct Step {
    sample: Option<ValueSample>,
    chance: f32,
    explored: bool,
}

pub fn play(
    plan: Plan,
    weights: &Arc<Weights>,
    seed: u64,
) -> (Vec<ValueSample>, Vec<PolicySample>) {
    let (mut random, mut engine) = (
        Xoshiro256PlusPlus::seed_from_u64(seed),
        Player::new(seed, 1 << 19),
    );
    let mut position = Position::empty(plan.rules, weights.clone());
    for &cell in even_opening(&position, &mut engine, 200, &mut random).moves() {
        position.play(position.point(cell));
    }
    let (mut steps, mut policies) = (Vec::new(), Vec::new());
    while position.stones() < LONGEST_GAME {
        // The search never asks for an estimate of such a position.
        let own = position.turn();
        if engine.sees_win(&mut position, own, Means::Fours, 200) {
            steps.push(Step {
                sample: None,
                chance: 1.0,
                explored: false,
            });
            break;
        }
        let is_open = position.tactics() == Tactics::Open;
        let Some(choice) = engine.estimate(
            &mut position,
            Limits::nodes(if is_open { plan.nodes } else { plan.nodes / 4 }),
        ) else {
            break;
        };
        let (best, moves) = (position.point(choice.cell), moves_to_rank(&position));
        if is_open && !is_loss(choice.score) {
            policies.extend(PolicySample::of(&position, &moves, best));
        }
        let next = if is_open && random.random_bool(EXPLORATION) {
            explore(&position, &moves, &mut random).unwrap_or(best)
        } else {
            best
        };
        steps.push(Step {
            sample: is_open.then(|| ValueSample::of(&position)),
            chance: winning_chance(choice.score),
            explored: next != best,
        });
        position.play(next);
    }
    (with_targets(steps), policies)
}

fn moves_to_rank(position: &Position) -> Vec<Point> {
    let mut moves = Vec::new();
    if !position.defences(&mut moves) {
        moves.extend(position.candidates());
    }
    moves
}

fn explore(position: &Position, moves: &[Point], random: &mut Xoshiro256PlusPlus) -> Option<Point> {
    let promise = position.policy();
    moves
        .choose_weighted(random, |&point| {
            (f64::from(promise(point)) / f64::from(1.5 * POLICY_UNIT)).exp()
        })
        .ok()
        .copied()
}

fn with_targets(steps: Vec<Step>) -> Vec<ValueSample> {
    let mut later: Option<f32> = None;
    let labelled = steps.into_iter().rev().filter_map(|step| {
        let followed = later
            .filter(|_| !step.explored)
            .map_or(step.chance, |target| 1.0 - target);
        let target = (1.0 - HINDSIGHT) * step.chance + HINDSIGHT * followed;
        later = Some(target);
        step.sample.map(|sample| ValueSample { target, ..sample })
    });
    labelled.collect()
}
