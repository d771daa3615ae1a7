//! The last few results of a search, so that stepping through a line does not ask for it again.

use std::collections::VecDeque;

use parking_lot::Mutex;

const MOST_KEPT: usize = 128;

pub struct Recent<Key, Value>(Mutex<VecDeque<(Key, Value)>>);

impl<Key: PartialEq, Value: Clone> Recent<Key, Value> {
    pub fn new() -> Self {
        Recent(Mutex::default())
    }

    pub fn get(&self, key: &Key) -> Option<Value> {
        let kept = self.0.lock();
        let (_, value) = kept.iter().find(|(known, _)| known == key)?;
        Some(value.clone())
    }

    pub fn keep(&self, key: Key, value: Value) {
        let mut kept = self.0.lock();
        kept.truncate(MOST_KEPT - 1);
        kept.push_front((key, value));
    }
}
