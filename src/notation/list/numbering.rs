//! The writer's numbers are a checksum: a move that is lost or doubled puts them out of step.

use std::collections::BTreeMap;

use super::token::Token;
use crate::notation::RecordError;

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub value: u32,
    /// How many turns came before it.
    pub turns: usize,
    pub token: &'a Token,
}

/// From one number to the next.
struct Step<'a> {
    /// `None` at the start of a list whose first moves have no number.
    from: Option<Number<'a>>,
    to: Number<'a>,
}

impl Step<'_> {
    fn first_value(&self) -> usize {
        self.from.map_or(1, |from| from.value as usize)
    }

    fn numbers(&self) -> usize {
        (self.to.value as usize).saturating_sub(self.first_value())
    }

    fn turns(&self) -> usize {
        self.to.turns - self.from.map_or(0, |from| from.turns)
    }
}

/// Every number must stand for equally many of the list's `turns`.
pub fn check<'a>(numbers: &[Number<'a>], turns: usize) -> Result<(), (RecordError, &'a Token)> {
    let mut steps = Vec::new();
    let mut from = None;
    for &to in numbers {
        let is_start = from.is_none() && to.turns == 0 && to.value <= 1;
        if !is_start {
            steps.push(Step { from, to });
        }
        from = Some(to);
    }
    // A score sheet may have numbers that the game never reached.
    steps.retain(|step| step.to.turns < turns || step.numbers() == 0);
    let stride = stride(&steps, turns);
    let is_slip = |step: &&Step<'_>| step.numbers() == 0 || step.turns() != stride * step.numbers();
    match steps.iter().find(is_slip) {
        None => Ok(()),
        Some(
            step @ Step {
                from: Some(from), ..
            },
        ) if step.numbers() == 1 => {
            let error = RecordError::Miscounted {
                found: step.turns(),
                expected: stride,
            };
            Err((error, from.token))
        }
        Some(step) => {
            let error = RecordError::Misnumbered {
                found: step.to.value,
                expected: step.first_value() + step.turns().div_ceil(stride),
            };
            Err((error, step.to.token))
        }
    }
}

/// How many turns most of the numbers stand for. The default is two, and more needs at least two
/// numbers that agree.
fn stride(steps: &[Step<'_>], turns: usize) -> usize {
    let mut votes = BTreeMap::from([(1, 0), (2, 0)]);
    for step in steps {
        if step.turns() > 0 && step.turns().is_multiple_of(step.numbers()) {
            *votes.entry(step.turns() / step.numbers()).or_default() += 1;
        }
    }
    // The last line may be incomplete, so it counts only as evidence for two turns a number.
    if let Some(last) = steps.last()
        && last.numbers() == 1
        && turns - last.to.turns == 2
    {
        *votes.entry(2).or_default() += 1;
    }
    let credible = votes
        .into_iter()
        .filter(|&(stride, votes)| stride <= 2 || votes >= 2);
    let most_voted = credible.max_by_key(|&(stride, votes)| (votes, stride == 2));
    most_voted.map_or(2, |(stride, _)| stride)
}
