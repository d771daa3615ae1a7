//! The network's trunk under training. It holds one position at a time, from `forward` to `backward`.

use fearless_simd::{f32x16, prelude::*};

use super::{
    Row,
    arithmetic::to_integer,
    factored::Factored,
    kernel::{KernelModel, PARTS},
};
use crate::{
    engine::network::{FEATURE_UNIT, Lanes, MOST_MIXED, Outlook, ROW_UNIT, Trunk, WIDTH},
    game::{Cell, Rules},
};

const RATE: f32 = 0.001;
const ZERO: Row = [0.0; WIDTH];
const MOST: f32 = MOST_MIXED as f32 / FEATURE_UNIT as f32;
/// The cells just off the board are mixed too, and have neighbours of their own.
const BORDER: usize = 2;

pub struct TrunkModel {
    views: Factored<WIDTH>,
    shapes: Factored<WIDTH>,
    kernel: KernelModel,
    stride: usize,
    // Each of these four has an entry for every place.
    features: Vec<Row>,
    mixed: Vec<Row>,
    /// Of the mixed lanes.
    errors: Vec<Row>,
    is_stirred: Vec<bool>,
    /// The places whose own or whose neighbours' features are not silent.
    active: Vec<usize>,
    /// The mixed lanes of any other place.
    at_rest: Row,
    rest_errors: Row,
}

impl TrunkModel {
    pub fn new(trunk: &Trunk, rules: Rules) -> TrunkModel {
        let row = |lanes: &Lanes| lanes.0.map(|it| f32::from(it) / f32::from(ROW_UNIT));
        let stride = usize::from(rules.size()) + 2 * BORDER;
        let places = stride * stride;
        TrunkModel {
            views: Factored::by_view(trunk.views.iter().map(row).collect(), rules.win_length()),
            shapes: Factored::by_shape(trunk.shapes.iter().map(row).collect()),
            kernel: KernelModel::new(&trunk.kernel),
            stride,
            features: vec![ZERO; places],
            mixed: vec![ZERO; places],
            errors: vec![ZERO; places],
            is_stirred: vec![false; places],
            active: Vec::new(),
            at_rest: ZERO,
            rest_errors: ZERO,
        }
    }

    pub fn to_integers(&self) -> Trunk {
        let lanes = |row: &Row| Lanes(row.map(|value| to_integer(value, ROW_UNIT.into())));
        Trunk {
            views: self.views.rows.iter().map(lanes).collect(),
            shapes: self.shapes.rows.iter().map(lanes).collect(),
            kernel: self.kernel.to_integers(),
        }
    }

    /// Returns the pool.
    #[inline(always)]
    pub fn forward<S: Simd>(&mut self, simd: S, outlooks: &[(Cell, Outlook)]) -> Row {
        self.clear();
        for (cell, outlook) in outlooks {
            let place = self.place(*cell);
            for side in 0..2 {
                let features = self.features_of(simd, outlook, side);
                store(features, &mut self.features[place], side);
            }
            for row in [place - self.stride, place, place + self.stride] {
                self.is_stirred[row - 1..row + 2].fill(true);
            }
        }
        let places = 0..self.is_stirred.len();
        self.active.extend(places.filter(|&at| self.is_stirred[at]));

        let [centre, beside, diagonal, bias] = self.kernel.vectors(simd);
        let at_rest = clip(bias, MOST);
        let mut pool = ZERO;
        for side in 0..2 {
            let mut sum = f32x16::splat(simd, 0.0);
            for &place in &self.active {
                let [own, sides, corners] = self.square_sums(simd, &self.features, place, side);
                let mixed = clip(
                    centre * own + beside * sides + diagonal * corners + bias,
                    MOST,
                );
                store(mixed, &mut self.mixed[place], side);
                sum += mixed - at_rest;
            }
            store(at_rest, &mut self.at_rest, side);
            store(sum, &mut pool, side);
        }
        pool
    }

    #[inline(always)]
    pub fn mixed(&self, cell: Cell) -> &Row {
        let place = self.place(cell);
        if self.is_stirred[place] {
            &self.mixed[place]
        } else {
            &self.at_rest
        }
    }

    /// Where to add the errors of `mixed(cell)` before `backward`.
    #[inline(always)]
    pub fn errors_mut(&mut self, cell: Cell) -> &mut Row {
        let place = self.place(cell);
        if self.is_stirred[place] {
            &mut self.errors[place]
        } else {
            &mut self.rest_errors
        }
    }

