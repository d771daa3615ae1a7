//! What a stone would make along one line.

use strum::VariantArray;

use crate::game::{Mark, Rule, Rules};

/// What a stone on an empty cell would make in one direction.
///
/// The names are those of five in a row, but they count the stones still *missing*, so they fit any
/// win length: a "four" lacks one stone, a "three" two. An open line can grow in more ways than
/// one stone can block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Line {
    /// No winning line can pass here.
    Dead,
    Faint,
    OpenOne,
    WideOne,
    CrampedTwo,
    ClosedTwo,
    OpenTwo,
    RoomyTwo,
    WideTwo,
    CrampedThree,
    ClosedThree,
    OpenThree,
    WideThree,
    ClosedFour,
    OpenFour,
    Five,
}

/// A cell as one side sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Empty,
    Own,
    Other,
    Edge,
}

impl Slot {
    pub fn is_blocked(self) -> bool {
        matches!(self, Slot::Other | Slot::Edge)
    }
}

/// What one side needs to win.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    length: usize,
    rule: Rule,
    mark: Mark,
}

impl Aim {
    pub fn of(rules: Rules, mark: Mark) -> Aim {
        Aim {
            length: rules.win_length().into(),
            rule: rules.rule(),
            mark,
        }
    }

    pub fn freestyle(length: usize) -> Aim {
        Aim {
            length,
            rule: Rule::Freestyle,
            mark: Mark::X,
        }
    }

    /// The slots just before and after the window at `start`. Past the slice lies the edge.
    fn ends(self, slots: &[Slot], start: usize) -> [Slot; 2] {
        let ends = [start.wrapping_sub(1), start + self.length];
        ends.map(|at| slots.get(at).copied().unwrap_or(Slot::Edge))
    }

    /// Whether filling the window at `start` would win.
    fn is_met_by(self, slots: &[Slot], start: usize) -> bool {
        let stone = |slot: Slot| match slot {
            Slot::Own => Some(self.mark),
            Slot::Other => Some(!self.mark),
            Slot::Empty | Slot::Edge => None,
        };
        let ends = self.ends(slots, start).map(stone);
        self.rule.lets_win(self.mark, ends)
    }

    /// Of two overlapping windows: whether the stone that blocks one also encloses the other.
    fn one_stone_stops_both(self, slots: &[Slot], earlier: usize, later: usize) -> bool {
        self.rule.has_enclosure()
            && (self.ends(slots, earlier) == [Slot::Other, Slot::Empty]
                || self.ends(slots, later) == [Slot::Empty, Slot::Other])
    }
}

impl Line {
    /// A window that lacks more stones than this is only ever `Faint`.
    pub const MOST_MISSING: usize = 4;

    /// By rule of thumb: longer and more open lines are better.
    pub fn worth(self) -> f32 {
        const WORTHS: [u8; 16] = [0, 0, 0, 0, 1, 2, 4, 5, 6, 5, 6, 14, 18, 16, 40, 80];
        WORTHS[self as usize].into()
    }

    /// The line on an empty board, with so many cells behind and ahead.
    pub fn blank((behind, ahead): (usize, usize), win_length: usize) -> Line {
        let slots = vec![Slot::Empty; behind + 1 + ahead];
        Line::classify(&slots, behind, Aim::freestyle(win_length))
    }

    /// The line made by a stone at `slots[centre]`.
    pub fn classify(slots: &[Slot], centre: usize, aim: Aim) -> Line {
        let win_length = aim.length;
        let reach = win_length - 1;
        let first = centre - unblocked(slots[..centre].iter().rev().take(reach));
        let end = centre + 1 + unblocked(slots[centre + 1..].iter().take(reach));
        if end - first < win_length {
            return Line::Dead;
        }
        let gap = |at: usize| usize::from(at != centre && slots[at] == Slot::Empty);
        let mut missing: usize = (first..first + win_length - 1).map(gap).sum();
        // Two of the fullest windows whose gaps differ by just one cell make the line open.
        let mut fewest = usize::MAX;
        let mut openings = 0;
        let mut gaps_passed = 0;
        let mut passed_at_fullest = 0;
        let mut last_fullest = first;
        for start in first..=end - win_length {
            missing += gap(start + win_length - 1);
            if missing <= fewest && aim.is_met_by(slots, start) {
                if missing < fewest {
                    fewest = missing;
                    openings = 0;
                } else if gaps_passed == passed_at_fullest + 1
                    && !aim.one_stone_stops_both(slots, last_fullest, start)
                {
                    openings += 1;
                }
                passed_at_fullest = gaps_passed;
                last_fullest = start;
            }
            missing -= gap(start);
            gaps_passed += gap(start);
        }
        let cramped = end - first == win_length;
        match (fewest, openings) {
            (usize::MAX, _) => Line::Dead,
            (0, _) => Line::Five,
            (1, 0) => Line::ClosedFour,
            (1, _) => Line::OpenFour,
            (2, 0) if cramped => Line::CrampedThree,
            (2, 0) => Line::ClosedThree,
            (2, 1) => Line::OpenThree,
            (2, _) => Line::WideThree,
            (3, 0) if cramped => Line::CrampedTwo,
            (3, 0) => Line::ClosedTwo,
            (3, 1) => Line::OpenTwo,
            (3, 2) => Line::RoomyTwo,
            (3, _) => Line::WideTwo,
            (4, 1..=3) => Line::OpenOne,
            (4, 4..) => Line::WideOne,
            _ => Line::Faint,
        }
    }
}

fn unblocked<'a>(slots: impl Iterator<Item = &'a Slot>) -> usize {
    slots.take_while(|slot| !slot.is_blocked()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winning_cells(slots: &mut [Slot], centre: usize, length: usize) -> usize {
        count_after_a_stone(slots, |slots| {
            (0..=centre).any(|start| {
                slots[start..start + length]
                    .iter()
                    .all(|&slot| slot == Slot::Own)
            })
        })
    }

    fn count_after_a_stone(slots: &mut [Slot], test: impl Fn(&mut [Slot]) -> bool) -> usize {
        let mut count = 0;
        for at in 0..slots.len() {
            if slots[at] == Slot::Empty {
                slots[at] = Slot::Own;
                count += usize::from(test(slots));
                slots[at] = Slot::Empty;
            }
        }
        count
    }

    #[test]
    fn fours_and_open_threes_match_their_definitions_on_every_line() {
        for length in 3..=5_usize {
            let centre = length - 1;
            let width = 2 * length as u32 - 1;
            for code in 0..3_usize.pow(width) {
                let mut slots: Vec<_> = (0..width)
                    .map(|at| [Slot::Empty, Slot::Own, Slot::Other][code / 3_usize.pow(at) % 3])
                    .collect();
                slots[centre] = Slot::Own;
                let line = Line::classify(&slots, centre, Aim::freestyle(length));
                let five = slots
                    .windows(length)
                    .any(|window| window.iter().all(|&slot| slot == Slot::Own));
                assert_eq!(line == Line::Five, five);
                if five {
                    continue;
                }
                let wins = winning_cells(&mut slots, centre, length);
                assert_eq!(line == Line::OpenFour, wins > 1, "{slots:?}");
                assert_eq!(line == Line::ClosedFour, wins == 1, "{slots:?}");
                if wins == 0 {
                    let forks = count_after_a_stone(&mut slots, |slots| {
                        winning_cells(slots, centre, length) > 1
                    });
                    assert_eq!(line >= Line::OpenThree, forks > 0, "{slots:?}");
                }
            }
        }
    }
}
