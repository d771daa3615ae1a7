//! Values that the store keeps as text. All of them can be worked out again, so a bad one is only logged.

use serde::{Serialize, de::DeserializeOwned};

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value)
        .inspect_err(|error| log::error!("cannot write a value: {error}"))
        .unwrap_or_default()
}

pub fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text)
        .inspect_err(|error| log::error!("cannot read a stored value: {error}"))
        .ok()
}
