//! From a file's bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::sniff::{Syntax, sniff};

/// The high byte of each Cyrillic letter in UTF-16 without a byte-order mark. The low bytes alone could
/// spell a cell, so this byte is replaced by an ideograph, which separates them and keeps a Russian
/// title a line of words.
const CYRILLIC_HIGH_BYTE: char = '\u{4}';
const SOME_LETTER: &str = "字";

/// A byte-order mark outranks the declared charset. What cannot be decoded becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _, _) = declared_charset(bytes).unwrap_or(UTF_8).decode(bytes);
    text
}

/// SGF's `CA[…]`; no other format has a place for one.
fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    let Syntax::Sgf { start } = sniff(bytes) else {
        return None;
    };
    let bytes = &bytes[start..];
    let property = b"CA[";
    let start = bytes
        .windows(property.len())
        .position(|window| window.eq_ignore_ascii_case(property))?;
    let value = &bytes[start + property.len()..];
    let end = value.iter().position(|&byte| byte == b']')?;
    // A label that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(&value[..end]).map(Encoding::output_encoding)
}

/// Ends every line with LF, and drops control characters: among them the Ctrl-Z that ends a DOS file,
/// and the zeros of UTF-16 that has no byte-order mark.
pub fn tidy(text: &str) -> String {
    text.replace(CYRILLIC_HIGH_BYTE, SOME_LETTER)
        .replace(|c: char| c.is_control() && !c.is_whitespace(), "")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// The text of a file, as a `TextLocation` counts it.
pub fn text_of(bytes: &[u8]) -> String {
    tidy(&decode(bytes))
}
