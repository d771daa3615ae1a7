//! The Rival's evaluation of moves and of positions: sums of weights, in log odds.

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use strum::VariantArray;

use super::terms;
use crate::engine::{Line, Threat, weights::LinearTerms};

/// A new Rival's weight for making each kind of line, from `Line::Dead` up.
const FIRST_LINE_WEIGHTS: [f32; 16] = [
    0.0, 0.05, 0.08, 0.1, 0.3, 0.3, 0.5, 0.5, 0.5, 0.9, 0.9, 1.2, 1.2, 1.5, 2.2, 0.0,
];
/// A new Rival's weight for playing near the other side's last stone, by class of nearness.
const FIRST_NEARNESS: [f32; 9] = [0.0, 0.4, 0.25, 0.15, 0.05, 0.0, 0.25, 0.1, 0.05];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinearModel {
    /// The weights that rank moves.
    #[serde(deserialize_with = "exactly::<_, { terms::POLICY }>")]
    pub policy: Vec<f32>,
    /// The weights that evaluate positions.
    #[serde(deserialize_with = "exactly::<_, { terms::VALUE }>")]
    pub value: Vec<f32>,
}

impl Default for LinearModel {
    /// A new Rival prefers to lengthen its own lines near the play. All its other weights are zero.
    fn default() -> LinearModel {
        let mut policy = vec![0.0; terms::POLICY];
        for (&line, weight) in Line::VARIANTS.iter().zip(FIRST_LINE_WEIGHTS) {
            policy[terms::line(0, line)] = weight;
        }
        for &threat in Threat::VARIANTS {
            for (class, weight) in (0..).zip(FIRST_NEARNESS) {
                policy[terms::nearness(1, threat, class)] = weight;
            }
        }
        LinearModel {
            policy,
            value: vec![0.0; terms::VALUE],
        }
    }
}

impl LinearTerms for LinearModel {
    fn tempo(&self) -> f32 {
        self.value[terms::TEMPO]
    }

    fn value(&self, side: usize, lines: [Line; 4]) -> f32 {
        sum(&self.value, &terms::shape(false, side, lines))
    }

    fn shape_prior(&self, faces_fork: bool, side: usize, lines: [Line; 4]) -> f32 {
        sum(&self.policy, &terms::shape(faces_fork, side, lines))
    }

    fn pair_prior(&self, own: Threat, other: Threat) -> f32 {
        self.policy[terms::crossing(own, other)]
    }

    fn nearness_prior(&self, side: usize, threat: Threat, class: u8) -> f32 {
        self.policy[terms::nearness(side, threat, class)]
    }
}

/// Refuses a stored list of the wrong length, which a move would index out of bounds.
fn exactly<'de, D: Deserializer<'de>, const COUNT: usize>(stored: D) -> Result<Vec<f32>, D::Error> {
    let weights = Vec::deserialize(stored)?;
    if weights.len() != COUNT {
        return Err(D::Error::custom(
            "the model has the wrong number of weights",
        ));
    }
    Ok(weights)
}

pub fn sum(weights: &[f32], terms: &[usize]) -> f32 {
    terms.iter().map(|&term| weights[term]).sum()
}
