//! Chooses a move for a level or the Rival: by a search, or as the best of the moves that it noticed.

use super::{
    Decision, EngineOptions, Setup,
    attention::Attention,
    heuristic::{self, RankedMove, Urgency},
    win_finder::WinFinder,
};
use crate::{
    engine::{Limits, Player, Point, Position, Strength, Threat, score::Score},
    game::Cell,
    learn::Lessons,
};

/// How many of its top-ranked moves a player checks for a trap before it settles for one.
const MOST_CHECKED: usize = 12;
/// Moves this close count as equals in a limited search, so that its games differ.
const SEARCH_VARIETY: Score = 10;
/// The table is sized by the nodes, since a short search cannot fill a large one.
const TABLE_BYTES_A_NODE: u64 = 32;
const LEAST_TABLE_BYTES: u64 = 1 << 17;

pub struct MoveChooser {
    pub(super) attention: Attention,
    options: EngineOptions,
    pub(super) is_rival: bool,
    pub(super) lessons: Lessons,
    engine: Player,
}

impl MoveChooser {
    pub(super) fn new(attention: Attention, lessons: Lessons, table_bytes: usize) -> MoveChooser {
        let needed = attention.skill.nodes.saturating_mul(TABLE_BYTES_A_NODE);
        let table_bytes = needed.max(LEAST_TABLE_BYTES).min(table_bytes as u64);
        MoveChooser {
            attention,
            options: EngineOptions::default(),
            is_rival: false,
            lessons,
            engine: Player::new(attention.seed, table_bytes as usize),
        }
    }

    pub(super) fn set_options(&mut self, options: EngineOptions) {
        self.engine.set_threads(options.threads);
        self.options = options;
    }

    pub(super) fn choose(&mut self, setup: &Setup, limits: &Limits) -> Option<Decision> {
        let weights = self.options.weights(setup.rules.win_length());
        let mut position = setup.position(weights);
        let Some((avoid, prefer)) = self.recall(setup) else {
            let cell = self.think(setup, &mut position, limits, &[])?;
            return Some(Decision::plain(cell));
        };

        // The move is first chosen without the lesson, so that the lesson is credited only if it
        // changes the move.
        let own = self.think(setup, &mut position, &limits.first_half(), &[])?;
        let wins = position.threat(position.point(own), setup.turn) == Threat::Five;
        // Only the Rival plays the lesson's better move. A level finds another move by its own search.
        let takes_advice = self.is_rival && !wins && !prefer.contains(&own);
        let cell = match prefer.first() {
            Some(&taught) if takes_advice => taught,
            _ if avoid.contains(&own) => self.think(setup, &mut position, limits, &avoid)?,
            _ => own,
        };
        Some(Decision {
            cell,
            is_remembered: self.is_rival || cell != own,
        })
    }

    /// The cells to avoid and to prefer, if it has a lesson about this position.
    fn recall(&self, setup: &Setup) -> Option<(Vec<Cell>, Vec<Cell>)> {
        let key = setup.key();
        let lesson = self.lessons.get(&key.hash)?;
        Some((lesson.avoid(&key), lesson.prefer(&key)))
    }

    /// A cell of `avoid` is played only if it wins or nothing else is left.
    fn think(
        &mut self,
        setup: &Setup,
        position: &mut Position,
        limits: &Limits,
        avoid: &[Cell],
    ) -> Option<Cell> {
        if self.attention.skill.nodes > 0 {
            return self.search(position, limits, avoid);
        }
        let view = self.attention.look(setup, position);
        let mut ranking = heuristic::rank(&view.moves, position, &self.attention);
        let first = *ranking.first()?;
        if first.urgency >= Urgency::Forks {
            return Some(position.cell(first.point));
        }
        let mut win_finder = WinFinder {
            attention: &self.attention,
            engine: &mut self.engine,
            control: &limits.control,
        };
        // The prover sees the whole board, so it would reveal a four that the player has not noticed.
        let faces_four = position.count(!setup.turn, Threat::Five) > 0;
        if !faces_four && let Some(win) = win_finder.win(position) {
            return Some(position.cell(win.first));
        }
        ranking.retain(|ranked| !avoid.contains(&position.cell(ranked.point)));
        let mut point = ranking.first().unwrap_or(&first).point;
        if !view.misses_a_threat && self.attention.skill.trap > 0.0 {
            point = safest(&mut win_finder, position, ranking).unwrap_or(point);
        }
        Some(position.cell(point))
    }

    fn search(&mut self, position: &mut Position, limits: &Limits, avoid: &[Cell]) -> Option<Cell> {
        let skill = self.attention.skill;
        let nodes = match position.rules().win_length() {
            5 => skill.nodes_with_five,
            _ => skill.nodes,
        };
        let strength = match nodes {
            u64::MAX => Strength::FULL,
            nodes => Strength {
                nodes,
                noise: SEARCH_VARIETY,
            },
        };
        Some(
            self.engine
                .choose(position, strength, limits.clone(), avoid)?
                .cell,
        )
    }
}

/// The first move that is not seen to lose, or else the one that loses most slowly.
fn safest(
    win_finder: &mut WinFinder<'_>,
    position: &mut Position,
    mut ranking: Vec<RankedMove>,
) -> Option<Point> {
    let mut defences = Vec::new();
    if ranking.first()?.urgency == Urgency::StopsFork && position.defences(&mut defences) {
        // A player that has seen the fork coming looks only at the moves that answer it.
        ranking.retain(|it| it.urgency == Urgency::StopsFork || defences.contains(&it.point));
    }
    let first = ranking.first()?.point;
    let mut slowest = (0, first);
    for ranked in ranking.iter().take(MOST_CHECKED) {
        let Some(moves) = win_finder.refutation(position, ranked.point) else {
            return Some(ranked.point);
        };
        if moves > slowest.0 {
            slowest = (moves, ranked.point);
        }
    }
    Some(slowest.1)
}
