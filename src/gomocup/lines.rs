//! The protocol's lines, which may end in CR, LF or both.

use std::io::{self, BufRead};

/// Far more than any command or answer needs.
const LONGEST: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
#[error("a line may have at most {LONGEST} bytes")]
pub struct TooLong;

/// The lines of `input` that are not empty, trimmed, each as soon as it has ended. A line that is too
/// long is reported as soon as it is, and the rest of it is skipped.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = Result<String, TooLong>> {
    let mut bytes = input.bytes().map_while(io::Result::ok).chain([b'\n']);
    let mut is_skipping = false;
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        for byte in &mut bytes {
            if byte == b'\r' || byte == b'\n' {
                is_skipping = false;
                let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
                if !text.trim().is_empty() {
                    return Some(Ok(text.trim().to_owned()));
                }
                line.clear();
            } else if line.len() == LONGEST {
                is_skipping = true;
                return Some(Err(TooLong));
            } else if !is_skipping {
                line.push(byte);
            }
        }
        None
    })
}

/// The first word in capitals, and the rest.
pub fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}
