//! The layers of the network that follow the two accumulators.

pub const LANES: usize = 16;
const HIDDEN: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Head {
    pub lane_bias: [f32; LANES],
    /// From each of the mover's lanes, then each of the other side's.
    pub hidden: [[f32; HIDDEN]; 2 * LANES],
    pub hidden_bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
    pub tempo: f32,
}

/// The intermediate values of one evaluation, which fitting needs too.
pub struct Activations {
    pub inputs: [f32; 2 * LANES],
    pub hidden: [f32; HIDDEN],
    /// The log odds that the side to move wins.
    pub logit: f32,
}

impl Head {
    #[inline(always)]
    pub fn run(&self, sums: &[[f32; LANES]; 2]) -> Activations {
        let mut inputs = [0.0; 2 * LANES];
        for (inputs, sums) in inputs.chunks_exact_mut(LANES).zip(sums) {
            for lane in 0..LANES {
                inputs[lane] = (sums[lane] + self.lane_bias[lane]).clamp(0.0, 1.0);
            }
        }
        // Two running sums halve the chain of dependent additions.
        let mut hidden = self.hidden_bias;
        let mut second = [0.0; HIDDEN];
        for lane in 0..LANES {
            add_scaled(&mut hidden, &self.hidden[lane], inputs[lane]);
            add_scaled(
                &mut second,
                &self.hidden[LANES + lane],
                inputs[LANES + lane],
            );
        }
        for unit in 0..HIDDEN {
            hidden[unit] = (hidden[unit] + second[unit]).max(0.0);
        }
        let combined: f32 = hidden
            .iter()
            .zip(&self.output)
            .map(|(value, weight)| value * weight)
            .sum();
        let linear = sums[0][0] - sums[1][1];
        Activations {
            inputs,
            hidden,
            logit: linear + self.tempo + combined,
        }
    }

    /// In the order of the file.
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let Head {
            lane_bias,
            hidden,
            hidden_bias,
            output,
            tempo,
        } = self;
        lane_bias
            .iter_mut()
            .chain(hidden.as_flattened_mut())
            .chain(hidden_bias)
            .chain(output)
            .chain([tempo])
    }
}

#[inline(always)]
pub fn add_scaled<const WIDTH: usize>(sum: &mut [f32; WIDTH], vector: &[f32; WIDTH], scale: f32) {
    for lane in 0..WIDTH {
        sum[lane] += scale * vector[lane];
    }
}
