//! A cell as the engine addresses it.

use std::ops::{Index, IndexMut};

/// A cell's place in a position's bordered array. It means nothing on a board of another size:
/// `Position::point` and `Position::cell` convert.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// The first point of the border, which is far from every cell.
    pub(super) const NOWHERE: Point = Point(0);

    #[inline(always)]
    pub(super) fn from_index(index: usize) -> Point {
        debug_assert!(index <= usize::from(u16::MAX));
        Point(index as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// For packing a point into a word with other things.
    #[inline(always)]
    pub(super) fn to_bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u16) -> Point {
        Point(bits)
    }

    /// The point `distance` further on in the array.
    #[inline(always)]
    pub(super) fn ahead(self, distance: usize) -> Point {
        Point::from_index(self.index() + distance)
    }

    #[inline(always)]
    pub(super) fn behind(self, distance: usize) -> Point {
        Point::from_index(self.index() - distance)
    }

    #[inline(always)]
    pub(super) fn offset(self, distance: isize) -> Point {
        Point::from_index(self.index().wrapping_add_signed(distance))
    }
}

impl<T> Index<Point> for [T] {
    type Output = T;

    #[inline(always)]
    fn index(&self, point: Point) -> &T {
        &self[point.index()]
    }
}

impl<T> IndexMut<Point> for [T] {
    #[inline(always)]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self[point.index()]
    }
}

impl<T> Index<Point> for Vec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, point: Point) -> &T {
        &self[point.index()]
    }
}

impl<T> IndexMut<Point> for Vec<T> {
    #[inline(always)]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self[point.index()]
    }
}
