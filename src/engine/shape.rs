//! The four lines through a cell, taken together.

use std::sync::LazyLock;

use strum::VariantArray;

use super::line::Line;
use crate::game::{Mark, Rule};

/// How forcing a move is, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Threat {
    Dead,
    Quiet,
    Two,
    ClosedThree,
    DoubleTwo,
    ClosedThreePlus,
    Three,
    ThreePlus,
    DoubleThree,
    Four,
    /// A four that also builds on another line, so further threats may follow.
    FourPlus,
    FourThree,
    /// An open four or two fours: two ways to win at once.
    Fork,
    Five,
}

impl Threat {
    pub const COUNT: usize = Threat::VARIANTS.len();

    // Padded to the four bits that hold it, so that reading it needs no bounds check.
    const BY_INDEX: [Threat; 16] = {
        let mut threats = [Threat::Five; 16];
        let mut index = 0;
        while index < Threat::COUNT {
            threats[index] = Threat::VARIANTS[index];
            index += 1;
        }
        threats
    };

    fn of(best: Line, second: Line) -> Threat {
        use Line::*;
        match best {
            Five => Threat::Five,
            OpenFour => Threat::Fork,
            ClosedFour if second == ClosedFour => Threat::Fork,
            ClosedFour if second >= OpenThree => Threat::FourThree,
            ClosedFour if second >= OpenTwo => Threat::FourPlus,
            ClosedFour => Threat::Four,
            OpenThree | WideThree if second >= OpenThree => Threat::DoubleThree,
            OpenThree | WideThree if second >= OpenTwo => Threat::ThreePlus,
            OpenThree | WideThree => Threat::Three,
            CrampedThree | ClosedThree if second >= OpenTwo => Threat::ClosedThreePlus,
            CrampedThree | ClosedThree => Threat::ClosedThree,
            OpenTwo | RoomyTwo | WideTwo if second >= OpenTwo => Threat::DoubleTwo,
            OpenTwo | RoomyTwo | WideTwo => Threat::Two,
            Dead => Threat::Dead,
            _ => Threat::Quiet,
        }
    }
}

/// One side's line in each direction, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines(u16);

impl Lines {
    pub fn get(self, direction: usize) -> Line {
        Line::VARIANTS[usize::from(self.0 >> (4 * direction) & 15)]
    }

    #[must_use]
    pub fn with(self, direction: usize, line: Line) -> Lines {
        Lines(self.0 & !(15 << (4 * direction)) | (line as u16) << (4 * direction))
    }

    pub fn strongest_first(self) -> [Line; 4] {
        let mut lines = [0, 1, 2, 3].map(|direction| self.get(direction));
        lines.sort_unstable_by(|a, b| b.cmp(a));
        lines
    }
}

/// Four lines regardless of direction: a number to look weights up by, and the threat they make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape(u16);

impl Shape {
    /// The ways to choose four of the sixteen lines, repeats allowed.
    pub const COUNT: usize = 3876;
    /// `number` is below this by construction, which spares tables of this size their bounds checks.
    pub const TABLE_SIZE: usize = 1 << Shape::NUMBER_BITS;
    /// The threat lies above them.
    const NUMBER_BITS: u32 = 12;

    pub fn of(strongest_first: [Line; 4]) -> Shape {
        let [a, b, c, d] = strongest_first.map(|line| line as u32);
        debug_assert!(a >= b && b >= c && c >= d);
        // Its place in the combinatorial number system.
        let number =
            a * (a + 1) * (a + 2) * (a + 3) / 24 + b * (b + 1) * (b + 2) / 6 + c * (c + 1) / 2 + d;
        let threat = Threat::of(strongest_first[0], strongest_first[1]);
        Shape(number as u16 | (threat as u16) << Shape::NUMBER_BITS)
    }

    /// For X in renju. What looks like a foul is worth next to nothing. A three in it may yet be
    /// false, which would make the move legal, so it keeps the threat of its best line alone.
    fn with_fouls(strongest_first: [Line; 4]) -> Shape {
        use Line::*;
        let threat = match strongest_first {
            [OpenFour | ClosedFour, OpenFour | ClosedFour, ..] => Threat::Four,
            [OpenFour | ClosedFour, _, OpenThree | WideThree, _] => Threat::Four,
            [OpenThree | WideThree, OpenThree | WideThree, ..] => Threat::Three,
            _ => return Shape::of(strongest_first),
        };
        let number = Shape::of([Faint; 4]).number();
        Shape(number as u16 | (threat as u16) << Shape::NUMBER_BITS)
    }

    /// The lines of every shape, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = [Line; 4]> {
        let up_to = |line: Line| Line::VARIANTS[..=line as usize].iter().copied();
        up_to(Line::Five).flat_map(move |a| {
            up_to(a)
                .flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }

    /// `all`, worked out once.
    pub fn by_number() -> &'static [[Line; 4]] {
        static LINES: LazyLock<Vec<[Line; 4]>> = LazyLock::new(|| Shape::all().collect());
        &LINES
    }

    pub fn number(self) -> usize {
        usize::from(self.0) % Shape::TABLE_SIZE
    }

    pub fn threat(self) -> Threat {
        Threat::BY_INDEX[usize::from(self.0 >> Shape::NUMBER_BITS)]
    }
}

/// The shape of every `Lines`.
pub struct ShapeTable([Shape; 1 << 16]);

impl ShapeTable {
    /// For X and for O.
    pub fn for_rule(rule: Rule) -> [&'static ShapeTable; 2] {
        static PLAIN: LazyLock<Box<ShapeTable>> = LazyLock::new(|| ShapeTable::by(Shape::of));
        static WITH_FOULS: LazyLock<Box<ShapeTable>> =
            LazyLock::new(|| ShapeTable::by(Shape::with_fouls));
        Mark::BOTH.map(|mark| match rule.has_fouls(mark) {
            true => &**WITH_FOULS,
            false => &**PLAIN,
        })
    }

    fn by(shape_of: fn([Line; 4]) -> Shape) -> Box<ShapeTable> {
        Box::new(ShapeTable(std::array::from_fn(|bits| {
            shape_of(Lines(bits as u16).strongest_first())
        })))
    }

    pub fn get(&self, lines: Lines) -> Shape {
        self.0[usize::from(lines.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_are_numbered_without_gaps() {
        assert!(
            Shape::all()
                .map(|lines| Shape::of(lines).number())
                .eq(0..Shape::COUNT)
        );
    }
}
