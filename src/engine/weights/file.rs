//! The weights as a file: every number in turn as a little-endian 16-bit integer.

use std::sync::{Arc, OnceLock};

use super::{VALUE_UNIT, Weights};

const SHIPPED: [&[u8]; 3] = [
    include_bytes!("k4.bin"),
    include_bytes!("k5.bin"),
    include_bytes!("k6.bin"),
];

impl Weights {
    /// The weights for the nearest win length that has its own.
    pub fn shipped(win_length: u8) -> Arc<Weights> {
        static LOADED: [OnceLock<Arc<Weights>>; SHIPPED.len()] =
            [const { OnceLock::new() }; SHIPPED.len()];
        let index = usize::from(win_length.clamp(4, 6) - 4);
        LOADED[index]
            .get_or_init(|| Arc::new(Weights::from_bytes(SHIPPED[index])))
            .clone()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut head = self.head.clone();
        let shapes = self
            .shapes
            .as_flattened()
            .iter()
            .map(|&number| number.clamp(-32_767, 32_767) as i16);
        let head = head
            .numbers_mut()
            .map(|number| (*number * VALUE_UNIT).round() as i16);
        shapes
            .chain(head)
            .chain(self.policy.iter().copied())
            .flat_map(i16::to_le_bytes)
            .collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Weights {
        let mut numbers = bytes
            .chunks_exact(2)
            .map(|pair| i16::from_le_bytes([pair[0], pair[1]]));
        let mut weights = Weights::zero();
        let shapes = weights.shapes.as_flattened_mut();
        for (weight, number) in shapes.iter_mut().zip(&mut numbers) {
            *weight = number.into();
        }
        for (weight, number) in weights.head.numbers_mut().zip(&mut numbers) {
            *weight = f32::from(number) / VALUE_UNIT;
        }
        for (weight, number) in weights.policy.iter_mut().zip(numbers) {
            *weight = number;
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shipped_file_has_exactly_the_numbers_that_the_engine_reads() {
        for bytes in SHIPPED {
            assert!(Weights::from_bytes(bytes).to_bytes() == bytes);
        }
    }
}
