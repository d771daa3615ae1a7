//! Which of the linear model's weights apply to a move or a cell. Side 0 is the mover, and lines come
//! strongest first.

use strum::VariantArray;

use crate::engine::{Line, Shape, Threat, weights::NEARNESS_CLASSES};

const LINE_KINDS: usize = Line::VARIANTS.len();

// Where each block of weights starts. The value has the first three, and the tempo after them.
pub const LINES: usize = 0;
pub const THREATS: usize = LINES + 2 * LINE_KINDS;
pub const PAIRS: usize = THREATS + 4 * Threat::COUNT;
pub const CROSSINGS: usize = PAIRS + 2 * LINE_KINDS * LINE_KINDS;
pub const NEARNESS: usize = CROSSINGS + Threat::COUNT * Threat::COUNT;
pub const TEMPO: usize = CROSSINGS;

// How many weights each part has.
pub const POLICY: usize = NEARNESS + 2 * Threat::COUNT * NEARNESS_CLASSES;
pub const VALUE: usize = TEMPO + 1;

pub fn line(side: usize, line: Line) -> usize {
    LINES + side * LINE_KINDS + line as usize
}

/// A shape has a term for each line, one for its threat and one for its two strongest lines. Shapes
/// share these terms, so rare ones learn from common ones.
pub fn shape(faces_fork: bool, side: usize, lines: [Line; 4]) -> [usize; 6] {
    let [first, second, third, fourth] = lines.map(|it| line(side, it));
    let block = 2 * usize::from(faces_fork) + side;
    let threat = THREATS + block * Threat::COUNT + Shape::of(lines).threat() as usize;
    let pair = PAIRS + (side * LINE_KINDS + lines[0] as usize) * LINE_KINDS + lines[1] as usize;
    [first, second, third, fourth, threat, pair]
}

/// The term for the threat that a move makes together with the one that it blocks.
pub fn crossing(own: Threat, other: Threat) -> usize {
    CROSSINGS + own as usize * Threat::COUNT + other as usize
}

pub fn nearness(side: usize, threat: Threat, class: u8) -> usize {
    NEARNESS + (side * Threat::COUNT + threat as usize) * NEARNESS_CLASSES + usize::from(class)
}
