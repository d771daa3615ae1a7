//! The layers that every cell has: its features, and their mixing with its neighbours'.

use fearless_simd::{i16x16, prelude::*};

use super::{LANES, Lanes, Outlook, half_views};
use crate::engine::shape::Shape;

// The integers that stand for 1.0.
pub const ROW_UNIT: i16 = 1024;
/// Mixed lanes have this unit too. No feature is larger.
pub const FEATURE_UNIT: i16 = 128;
pub const KERNEL_UNIT: i16 = 32;

pub const MOST_MIXED: i16 = 2 * FEATURE_UNIT;

/// The weights of a 3x3 convolution that keeps lanes apart and looks alike from every side.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub centre: [i16; LANES],
    pub beside: [i16; LANES],
    pub diagonal: [i16; LANES],
    /// In `FEATURE_UNIT` times `KERNEL_UNIT`.
    pub bias: [i16; LANES],
}

/// A row has lanes for the side that has the view or shape, and then for the other.
#[derive(Clone)]
pub struct Trunk {
    pub views: Vec<Lanes>,
    pub shapes: Vec<Lanes>,
    pub kernel: Kernel,
}

impl Trunk {
    pub(super) fn zero(win_length: u8) -> Trunk {
        Trunk {
            views: vec![Lanes::ZERO; half_views(win_length).pow(2)],
            shapes: vec![Lanes::ZERO; Shape::COUNT],
            kernel: Kernel {
                centre: [0; LANES],
                beside: [0; LANES],
                diagonal: [0; LANES],
                bias: [0; LANES],
            },
        }
    }

    pub(super) fn numbers_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        let Kernel {
            centre,
            beside,
            diagonal,
            bias,
        } = &mut self.kernel;
        let rows = self.views.iter_mut().chain(&mut self.shapes);
        let rows = rows.flat_map(|lanes| &mut lanes.0);
        rows.chain([centre, beside, diagonal, bias].into_iter().flatten())
    }

    #[inline(always)]
    pub fn features<S: Simd>(&self, simd: S, outlook: &Outlook) -> Lanes {
        // Half a step, so that the shift below rounds to the nearest.
        let mut sums = [i16x16::splat(simd, ROW_UNIT / FEATURE_UNIT / 2); 2];
        let [for_x, for_o] = outlook.shapes;
        let shapes = [&self.shapes[for_x.number()], &self.shapes[for_o.number()]];
        add_rows(simd, &mut sums, shapes);
        for [for_x, for_o] in outlook.views {
            let views = [
                &self.views[usize::from(for_x)],
                &self.views[usize::from(for_o)],
            ];
            add_rows(simd, &mut sums, views);
        }
        let mut features = Lanes::ZERO;
        for (side, sum) in sums.into_iter().enumerate() {
            let scaled = sum >> (ROW_UNIT / FEATURE_UNIT).ilog2();
            features.set_half(side, clip(scaled, FEATURE_UNIT));
        }
        features
    }
}

impl Kernel {
    /// Mixes the middle one of three rows of three cells' features.
    #[inline(always)]
    pub fn mix<S: Simd>(&self, simd: S, [below, level, above]: [&[Lanes; 3]; 3]) -> Lanes {
        let beside = [&below[1], &level[0], &level[2], &above[1]];
        let diagonal = [&below[0], &below[2], &above[0], &above[2]];
        let mut mixed = Lanes::ZERO;
        for side in 0..2 {
            let sum = i16x16::load_array(simd, self.bias)
                + i16x16::load_array(simd, self.centre) * level[1].half(simd, side)
                + i16x16::load_array(simd, self.beside) * sum_of_four(simd, beside, side)
                + i16x16::load_array(simd, self.diagonal) * sum_of_four(simd, diagonal, side);
            mixed.set_half(side, clip(sum >> KERNEL_UNIT.ilog2(), MOST_MIXED));
        }
        mixed
    }
}

#[inline(always)]
fn add_rows<S: Simd>(simd: S, sums: &mut [i16x16<S>; 2], [for_x, for_o]: [&Lanes; 2]) {
    for (side, sum) in sums.iter_mut().enumerate() {
        *sum += for_x.half(simd, side) + for_o.half(simd, 1 - side);
    }
}

#[inline(always)]
fn sum_of_four<S: Simd>(simd: S, [a, b, c, d]: [&Lanes; 4], side: usize) -> i16x16<S> {
    (a.half(simd, side) + b.half(simd, side)) + (c.half(simd, side) + d.half(simd, side))
}

#[inline(always)]
fn clip<S: Simd>(vector: i16x16<S>, most: i16) -> i16x16<S> {
    vector.max(0).min(most)
}
