//! Reading a stored rival, which may still be a learner of format 1.

use serde::Deserialize;

use super::{
    KnownIdea, Rival,
    judgement::Judgement,
    terms::{self, CROSSINGS, LINES, NEARNESS, PAIRS, THREATS},
};
use crate::analysis::Idea;

/// Format 1 had the same terms, with others between them: where each block began, and where it goes.
const MOVED_BLOCKS: [(usize, std::ops::Range<usize>); 4] = [
    (0, LINES..THREATS),
    (32, THREATS..PAIRS),
    (118, PAIRS..CROSSINGS),
    (630, CROSSINGS..NEARNESS),
];
const FORMAT_1_WEIGHTS: usize = 830;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StoredRival {
    ideas: Vec<KnownIdea>,
    judgement: Judgement,
    heirloom: Option<Heirloom>,
}

#[derive(Deserialize)]
struct Heirloom {
    win_length: u8,
    shapes: Shapes,
}

#[derive(Deserialize)]
struct Shapes {
    weights: Vec<f32>,
}

#[derive(Debug, thiserror::Error)]
#[error("the judgement has the wrong number of weights")]
pub struct WrongSize;

impl TryFrom<StoredRival> for Rival {
    type Error = WrongSize;

    fn try_from(stored: StoredRival) -> Result<Rival, WrongSize> {
        if let Some(heirloom) = stored.heirloom {
            return heirloom.into_rival();
        }
        let judgement = stored.judgement;
        if judgement.policy.len() != terms::POLICY || judgement.value.len() != terms::VALUE {
            return Err(WrongSize);
        }
        Ok(Rival {
            ideas: stored.ideas,
            judgement,
        })
    }
}

impl Heirloom {
    /// That learner saw short wins by threats from its first study on, so its heir does too.
    fn into_rival(self) -> Result<Rival, WrongSize> {
        let weights = self.shapes.weights;
        if weights.len() != FORMAT_1_WEIGHTS {
            return Err(WrongSize);
        }
        let mut judgement = Judgement::default();
        for (start, block) in MOVED_BLOCKS {
            let old = &weights[start..start + block.len()];
            judgement.policy[block].copy_from_slice(old);
        }
        let ideas = Idea::path(self.win_length)
            .iter()
            .filter(|&&idea| idea <= Idea::LongSequence)
            .map(|&idea| KnownIdea {
                idea,
                example: None,
            });
        Ok(Rival {
            ideas: ideas.collect(),
            judgement,
        })
    }
}
