//! Trained weights as a file: a header, every number as a little-endian 16-bit integer, and the
//! SHA-256 of all that.

use std::{
    ops::RangeInclusive,
    sync::{Arc, OnceLock},
};

use sha2::{Digest, Sha256};

use super::{ShapePolicy, Valuation, Weights};
use crate::engine::network::Network;

/// The win lengths that a network can be trained for.
pub const WIN_LENGTHS: RangeInclusive<u8> = 4..=6;

/// The header is this, then a byte for the version and one for the win length.
const MAGIC: &[u8] = b"inarow weights";
const VERSION: u8 = 2;
const HEADER_BYTES: usize = MAGIC.len() + 2;
const CHECKSUM_BYTES: usize = 32;

const SHIPPED: [&[u8]; 3] = [
    include_bytes!("k4.bin"),
    include_bytes!("k5.bin"),
    include_bytes!("k6.bin"),
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadWeights {
    #[error("it is not a file of inarow's weights")]
    Foreign,
    #[error("its version is {0}, and only {VERSION} can be read")]
    Version(u8),
    #[error("it is for {0} in a row, which has no network")]
    WinLength(u8),
    #[error("it is cut short, with {found} of {expected} bytes")]
    Short { found: usize, expected: usize },
    #[error("it is damaged: its checksum does not match")]
    Damaged,
}

/// What a file holds.
#[derive(Clone)]
pub struct Trained {
    pub network: Network,
    pub policy: ShapePolicy,
}

impl Trained {
    /// No file is larger.
    pub const MOST_BYTES: u64 = 4 << 20;

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, self.network.win_length]);
        let mut copy = self.clone();
        bytes.extend(copy.numbers_mut().flat_map(|number| number.to_le_bytes()));
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Trained, BadWeights> {
        let Some(&[version, win_length, ..]) = bytes.strip_prefix(MAGIC) else {
            return Err(BadWeights::Foreign);
        };
        if version != VERSION {
            return Err(BadWeights::Version(version));
        }
        if !WIN_LENGTHS.contains(&win_length) {
            return Err(BadWeights::WinLength(win_length));
        }
        let mut trained = Trained::unchecked(win_length, bytes);
        let checked_bytes = HEADER_BYTES + size_of::<i16>() * trained.numbers_mut().count();
        let expected = checked_bytes + CHECKSUM_BYTES;
        let found = bytes.len();
        if found < expected {
            return Err(BadWeights::Short { found, expected });
        }
        let (checked, checksum) = bytes.split_at(checked_bytes);
        if Sha256::digest(checked)[..] != *checksum {
            return Err(BadWeights::Damaged);
        }
        Ok(trained)
    }

    fn unchecked(win_length: u8, bytes: &[u8]) -> Trained {
        let mut trained = Trained {
            network: Network::zero(win_length),
            policy: ShapePolicy::zero(),
        };
        let (pairs, _) = bytes[HEADER_BYTES..].as_chunks();
        for (number, &pair) in trained.numbers_mut().zip(pairs) {
            *number = i16::from_le_bytes(pair);
        }
        trained
    }

    fn numbers_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        self.network.numbers_mut().chain(self.policy.0.iter_mut())
    }
}

impl From<Trained> for Weights {
    fn from(trained: Trained) -> Weights {
        Weights {
            policy: Arc::new(trained.policy),
            valuation: Valuation::Network(Arc::new(trained.network)),
        }
    }
}

impl Weights {
    /// The weights for the nearest win length that has its own.
    pub fn shipped(win_length: u8) -> Weights {
        static LOADED: [OnceLock<Weights>; SHIPPED.len()] = [const { OnceLock::new() }; _];
        let nearest = win_length.clamp(*WIN_LENGTHS.start(), *WIN_LENGTHS.end());
        let index = usize::from(nearest - WIN_LENGTHS.start());
        let load = || Trained::unchecked(nearest, SHIPPED[index]).into();
        LOADED[index].get_or_init(load).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shipped_file_is_whole_and_together_they_are_small() {
        for (bytes, win_length) in SHIPPED.into_iter().zip(WIN_LENGTHS) {
            let trained = Trained::from_bytes(bytes).unwrap();
            assert_eq!(trained.network.win_length, win_length);
            assert!(trained.to_bytes() == bytes);
        }
        assert!(SHIPPED.iter().map(|bytes| bytes.len()).sum::<usize>() <= 4_000_000);
    }

    #[test]
    fn a_wrong_file_is_refused_with_its_cause() {
        let good = SHIPPED[1];
        let refusal = |bytes: &[u8]| Trained::from_bytes(bytes).err().unwrap();
        let with_byte = |at: usize, byte: u8| {
            let mut bytes = good.to_vec();
            bytes[at] = byte;
            refusal(&bytes)
        };
        assert_eq!(refusal(b""), BadWeights::Foreign);
        assert_eq!(refusal(&good[..HEADER_BYTES - 1]), BadWeights::Foreign);
        assert_eq!(with_byte(0, b'x'), BadWeights::Foreign);
        assert_eq!(with_byte(MAGIC.len(), 3), BadWeights::Version(3));
        assert_eq!(with_byte(MAGIC.len() + 1, 99), BadWeights::WinLength(99));
        assert_eq!(with_byte(MAGIC.len() + 1, 4), BadWeights::Damaged);
        assert_eq!(with_byte(5000, !good[5000]), BadWeights::Damaged);
        assert_eq!(refusal(&[good, &[0]].concat()), BadWeights::Damaged);
        for found in [HEADER_BYTES, 5001, good.len() - 1] {
            let expected = good.len();
            assert_eq!(
                refusal(&good[..found]),
                BadWeights::Short { found, expected }
            );
        }
    }
}
