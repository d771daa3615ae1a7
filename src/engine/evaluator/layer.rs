//! One layer's lanes for every point, with a journal of what they were.

use crate::engine::network::Lanes;

#[derive(Clone)]
pub struct Layer {
    pub lanes: Vec<Lanes>,
    // The journal is the first `changes` entries of these vectors. They never shrink, so that writing
    // is cheap.
    changed: Vec<u16>,
    overwritten: Vec<Lanes>,
    changes: usize,
}

/// Plain slices, which the compiler can keep in registers through a loop.
pub struct LayerWriter<'a> {
    lanes: &'a mut [Lanes],
    changed: &'a mut [u16],
    overwritten: &'a mut [Lanes],
    written: usize,
    changes: &'a mut usize,
}

impl Layer {
    pub fn filled(lanes: Lanes, points: usize) -> Layer {
        Layer {
            lanes: vec![lanes; points],
            changed: Vec::new(),
            overwritten: Vec::new(),
            changes: 0,
        }
    }

    pub fn changes(&self) -> usize {
        self.changes
    }

    /// A writer with room for at most `most` changes.
    #[inline(always)]
    pub fn writer(&mut self, most: usize) -> LayerWriter<'_> {
        let room = self.changes..self.changes + most;
        if self.changed.len() < room.end {
            self.changed.resize(room.end, 0);
            self.overwritten.resize(room.end, Lanes::ZERO);
        }
        LayerWriter {
            lanes: &mut self.lanes,
            changed: &mut self.changed[room.clone()],
            overwritten: &mut self.overwritten[room],
            written: 0,
            changes: &mut self.changes,
        }
    }

    /// Takes back all but the first `changes` changes.
    #[inline(always)]
    pub fn restore(&mut self, changes: usize) {
        let lanes = &mut self.lanes[..];
        let undone = changes..self.changes;
        let journal = self.changed[undone.clone()]
            .iter()
            .zip(&self.overwritten[undone]);
        for (&at, before) in journal.rev() {
            lanes[usize::from(at)] = *before;
        }
        self.changes = changes;
    }
}

impl LayerWriter<'_> {
    /// Returns what was there.
    #[inline(always)]
    pub fn replace(&mut self, at: usize, lanes: Lanes) -> Lanes {
        let before = std::mem::replace(&mut self.lanes[at], lanes);
        self.changed[self.written] = at as u16;
        self.overwritten[self.written] = before;
        self.written += 1;
        before
    }

    #[inline(always)]
    pub fn finish(self) {
        *self.changes += self.written;
    }
}
