//! Going over one finished game with the judge, from its end backwards.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{
    Attitude, Judgement, Lesson, PositionKey,
    fit::Example,
    lesson::{Mistake, MistakeKind, equivalents},
};
use crate::{
    analysis::{Look, Ruling, Survey, Value, Verdict},
    engine::{Position, Tactics, Threat},
    game::{Cell, Game, Mark, Outcome},
};

/// Only this many of a game's last moves are studied, however long it was.
const MOST_POSITIONS: usize = 80;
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
    /// Returns the new or extended lessons, and fits `judgement` if the learner played.
    pub fn run(&self, judgement: Option<&mut Judgement>) -> (Vec<(i64, Lesson)>, Findings) {
        let since = self.game.moves().len().saturating_sub(MOST_POSITIONS);
        let mut survey = Survey::of(self.game, since, self.pause);
        let mistakes = self.mistakes(&mut survey);
        let mut findings = Findings {
            mistake: mistakes.first().cloned(),
            ..Findings::default()
        };
        if let Some(judgement) = judgement {
            let examples = examples(&survey);
            let earlier = judgement.clone();
            judgement.fit(&examples);
            let attitudes = judgement.attitudes(&earlier, self.game.rules().win_length());
            findings.attitude = attitudes.first().copied();
            findings.positions = examples.len();
        }
        let lessons = mistakes.into_iter().map(|mistake| self.lesson(mistake));
        (lessons.collect(), findings)
    }

    /// The latest first.
    fn mistakes(&self, survey: &mut Survey<'_>) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        let mut seeks_way_out = self.game.outcome() == Outcome::Won(!self.computer);
        let mut lost_choices = Vec::new();
        for ply in (survey.first().max(self.given)..self.game.moves().len()).rev() {
            if Mark::after(ply) != self.computer
                || is_forced(survey.judge_at(ply).position())
                || !(seeks_way_out || survey.is_suspect(ply))
            {
                continue;
            }
            let avoid = self.gone_wrong(ply);
            let Some(way_out) = survey.judge_at(ply).way_out(&avoid, Look::Steady) else {
                continue;
            };
            let Some(&better) = way_out.best.iter().find(|cell| !avoid.contains(cell)) else {
                continue;
            };
            let mut mistake = Mistake {
                ply: ply + 1,
                played: self.game.moves()[ply],
                better,
                kind: MistakeKind::Doubtful,
            };
            if way_out.value == Value::Loss {
                lost_choices.push((ply + 2 * way_out.winning_moves(), mistake));
                continue;
            }
            // Only the judge's deep look may blame a move, and only the latest one is told.
            if mistakes.is_empty()
                && let Some(fault) = survey.examine(ply)
                && !avoid.contains(&fault.better)
            {
                mistake.better = fault.better;
                mistake.kind = match fault.verdict {
                    Verdict::Losing => MistakeKind::Losing,
                    Verdict::MissedWin => MistakeKind::MissedWin,
                };
            }
            seeks_way_out = false;
            mistakes.push(mistake);
            if mistakes.len() == MOST_LESSONS {
                break;
            }
        }
        // Lost from the first choice on: it can at least make the winner find another line. It
        // takes the longest; always the earliest would soon use up the sensible openings.
        let longest = lost_choices.into_iter().max_by_key(|&(length, _)| length);
        if seeks_way_out && let Some((_, mistake)) = longest {
            mistakes.push(mistake);
        }
        mistakes
    }

    /// The move played after `ply` others, and all that have gone wrong there before.
    fn gone_wrong(&self, ply: usize) -> Vec<Cell> {
        let key = PositionKey::of(self.game.rules(), &self.game.moves()[..ply]);
        let mut avoid = equivalents(&key, self.game.moves()[ply]);
        if let Some(lesson) = self.known.get(&key.hash) {
            avoid.extend(lesson.avoid(&key));
        }
        avoid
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

fn examples(survey: &Survey<'_>) -> Vec<Example> {
    let mut position = Position::of(survey.game());
    let mut examples = Vec::new();
    for ply in (survey.first()..position.stones()).rev() {
        position.undo();
        let good = good_moves(&position, survey.ruling(ply));
        examples.extend(Example::of(&mut position, &good));
    }
    examples
}

/// Whether a win has to be taken or blocked, which needs no learning.
fn is_forced(position: &Position) -> bool {
    position.tactics() == Tactics::Drawn
        || Mark::BOTH
            .into_iter()
            .any(|mark| position.count(mark, Threat::Five) > 0)
}

/// The moves to learn from in this position, if it is one to learn from.
fn good_moves(position: &Position, ruling: &Ruling) -> Vec<Cell> {
    if is_forced(position) || position.stones() == 0 {
        return Vec::new();
    }
    if ruling.value == Value::Loss {
        // The judge would only put off the end with fours, but the position still shows where a threat is stopped.
        let mut defences = Vec::new();
        position.defences(&mut defences);
        defences.retain(|&point| position.threat(point, !position.turn()) >= Threat::Three);
        return defences
            .into_iter()
            .map(|point| position.cell(point))
            .collect();
    }
    if ruling.is_proved() || position.stones() >= FEWEST_STONES {
        ruling.best.clone()
    } else {
        Vec::new()
    }
}
