//! One value for each side of a game.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::game::Mark;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides<T> {
    pub x: T,
    pub o: T,
}

impl<T> Sides<T> {
    /// `own` goes to `side`, and `other` to the other side.
    pub fn new(side: Mark, own: T, other: T) -> Sides<T> {
        match side {
            Mark::X => Sides { x: own, o: other },
            Mark::O => Sides { x: other, o: own },
        }
    }

    pub fn from_fn(value: impl Fn(Mark) -> T) -> Sides<T> {
        Sides::new(Mark::X, value(Mark::X), value(Mark::O))
    }
}

impl<T: Clone> Sides<T> {
    #[must_use]
    pub fn swapped(&self) -> Sides<T> {
        Sides::from_fn(|side| self[!side].clone())
    }
}

impl<T> Index<Mark> for Sides<T> {
    type Output = T;

    fn index(&self, side: Mark) -> &T {
        [&self.x, &self.o][side.index()]
    }
}

impl<T> IndexMut<Mark> for Sides<T> {
    fn index_mut(&mut self, side: Mark) -> &mut T {
        match side {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
