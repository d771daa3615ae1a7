//! The points next to those that have changed, found at the cost of the rows that they span.

/// Points are handed out in runs of this many. With one more at either end, a run fits a word.
pub const RUN: usize = WORD_BITS - 2;

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone)]
pub struct Surroundings {
    /// A bit for each changed point, after `stride` spare ones.
    words: Vec<u64>,
    stride: usize,
    lowest: usize,
    highest: usize,
}

impl Surroundings {
    pub fn new(points: usize, stride: usize) -> Surroundings {
        Surroundings {
            words: vec![0; (points + 2 * stride) / WORD_BITS + 2],
            stride,
            lowest: usize::MAX,
            highest: 0,
        }
    }

    /// False if it had been added already.
    #[inline(always)]
    pub fn add(&mut self, index: usize) -> bool {
        let bit = index + self.stride;
        let word = &mut self.words[bit / WORD_BITS];
        let mask = 1 << (bit % WORD_BITS);
        let is_new = *word & mask == 0;
        *word |= mask;
        self.lowest = self.lowest.min(index);
        self.highest = self.highest.max(index);
        is_new
    }

    /// The indexes a king's move or less from a changed point, in runs. Some must have been added.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let starts = self.lowest - self.stride - 1..self.highest + self.stride + 2;
        starts.step_by(RUN).map(|start| {
            let row = |row: usize| self.word_from(start - 1 + row * self.stride);
            let columns = row(0) | row(1) | row(2);
            let mut bits = (columns | columns >> 1 | columns >> 2) & ((1 << RUN) - 1);
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(start + bit)
            })
        })
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        let word = |index: usize| (index + self.stride) / WORD_BITS;
        let used = word(self.lowest)..=word(self.highest);
        self.words[used].fill(0);
        self.lowest = usize::MAX;
        self.highest = 0;
    }

    #[inline(always)]
    fn word_from(&self, bit: usize) -> u64 {
        let low = u128::from(self.words[bit / WORD_BITS]);
        let high = u128::from(self.words[bit / WORD_BITS + 1]);
        ((high << WORD_BITS | low) >> (bit % WORD_BITS)) as u64
    }
}
