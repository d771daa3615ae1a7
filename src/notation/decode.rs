//! From a file's bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Old programs end a file with these.
const END_MARKS: [char; 2] = ['\0', '\u{1a}'];

/// The bytes choose the encoding, because the label in a record is often missing or stale.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text
}

/// Ends every line with LF.
pub fn tidy(text: &str) -> String {
    text.trim_end_matches(END_MARKS)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// The text of a file, as a `TextLocation` counts it.
pub fn text_of(bytes: &[u8]) -> String {
    tidy(&decode(bytes))
}
