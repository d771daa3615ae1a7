//! The skill of a computer player, on the ladder's scale from 0 to 12.

use super::Level;
use crate::{analysis::Idea, learn::Ideas};

/// What a player notices and how far it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    // The chances of noticing a plain line: straight, unbroken, near, and on an empty board.
    pub four: f32,
    pub three: f32,
    /// The chance for a two. It also applies to a line of the player's own that does not yet win.
    pub two: f32,
    /// The chance of noticing that a move of its own lets a forced win in.
    pub trap: f32,
    /// The longest forced win that it can see, in the winner's moves.
    pub reach: usize,
    /// The nodes of a full search; zero if the player makes none.
    pub nodes: u64,
    /// The nodes with five in a row, where the stronger network reaches the same rating with fewer.
    pub nodes_with_five: u64,
}

/// The skill of each level, from 0 to 12. Matches tuned them so that each scores about 75% against the
/// one below.
const LEVELS: [Skill; 13] = [
    Skill::heuristic(0.25, 0.00, 0.00, 0.0, 2),
    Skill::heuristic(0.68, 0.17, 0.33, 0.0, 2),
    Skill::heuristic(0.91, 0.53, 0.68, 0.0, 2),
    Skill::heuristic(0.99, 0.84, 0.90, 0.1, 3),
    Skill::heuristic(1.00, 0.98, 1.00, 0.7, 5),
    Skill::heuristic(1.00, 1.00, 1.00, 1.0, 8),
    Skill::searching(250, 40),
    Skill::searching(550, 260),
    Skill::searching(1_200, 700),
    Skill::searching(3_000, 1_700),
    Skill::searching(10_000, 4_500),
    Skill::searching(35_000, 13_000),
    Skill::searching(120_000, 45_000),
];

/// The highest level without a search.
const HIGHEST_WITHOUT_SEARCH: f32 = 5.0;
/// A search this short is as good as none, so the nodes rise from here above `HIGHEST_WITHOUT_SEARCH`.
const FEWEST_NODES: u64 = 100;

impl Skill {
    const fn heuristic(four: f32, three: f32, two: f32, trap: f32, reach: usize) -> Skill {
        Skill {
            four,
            three,
            two,
            trap,
            reach,
            nodes: 0,
            nodes_with_five: 0,
        }
    }

    const fn searching(nodes: u64, nodes_with_five: u64) -> Skill {
        Skill {
            nodes,
            nodes_with_five,
            ..Skill::heuristic(1.0, 1.0, 1.0, 1.0, 8)
        }
    }

    /// Only the top level is limited by time alone.
    pub fn of(level: Level) -> Skill {
        match level {
            Level::MASTER => Skill::searching(u64::MAX, u64::MAX),
            _ => LEVELS[usize::from(level.number())],
        }
    }

    /// The skill of the Rival, which has no network, at a level or between two.
    pub fn at(level: f32) -> Skill {
        let level = level.clamp(0.0, Level::MASTER.number().into());
        let below = LEVELS[level.floor() as usize];
        let above = LEVELS[level.ceil() as usize];
        let between = |low: f32, high: f32| low + level.fract() * (high - low);
        let log_nodes = |skill: Skill| (skill.nodes.max(FEWEST_NODES) as f32).ln();
        let mut nodes = 0;
        if above.nodes > 0 {
            nodes = between(log_nodes(below), log_nodes(above)).exp().round() as u64;
        }
        Skill {
            four: between(below.four, above.four),
            three: between(below.three, above.three),
            two: between(below.two, above.two),
            trap: between(below.trap, above.trap),
            reach: between(below.reach as f32, above.reach as f32).round() as usize,
            nodes,
            nodes_with_five: nodes,
        }
    }
}

/// The highest level that a Rival with these ideas can play at. Only the last three ideas allow a full
/// search.
pub fn ceiling(ideas: Ideas) -> f32 {
    let looks = [
        (Idea::FarSight, 12.0),
        (Idea::DeepLook, 9.5),
        (Idea::LookAhead, 7.5),
    ];
    let deepest = looks.iter().find(|(idea, _)| ideas.contains(*idea));
    deepest.map_or(HIGHEST_WITHOUT_SEARCH, |&(_, level)| level)
}

/// The level of the ladder that a Rival with these ideas about matches at full strength.
pub fn worth(ideas: Ideas) -> f32 {
    let steps = [
        (Idea::FarSight, 10.5),
        (Idea::DeepLook, 8.5),
        (Idea::LookAhead, 6.5),
        (Idea::ThreatSequence, 4.7),
        (Idea::RunOfFours, 4.3),
        (Idea::FourThree, 4.0),
        (Idea::DoubleThree, 4.0),
        (Idea::DoubleFour, 3.0),
        (Idea::BrokenThree, 3.0),
        (Idea::OpenThree, 2.5),
    ];
    let best = steps.iter().find(|(idea, _)| ideas.contains(*idea));
    best.map_or(1.3, |&(_, level)| level)
}
