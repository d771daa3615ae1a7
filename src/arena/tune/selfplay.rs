//! One game of the engine against itself, as samples to fit to.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Plan, policy::PolicySample, value::ValueSample};
use crate::{
    arena::openings::even_opening,
    engine::{
        Limits, Means, Player, Point, Position, Tactics,
        score::{Score, is_loss, winning_chance},
        weights::{POLICY_UNIT, Weights},
    },
};

/// How much of a position's target comes from what followed it rather than from its own search.
const HINDSIGHT: f32 = 0.6;
/// The share of moves drawn from the policy instead, since a search must judge poor positions too.
const EXPLORATION: f64 = 0.12;
/// Above one, it flattens the policy for those moves.
const TEMPERATURE: f32 = 1.5;
const LONGEST_GAME: usize = 110;
/// How far from even an opening may look.
const OPENING_MARGIN: Score = 200;
const TABLE_BYTES: usize = 1 << 19;
const VCF_NODES: u64 = 200;
/// A forced move is searched only for its score, on this many times fewer nodes.
const FORCED_MOVE_SAVING: u64 = 4;

#[derive(Default)]
pub struct Samples {
    pub values: Vec<ValueSample>,
    pub policies: Vec<PolicySample>,
}

impl Samples {
    pub fn append(&mut self, more: Samples) {
        self.values.extend(more.values);
        self.policies.extend(more.policies);
    }
}

struct Step {
    sample: Option<ValueSample>,
    chance: f32,
    explored: bool,
}

pub fn play(plan: Plan, weights: &Arc<Weights>, seed: u64) -> Samples {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut engine = Player::new(seed, TABLE_BYTES);
    let mut position = Position::empty(plan.rules, weights.clone());
    for &cell in even_opening(&position, &mut engine, OPENING_MARGIN, &mut random).moves() {
        position.play(position.point(cell));
    }
    let mut steps = Vec::new();
    let mut policies = Vec::new();
    while position.stones() < LONGEST_GAME {
        // The search never asks for an estimate of such a position.
        if engine
            .find_win(&mut position, Means::Fours, VCF_NODES)
            .is_some()
        {
            steps.push(Step {
                sample: None,
                chance: 1.0,
                explored: false,
            });
            break;
        }
        let is_open = position.tactics() == Tactics::Open;
        let nodes = if is_open {
            plan.nodes
        } else {
            plan.nodes / FORCED_MOVE_SAVING
        };
        let Some(choice) = engine.estimate(&mut position, Limits::nodes(nodes)) else {
            break;
        };
        let best = position.point(choice.cell);
        let moves = moves_to_rank(&position);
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
    Samples {
        values: with_targets(steps),
        policies,
    }
}

fn moves_to_rank(position: &Position) -> Vec<Point> {
    let mut moves = Vec::new();
    if !position.defences(&mut moves) {
        moves.extend(position.candidates());
    }
    moves
}

fn explore(position: &Position, moves: &[Point], random: &mut Xoshiro256PlusPlus) -> Option<Point> {
    let prior = position.policy();
    let odds =
        |&point: &Point| (f64::from(prior(point)) / f64::from(TEMPERATURE * POLICY_UNIT)).exp();
    moves.choose_weighted(random, odds).ok().copied()
}

/// The samples from the last to the first. What followed an explored move says nothing of the position.
fn with_targets(steps: Vec<Step>) -> Vec<ValueSample> {
    let mut samples = Vec::new();
    let mut next_target: Option<f32> = None;
    for step in steps.into_iter().rev() {
        let followed = match next_target {
            Some(target) if !step.explored => 1.0 - target,
            _ => step.chance,
        };
        let target = (1.0 - HINDSIGHT) * step.chance + HINDSIGHT * followed;
        next_target = Some(target);
        if let Some(sample) = step.sample {
            samples.push(ValueSample { target, ..sample });
        }
    }
    samples
}
