//! What a stone would make along one line.

use strum::VariantArray;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Empty,
    Own,
    /// The other side's stone, or the edge.
    Blocked,
}

impl Line {
    /// A window that lacks more stones than this is only ever `Faint`.
    pub const MOST_MISSING: usize = 4;

    /// The line with no stone or edge within reach.
    pub fn untouched(win_length: usize) -> Line {
        Line::blank((win_length - 1, win_length - 1), win_length)
    }

    /// The line on an empty board, with so many cells behind and ahead.
    pub fn blank((behind, ahead): (usize, usize), win_length: usize) -> Line {
        let slots = vec![Slot::Empty; behind + 1 + ahead];
        Line::classify(&slots, behind, win_length)
    }

    /// The line made by a stone at `slots[centre]`.
    pub fn classify(slots: &[Slot], centre: usize, win_length: usize) -> Line {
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
        for start in first..=end - win_length {
            missing += gap(start + win_length - 1);
            if missing < fewest {
                fewest = missing;
                openings = 0;
            } else if missing == fewest && gaps_passed == passed_at_fullest + 1 {
                openings += 1;
            }
            if missing == fewest {
                passed_at_fullest = gaps_passed;
            }
            missing -= gap(start);
            gaps_passed += gap(start);
        }
        let cramped = end - first == win_length;
        match (fewest, openings) {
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
    slots.take_while(|&&slot| slot != Slot::Blocked).count()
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
                    .map(|at| [Slot::Empty, Slot::Own, Slot::Blocked][code / 3_usize.pow(at) % 3])
                    .collect();
                slots[centre] = Slot::Own;
                let line = Line::classify(&slots, centre, length);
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
