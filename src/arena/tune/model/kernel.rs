//! The mixing of neighbours under training.

use fearless_simd::{f32x16, prelude::*};

use super::{
    arithmetic::{add_scaled, to_integer},
    parameters::Parameters,
};
use crate::engine::network::{FEATURE_UNIT, KERNEL_UNIT, Kernel, LANES};

const RATE: f32 = 0.02;

/// The weights of the centre, the cells beside it and those diagonal to it, and then the bias.
pub const PARTS: usize = 4;
const UNITS: [i16; PARTS] = [
    KERNEL_UNIT,
    KERNEL_UNIT,
    KERNEL_UNIT,
    KERNEL_UNIT * FEATURE_UNIT,
];
/// Within these, the integer sum over nine cells cannot overflow.
const LIMITS: [f32; PARTS] = [1.0, 0.75, 0.75, 0.9];
/// Added to the integer bias, so that the shift after the sum rounds to the nearest.
const HALF_STEP: i16 = KERNEL_UNIT / 2;

pub struct KernelModel {
    parameters: Parameters<LANES>,
    /// The weights rounded as the engine will use them, since the integer steps are coarse enough to
    /// matter.
    rounded: [[f32; LANES]; PARTS],
}

impl KernelModel {
    pub fn new(kernel: &Kernel) -> KernelModel {
        let bias = kernel.bias.map(|bias| bias - HALF_STEP);
        let parts = [kernel.centre, kernel.beside, kernel.diagonal, bias];
        let values = |part: usize| parts[part].map(|it| f32::from(it) / f32::from(UNITS[part]));
        KernelModel {
            parameters: Parameters::new((0..PARTS).map(values).collect()),
            rounded: std::array::from_fn(values),
        }
    }

    pub fn to_integers(&self) -> Kernel {
        let integers =
            |part: usize| self.parameters.values[part].map(|it| to_integer(it, UNITS[part].into()));
        Kernel {
            centre: integers(0),
            beside: integers(1),
            diagonal: integers(2),
            bias: integers(3).map(|bias| bias + HALF_STEP),
        }
    }

    #[inline(always)]
    pub fn vectors<S: Simd>(&self, simd: S) -> [f32x16<S>; PARTS] {
        self.rounded.map(|part| f32x16::load_array(simd, part))
    }

    #[inline(always)]
    pub fn add_gradients<S: Simd>(&mut self, gradients: [f32x16<S>; PARTS]) {
        for (sum, gradient) in self.parameters.gradients.iter_mut().zip(gradients) {
            add_scaled(sum, gradient.as_array(), 1.0);
        }
    }

    pub fn step(&mut self, rate_share: f32) {
        self.parameters.step(rate_share * RATE);
        for (part, values) in self.parameters.values.iter_mut().enumerate() {
            let unit = f32::from(UNITS[part]);
            *values = values.map(|value| value.clamp(-LIMITS[part], LIMITS[part]));
            self.rounded[part] = values.map(|value| (value * unit).round() / unit);
        }
    }
}
