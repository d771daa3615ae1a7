//! One game of the engine against itself.

use std::{ops::Range, sync::LazyLock};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    TuningPlan,
    episode::{Episode, SelfplayMove},
    untrained::RuleOfThumb,
};
use crate::{
    arena::openings::{Evenness, even_opening},
    engine::{
        Limits, Means, Player, Point, Position, Tactics, score::POLICY_UNIT, weights::Weights,
    },
    game::Mark,
};

/// The share of moves drawn from the policy instead, since a search must judge poor positions too.
const EXPLORATION: f64 = 0.12;
/// Above one, it flattens the policy for those moves.
const TEMPERATURE: f32 = 1.5;
/// Each game draws one, so that some opponents are easily beaten and some hardly.
const BLUNDER_TEMPERATURES: Range<f32> = 0.1..0.7;
/// A game is broken off once this share of the board is full, or at `MOST_STONES`.
const FULLEST: f32 = 0.45;
const MOST_STONES: usize = 200;
const OPENINGS: Evenness = Evenness {
    margin: 200,
    nodes: 100,
};
const TABLE_BYTES: usize = 1 << 18;
const VCF_NODES: u64 = 200;
/// A short search would spend all its nodes on the root if it tried every move there.
const MOST_ROOT_MOVES: usize = 16;
/// A forced move is searched only for its score, on this many times fewer nodes.
const FORCED_MOVE_SAVING: u64 = 4;

pub fn play(plan: &TuningPlan, weights: &Weights, seed: u64) -> Episode {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut engine = Player::new(seed, TABLE_BYTES).with_most_root_moves(MOST_ROOT_MOVES);
    let mut position = Position::empty(plan.rules, weights.clone());
    let opening = even_opening(&position, &mut engine, OPENINGS, &mut random);
    for &cell in opening.moves() {
        position.play(position.point(cell));
    }
    let mut episode = Episode {
        opening: opening.moves().to_vec(),
        steps: Vec::new(),
        winning_four: None,
        has_blunders: plan.blunders.is_some(),
    };
    let careless = if random.random() { Mark::X } else { Mark::O };
    let temperature = random.random_range(BLUNDER_TEMPERATURES);
    let most_stones = MOST_STONES.min((FULLEST * plan.rules.area() as f32) as usize);
    while position.stones() < most_stones {
        if let Some(win) = engine.find_win(&mut position, Means::Fours, Limits::nodes(VCF_NODES)) {
            episode.winning_four = Some(position.cell(win.first));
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
        let other = match plan.blunders {
            _ if !is_open => None,
            None if random.random_bool(EXPLORATION) => explore(&mut position, &mut random),
            Some(share) if position.turn() == careless && random.random_bool(share) => {
                blunder(&position, temperature, &mut random)
            }
            None | Some(_) => None,
        };
        let next = other.unwrap_or(best);
        episode.steps.push(SelfplayMove {
            best: choice.cell,
            score: choice.score,
            explored: (next != best).then(|| position.cell(next)),
        });
        position.play(next);
    }
    episode
}

/// A move by rule of thumb. Unlike a random one, it leaves a win to be worked for.
fn blunder(
    position: &Position,
    temperature: f32,
    random: &mut Xoshiro256PlusPlus,
) -> Option<Point> {
    static THUMB: LazyLock<Weights> = LazyLock::new(|| Weights::linear(&RuleOfThumb));
    let mut points = Vec::new();
    position.moves_to_rank(&mut points);
    let features = position.move_features();
    let odds = |&point: &Point| odds(THUMB.policy.prior(&features(point)), temperature);
    points.choose_weighted(random, odds).ok().copied()
}

fn explore(position: &mut Position, random: &mut Xoshiro256PlusPlus) -> Option<Point> {
    let mut points = Vec::new();
    position.moves_to_rank(&mut points);
    let mut moves = Vec::new();
    position.visit_priors(&points, |point, prior| moves.push((point, prior)));
    let odds = |&(_, prior): &(Point, i32)| odds(prior, TEMPERATURE);
    let (point, _) = moves.choose_weighted(random, odds).ok()?;
    Some(*point)
}

fn odds(prior: i32, temperature: f32) -> f64 {
    (f64::from(prior) / f64::from(temperature * POLICY_UNIT)).exp()
}
