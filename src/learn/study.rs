//! Going over one finished game with the teacher, from its end backwards.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{
    Attitude, Judgement, Lesson, PositionKey,
    fit::Example,
    lesson::{Mistake, MistakeKind, equivalents},
};
use crate::{
    analysis::Teacher,
    engine::{
        Assessment, Position, Tactics, Threat,
        score::{is_loss, moves_to_end},
    },
    game::{Cell, Game, Mark, Outcome},
};

/// Only this many of a game's last moves are studied, however long it was.
const MOST_POSITIONS: usize = 80;
const NODES_A_POSITION: u64 = 8_000;
const NODES_FOR_A_WAY_OUT: u64 = 30_000;
const MOST_LESSONS: usize = 4;
/// With fewer stones down, any sensible move will do.
const FEWEST_STONES: usize = 3;

/// What one game taught, for telling the player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub mistake: Option<Mistake>,
    pub attitude: Option<Attitude>,
    /// How many positions the shapes were fitted to.
    pub positions: usize,
}

pub struct Study<'a> {
    pub game: &'a Game,
    pub computer: Mark,
    /// How many moves the game was started with. They were not the computer's choice.
    pub given: usize,
    /// The visitor's lessons so far, by `PositionKey::hash`.
    pub known: &'a HashMap<i64, Lesson>,
    /// Called often, so that the caller can put more urgent work first.
    pub pause: &'a dyn Fn(),
}

impl Study<'_> {
    /// Returns the new or extended lessons, and fits `shapes` if the learner played.
    pub fn run(&self, shapes: Option<&mut Judgement>) -> (Vec<(i64, Lesson)>, Findings) {
        let (moves, mut teacher, mut position) = (
            self.game.moves(),
            Teacher::new(self.pause),
            Position::of(self.game),
        );
        let (mut examples, mut mistakes) = (Vec::new(), Vec::new());
        let mut seeks_way_out = self.game.outcome() == Outcome::Won(!self.computer);
        let mut lost_choices = Vec::new();
        let mut after = (self.game.outcome() == Outcome::Playing)
            .then(|| teacher.assess(&mut position, NODES_A_POSITION, &[]));
        for ply in (0..moves.len()).rev().take(MOST_POSITIONS) {
            position.undo();
            let before = teacher.assess(&mut position, NODES_A_POSITION, &[]);
            if shapes.is_some() {
                let good = good_moves(&position, &before);
                examples.extend(Example::of(&mut position, &good));
            }
            if position.turn() == self.computer && ply >= self.given && !is_forced(&position) {
                let losing = after.as_ref().is_some_and(Assessment::is_proved_win);
                let missed = before.is_proved_win()
                    && after.as_ref().is_some_and(|after| !is_loss(after.score));
                if (seeks_way_out || missed || losing && !is_loss(before.score))
                    && let Some(way_out) = self.way_out(&mut teacher, &mut position, ply)
                    && let Some(&better) = way_out.best.first()
                {
                    let mistake = |kind: MistakeKind| Mistake {
                        ply: ply + 1,
                        played: moves[ply],
                        better,
                        kind,
                    };
                    if is_loss(way_out.score) {
                        lost_choices.push((
                            ply + moves_to_end(way_out.score),
                            mistake(MistakeKind::Doubtful),
                        ));
                    } else {
                        seeks_way_out = false;
                        mistakes.push(mistake(match (losing, missed) {
                            (true, _) => MistakeKind::Losing,
                            (_, true) => MistakeKind::MissedWin,
                            _ => MistakeKind::Doubtful,
                        }));
                    }
                }
            }
            after = Some(before);
        }
        // Lost from the first choice on: it can at least make the winner find another line. It takes the
        // longest, the earliest among equals; always the earliest would soon use up the sensible openings.
        let longest = lost_choices.into_iter().max_by_key(|&(length, _)| length);
        mistakes.extend(
            longest
                .filter(|_| seeks_way_out)
                .map(|(_, mistake)| mistake),
        );
        mistakes.truncate(MOST_LESSONS);

        let attitude = shapes.and_then(|shapes| {
            let earlier = shapes.clone();
            shapes.fit(&examples);
            shapes
                .attitudes(&earlier, self.game.rules().win_length())
                .first()
                .copied()
        });
        let findings = Findings {
            mistake: mistakes.first().cloned(),
            attitude,
            positions: examples.len(),
        };
        (
            mistakes
                .into_iter()
                .map(|mistake| self.lesson(mistake))
                .collect(),
            findings,
        )
    }

    /// The best move that has not gone wrong here yet, if any is left.
    fn way_out(
        &self,
        teacher: &mut Teacher<'_>,
        position: &mut Position,
        ply: usize,
    ) -> Option<Assessment> {
        let key = PositionKey::of(self.game.rules(), &self.game.moves()[..ply]);
        let mut avoid: Vec<Cell> = equivalents(&key, self.game.moves()[ply]);
        avoid.extend(
            self.known
                .get(&key.hash)
                .into_iter()
                .flat_map(|lesson| lesson.avoid(&key)),
        );
        Some(teacher.assess(position, NODES_FOR_A_WAY_OUT, &avoid))
            .filter(|found| found.best.iter().all(|cell| !avoid.contains(cell)))
    }

    fn lesson(&self, mistake: Mistake) -> (i64, Lesson) {
        let moves = &self.game.moves()[..mistake.ply - 1];
        let key = PositionKey::of(self.game.rules(), moves);
        (
            key.hash,
            Lesson::new(&key, moves, mistake, self.known.get(&key.hash)),
        )
    }
}

/// Whether a win has to be taken or blocked, which needs no learning.
fn is_forced(position: &Position) -> bool {
    position.tactics() == Tactics::Drawn
        || Mark::BOTH
            .into_iter()
            .any(|mark| position.count(mark, Threat::Five) > 0)
}

/// The moves to learn from in this position, if it is one to learn from.
fn good_moves(position: &Position, assessment: &Assessment) -> Vec<Cell> {
    if is_forced(position) || position.stones() == 0 {
        return Vec::new();
    }
    if is_loss(assessment.score) {
        // The teacher would only put off the end with fours, but the position still shows where a threat is stopped.
        let mut defences = Vec::new();
        position.defences(&mut defences);
        defences.retain(|&point| position.threat(point, !position.turn()) >= Threat::Three);
        return defences
            .into_iter()
            .map(|point| position.cell(point))
            .collect();
    }
    if assessment.is_proved || position.stones() >= FEWEST_STONES {
        assessment.best.clone()
    } else {
        Vec::new()
    }
}
