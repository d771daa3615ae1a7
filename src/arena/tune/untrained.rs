//! Where training starts when it is given no weights.

use rand::{Rng, RngExt};
use strum::VariantArray;

use crate::engine::{
    Line, Shape, Threat,
    network::{Dense, KERNEL_UNIT, Lanes, Network, ROW_UNIT, WEIGHT_UNIT},
    weights::{LinearTerms, ShapePolicy, Trained},
};

/// The weights that play the first round and the blunders. They use only `Line::worth`.
pub struct RuleOfThumb;

impl RuleOfThumb {
    // Log odds for a unit of worth. Each pair is for the mover, then for the other side.
    const VALUES: [f32; 2] = [0.007, -0.005];
    const PRIORS: [f32; 2] = [0.16, 0.125];
    const MOST_PRIOR_WORTH: f32 = 100.0;

    fn worth(lines: [Line; 4]) -> f32 {
        let worths = lines.map(Line::worth);
        worths.iter().sum::<f32>() + (worths[0] * worths[1] / 4.0).floor()
    }
}

impl LinearTerms for RuleOfThumb {
    fn tempo(&self) -> f32 {
        0.0
    }

    fn value(&self, side: usize, lines: [Line; 4]) -> f32 {
        Self::VALUES[side] * Self::worth(lines)
    }

    fn shape_prior(&self, _: bool, side: usize, lines: [Line; 4]) -> f32 {
        Self::PRIORS[side] * Self::worth(lines).min(Self::MOST_PRIOR_WORTH)
    }

    fn pair_prior(&self, _: Threat, _: Threat) -> f32 {
        0.0
    }

    fn nearness_prior(&self, _: usize, _: Threat, _: u8) -> f32 {
        0.0
    }
}

// How far from zero the random numbers may lie.
const LINE_SPREAD: i16 = ROW_UNIT / 10;
const NEIGHBOUR_SPREAD: i16 = KERNEL_UNIT / 3;
const HEAD_SPREAD: i16 = WEIGHT_UNIT / 4;

/// What the first round's fit starts from. Its lanes differ, so that they can learn different things.
pub fn random_weights(win_length: u8, random: &mut impl Rng) -> Trained {
    let mut network = Network::zero(win_length);
    let mut lanes = |spread: i16| {
        Lanes(std::array::from_fn(|_| {
            random.random_range(-spread..=spread)
        }))
    };
    let by_line: Vec<Lanes> = Line::VARIANTS.iter().map(|_| lanes(LINE_SPREAD)).collect();
    for (row, lines) in network.trunk.shapes.iter_mut().zip(Shape::all()) {
        let sum = |lane: usize| lines.iter().map(|&it| by_line[it as usize].0[lane]).sum();
        *row = Lanes(std::array::from_fn(sum));
    }
    let kernel = &mut network.trunk.kernel;
    kernel.centre.fill(KERNEL_UNIT / 2);
    for weight in kernel.beside.iter_mut().chain(&mut kernel.diagonal) {
        *weight = random.random_range(-NEIGHBOUR_SPREAD..=NEIGHBOUR_SPREAD);
    }
    // The outputs start at zero. Training would correct large random outputs by switching lanes off for
    // good.
    let head = &mut network.head;
    randomise(&mut head.first, random);
    randomise(&mut head.second, random);
    Trained {
        network,
        policy: ShapePolicy::zero(),
    }
}

fn randomise<const PAIRS: usize, const OUTPUTS: usize>(
    layer: &mut Dense<PAIRS, OUTPUTS>,
    random: &mut impl Rng,
) {
    for weight in layer.weights.as_flattened_mut().as_flattened_mut() {
        *weight = random.random_range(-HEAD_SPREAD..=HEAD_SPREAD);
    }
}