    /// Adds to the gradient.
    #[inline(always)]
    pub fn backward<S: Simd>(&mut self, simd: S, outlooks: &[(Cell, Outlook)], pool_errors: &Row) {
        let [centre, beside, diagonal, _] = self.kernel.vectors(simd);
        let mut gradients = [f32x16::splat(simd, 0.0); PARTS];
        for side in 0..2 {
            gradients[PARTS - 1] += self.unclip_errors(simd, load(simd, pool_errors, side), side);
        }
        for (cell, outlook) in outlooks {
            let place = self.place(*cell);
            for side in 0..2 {
                let features = load(simd, &self.features[place], side);
                let [own, sides, corners] = self.square_sums(simd, &self.errors, place, side);
                gradients[0] += features * own;
                gradients[1] += features * sides;
                gradients[2] += features * corners;
                let errors = centre * own + beside * sides + diagonal * corners;
                self.add_to_tables(outlook, side, through_clip(errors, features, 1.0));
            }
        }
        self.kernel.add_gradients(gradients);
    }

    /// Turns one side's `errors` into those of the sums before the clip. Returns the bias's error.
    #[inline(always)]
    fn unclip_errors<S: Simd>(
        &mut self,
        simd: S,
        pool_errors: f32x16<S>,
        side: usize,
    ) -> f32x16<S> {
        let rest_errors =
            load(simd, &self.rest_errors, side) - pool_errors * self.active.len() as f32;
        let mut bias_errors = through_clip(rest_errors, load(simd, &self.at_rest, side), MOST);
        for &place in &self.active {
            let errors = load(simd, &self.errors[place], side) + pool_errors;
            let errors = through_clip(errors, load(simd, &self.mixed[place], side), MOST);
            store(errors, &mut self.errors[place], side);
            bias_errors += errors;
        }
        bias_errors
    }

    #[inline(always)]
    pub fn step(&mut self, rate_share: f32) {
        self.views.step(rate_share * RATE);
        self.shapes.step(rate_share * RATE);
        self.kernel.step(rate_share);
    }

    fn place(&self, cell: Cell) -> usize {
        (usize::from(cell.row) + BORDER) * self.stride + usize::from(cell.column) + BORDER
    }

    #[inline(always)]
    fn clear(&mut self) {
        for place in self.active.drain(..) {
            self.features[place] = ZERO;
            self.errors[place] = ZERO;
            self.is_stirred[place] = false;
        }
        self.rest_errors = ZERO;
    }

    #[inline(always)]
    fn features_of<S: Simd>(&self, simd: S, outlook: &Outlook, side: usize) -> f32x16<S> {
        let mut sum = f32x16::splat(simd, 0.0);
        // The first half of its own rows, and the second half of the other side's.
        for (half, owner) in [side, 1 - side].into_iter().enumerate() {
            sum += load(
                simd,
                &self.shapes.rows[outlook.shapes[owner].number()],
                half,
            );
            for views in outlook.views {
                sum += load(simd, &self.views.rows[usize::from(views[owner])], half);
            }
        }
        clip(sum, 1.0)
    }

    #[inline(always)]
    fn add_to_tables<S: Simd>(&mut self, outlook: &Outlook, side: usize, errors: f32x16<S>) {
        for (half, owner) in [side, 1 - side].into_iter().enumerate() {
            add(
                errors,
                &mut self.shapes.gradients[outlook.shapes[owner].number()],
                half,
            );
            for views in outlook.views {
                add(
                    errors,
                    &mut self.views.gradients[usize::from(views[owner])],
                    half,
                );
            }
        }
    }

    /// One side's lanes at a place, summed over the cells beside it, and over those diagonal to it.
    #[inline(always)]
    fn square_sums<S: Simd>(
        &self,
        simd: S,
        rows: &[Row],
        place: usize,
        side: usize,
    ) -> [f32x16<S>; 3] {
        let below = place - self.stride;
        let above = place + self.stride;
        let beside = [below, place - 1, place + 1, above];
        let diagonal = [below - 1, below + 1, above - 1, above + 1];
        let mut sides = f32x16::splat(simd, 0.0);
        let mut corners = sides;
        for at in 0..beside.len() {
            sides += load(simd, &rows[beside[at]], side);
            corners += load(simd, &rows[diagonal[at]], side);
        }
        [load(simd, &rows[place], side), sides, corners]
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row, half: usize) -> f32x16<S> {
    f32x16::load_array_ref(simd, &row.as_chunks().0[half])
}

#[inline(always)]
fn store<S: Simd>(lanes: f32x16<S>, row: &mut Row, half: usize) {
    lanes.store_array(&mut row.as_chunks_mut().0[half]);
}

#[inline(always)]
fn add<S: Simd>(lanes: f32x16<S>, row: &mut Row, half: usize) {
    store(lanes + load(lanes.simd, row, half), row, half);
}

#[inline(always)]
fn clip<S: Simd>(lanes: f32x16<S>, most: f32) -> f32x16<S> {
    lanes.max(0.0).min(most)
}

/// The errors before a clip, given the clipped lanes and their errors.
#[inline(always)]
fn through_clip<S: Simd>(errors: f32x16<S>, clipped: f32x16<S>, most: f32) -> f32x16<S> {
    let is_inside = clipped.simd_gt(0.0) & clipped.simd_lt(most);
    is_inside.select(errors, f32x16::splat(errors.simd, 0.0))
}
