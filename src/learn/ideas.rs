//! A set of ideas, and the order in which they can be gained.

use strum::VariantArray;

use crate::analysis::Idea;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ideas(u16);

impl Ideas {
    pub fn all() -> Ideas {
        Idea::VARIANTS.iter().copied().collect()
    }

    pub fn contains(self, idea: Idea) -> bool {
        self.0 & bit(idea) != 0
    }

    /// Whether `idea` is new, and all that it rests on is here.
    pub fn can_gain(self, idea: Idea, win_length: u8) -> bool {
        let basis = rests_on(idea, win_length);
        !self.contains(idea) && basis.iter().all(|&earlier| self.contains(earlier))
    }
}

impl FromIterator<Idea> for Ideas {
    fn from_iter<T: IntoIterator<Item = Idea>>(ideas: T) -> Ideas {
        Ideas(ideas.into_iter().fold(0, |bits, idea| bits | bit(idea)))
    }
}

fn bit(idea: Idea) -> u16 {
    1 << idea as u16
}

fn rests_on(idea: Idea, win_length: u8) -> &'static [Idea] {
    match idea {
        Idea::OpenThree | Idea::BrokenThree | Idea::DoubleFour => &[],
        Idea::DoubleThree | Idea::FourThree => &[Idea::OpenThree],
        Idea::RunOfFours if win_length == 3 => &[Idea::DoubleFour],
        Idea::RunOfFours => &[Idea::FourThree],
        Idea::ThreatSequence => &[Idea::BrokenThree, Idea::DoubleThree, Idea::RunOfFours],
        Idea::LongSequence => &[Idea::ThreatSequence],
        Idea::LookAhead => &[Idea::LongSequence],
        Idea::DeepLook => &[Idea::LookAhead],
        Idea::FarSight => &[Idea::DeepLook],
    }
}
