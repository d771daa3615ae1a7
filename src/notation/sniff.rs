//! Detects a file's format. If it looks like two, the one that starts first is taken.

use std::collections::HashSet;

use super::{json, sgf};

const POS_CELLS: u8 = 15 * 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json {
        start: usize,
    },
    Sgf {
        start: usize,
    },
    RenjuNet,
    /// PSQ, a move list or links.
    Lines,
}

pub fn sniff(bytes: &[u8]) -> Syntax {
    let mut offset = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let span = offset..offset + line.len();
        offset = span.end;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let line = line.trim_ascii();
        // A player's name may look like the start of any format, so such lines are skipped.
        if holds_names(line) {
            continue;
        }
        if let Some(syntax) = span.into_iter().find_map(|start| opening_at(bytes, start)) {
            return syntax;
        }
    }
    Syntax::Lines
}

fn opening_at(bytes: &[u8], start: usize) -> Option<Syntax> {
    match &bytes[start..] {
        rest if json::opens(rest) => Some(Syntax::Json { start }),
        rest if sgf::opens(rest) => Some(Syntax::Sgf { start }),
        rest if starts_with(rest, "<database") || starts_with(rest, "<move>") => {
            Some(Syntax::RenjuNet)
        }
        _ => None,
    }
}

/// A tag, or a line with a stamp as it is written into a move list or a PSQ file.
fn holds_names(line: &[u8]) -> bool {
    let is_tag = matches!(line, [b'[', letter, .., b'"', b']'] if letter.is_ascii_alphabetic());
    is_tag || starts_with(line, "# inarow") || starts_with(line, "homo-")
}

pub fn starts_with(bytes: &[u8], word: &str) -> bool {
    let start = bytes.get(..word.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// A count of moves, and then a byte for each of that many different cells.
pub fn is_pos(bytes: &[u8]) -> bool {
    let Some((&count, cells)) = bytes.split_first() else {
        return false;
    };
    let mut seen = HashSet::new();
    let is_new_cell = |&cell: &u8| cell < POS_CELLS && seen.insert(cell);
    count > 0 && cells.len() == usize::from(count) && cells.iter().all(is_new_cell)
}
