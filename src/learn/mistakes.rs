//! Finds the moves of a lost game that the computer should not repeat.

use super::{Lessons, PositionKey, lesson::equivalents};
use crate::{
    analysis::{GameEvaluation, MOST_TESTED, SearchEffort, Value},
    engine::{Position, Tactics},
    game::{Cell, Game, Mark},
};

const MOST_MISTAKES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct MoveToAvoid {
    /// How many moves came before it.
    pub before: usize,
    /// `None` if no other move passed the judge's test.
    pub better: Option<Cell>,
}

/// The moves of `loser`, after the `given` ones, that it should avoid next time. The latest comes
/// first.
pub fn find(
    evaluation: &mut GameEvaluation<'_>,
    loser: Mark,
    given: usize,
    known: &Lessons,
) -> Vec<MoveToAvoid> {
    let game = evaluation.game();
    let mut mistakes = Vec::new();
    let mut seeks_way_out = true;
    let mut hopeless_choices = Vec::new();
    for before in (evaluation.first().max(given)..game.moves().len()).rev() {
        if Mark::after(before) != loser || !(seeks_way_out || evaluation.is_suspect(before)) {
            continue;
        }
        if !had_a_choice(evaluation.judge_at(before).position(), game.moves()[before]) {
            continue;
        }
        let avoid = gone_wrong(game, before, known);
        let way_out = evaluation
            .judge_at(before)
            .way_out(&avoid, SearchEffort::Quick, MOST_TESTED);
        let mut untried = way_out.iter().flat_map(|verdict| &verdict.best);
        let mistake = MoveToAvoid {
            before,
            better: untried.find(|cell| !avoid.contains(cell)).copied(),
        };
        match way_out {
            Some(verdict) if verdict.value == Value::Loss => {
                hopeless_choices.push((before + 2 * verdict.winning_moves(), mistake));
            }
            Some(_) => {
                seeks_way_out = false;
                mistakes.push(mistake);
            }
            None if evaluation.is_suspect(before) => mistakes.push(mistake),
            None => {}
        }
        if mistakes.len() == MOST_MISTAKES {
            break;
        }
    }
    // In a game that was lost from the first choice, the loser can only make the winner find another
    // line. It varies where the game then lasts longest, since always varying the first move would soon
    // use up the sensible openings.
    hopeless_choices.retain(|(_, mistake)| mistake.better.is_some());
    let longest = hopeless_choices.iter().max_by_key(|(length, _)| length);
    if seeks_way_out && let Some(&(_, mistake)) = longest {
        mistakes.push(mistake);
    }
    mistakes
}

/// Whether `played` can be blamed. A forced block cannot, but failing to make one can.
fn had_a_choice(position: &Position, played: Cell) -> bool {
    match position.tactics() {
        Tactics::MustBlock(block) => position.blocks(block) != [position.point(played)],
        Tactics::Lost(_) | Tactics::Drawn => false,
        Tactics::Wins { .. } | Tactics::Open => true,
    }
}

/// The move played after `before` others, and all that have gone wrong there earlier.
fn gone_wrong(game: &Game, before: usize, known: &Lessons) -> Vec<Cell> {
    let key = PositionKey::of(game.rules(), &game.moves()[..before]);
    let mut avoid = equivalents(&key, game.moves()[before]);
    if let Some(lesson) = known.get(&key.hash) {
        avoid.extend(lesson.avoid(&key));
    }
    avoid
}
