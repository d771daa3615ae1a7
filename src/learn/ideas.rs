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

    /// Whether `idea` is new, and the set holds every idea that it requires.
    pub fn can_gain(self, idea: Idea, win_length: u8) -> bool {
        !self.contains(idea) && self.supports(idea, win_length)
    }

    /// No idea requires a rare one, which an opponent might never show.
    fn supports(self, idea: Idea, win_length: u8) -> bool {
        let knows = |earlier: Idea| self.contains(earlier);
        match idea {
            Idea::OpenThree | Idea::BrokenThree | Idea::DoubleFour => true,
            Idea::DoubleThree | Idea::FourThree => knows(Idea::OpenThree),
            Idea::RunOfFours if win_length == 3 => knows(Idea::DoubleFour),
            Idea::RunOfFours => knows(Idea::FourThree),
            Idea::ThreatSequence => {
                knows(Idea::BrokenThree) && knows(Idea::DoubleThree) && knows(Idea::FourThree)
            }
            Idea::LongSequence => knows(Idea::ThreatSequence),
            Idea::LookAhead => knows(Idea::LongSequence),
            Idea::DeepLook => knows(Idea::LookAhead),
            Idea::FarSight => knows(Idea::DeepLook),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_path_is_open_to_a_rival_that_is_never_shown_the_rare_ideas() {
        let is_rare = |idea: &Idea| matches!(idea, Idea::DoubleFour | Idea::RunOfFours);
        let mut known = Vec::new();
        for idea in Idea::path(5).iter().copied().filter(|it| !is_rare(it)) {
            let ideas: Ideas = known.iter().copied().collect();
            assert!(ideas.can_gain(idea, 5), "{idea:?}");
            known.push(idea);
        }
    }
}
