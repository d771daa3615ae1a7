//! Ranks moves without a search, from the lines that the player noticed.

use super::attention::{Attention, SeenMove};
use crate::{
    analysis::Idea,
    engine::{Line, Point, Position, Shape, Threat, score::POLICY_UNIT},
    game::DIRECTIONS,
};

/// Moves this close, in log odds, count as equals, and which is played differs from game to game.
const VARIETY: f32 = 0.25;
/// The bonus for each stone of an unbroken run that is still too short to show in a shape.
const RUN_WORTH: f32 = 0.3;

/// A move's tactical priority, lowest first. It outranks any score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Quiet,
    StopsFork,
    Forks,
    StopsFive,
    Wins,
}

#[derive(Clone, Copy)]
pub struct RankedMove {
    pub point: Point,
    pub urgency: Urgency,
    score: f32,
}

/// The moves by urgency, and within one urgency by score, best first.
pub fn rank(moves: &[SeenMove], position: &Position, attention: &Attention) -> Vec<RankedMove> {
    let has_threes = position.rules().win_length() > 3;
    let ideas = attention.ideas;
    let ending_in_forks = [Idea::DoubleFour, Idea::RunOfFours, Idea::ThreatSequence];
    let knows_forks = ending_in_forks.iter().any(|&idea| ideas.contains(idea));
    let threat = |lines: [Line; 4]| match Shape::of(lines).threat() {
        Threat::Fork if !(knows_forks || (has_threes && lines[0] == Line::OpenFour)) => {
            Threat::Four
        }
        threat => threat,
    };
    let urgency = |seen: &SeenMove| match seen.lines.map(|it| threat(it.strongest_first())) {
        [Threat::Five, _] => Urgency::Wins,
        [_, Threat::Five] => Urgency::StopsFive,
        [Threat::Fork, _] => Urgency::Forks,
        [_, Threat::Fork] => Urgency::StopsFork,
        _ => Urgency::Quiet,
    };
    let faces_fork = moves.iter().any(|it| urgency(it) == Urgency::StopsFork);
    let features_of = position.move_features();
    let score = |seen: &SeenMove| {
        let mut features = features_of(seen.point);
        features.shapes = seen.lines.map(|lines| Shape::of(lines.strongest_first()));
        features.faces_fork = faces_fork;
        let noise = attention.draw((position.stones(), position.cell(seen.point)));
        position.shape_policy().prior(&features) as f32 / POLICY_UNIT
            + RUN_WORTH * faint_run(position, seen.point) as f32
            + VARIETY * noise
    };
    let ranked = |seen: &SeenMove| RankedMove {
        point: seen.point,
        urgency: urgency(seen),
        score: score(seen),
    };
    let mut ranking: Vec<RankedMove> = moves.iter().map(ranked).collect();
    ranking.sort_by(|a, b| (b.urgency.cmp(&a.urgency)).then(b.score.total_cmp(&a.score)));
    ranking
}

/// The longest run of the mover's stones that `point` extends, on a line that lacks too many for a
/// shape to count them. With a long win length this is all there is to see for many moves.
fn faint_run(position: &Position, point: Point) -> usize {
    let rules = position.rules();
    if usize::from(rules.win_length()) <= Line::MOST_MISSING + 2 {
        return 0;
    }
    let own = position.turn();
    let cell = position.cell(point);
    let stones_towards = |step: (i32, i32), sign: i32| {
        let cells = (1..).map_while(|steps| rules.step(cell, step, sign * steps));
        cells
            .take_while(|&next| position.stone(position.point(next)) == Some(own))
            .count()
    };
    let runs = (0..DIRECTIONS.len())
        .filter(|&direction| position.lines(point, own).get(direction) != Line::Dead)
        .map(|direction| DIRECTIONS[direction])
        .map(|step| stones_towards(step, 1) + stones_towards(step, -1));
    runs.max().unwrap_or(0)
}
