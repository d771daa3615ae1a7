//! The main line of a RenLib library: after the header, a tree in pre-order, two bytes a node.

use std::slice::Iter;

use super::{ReadError, RecordError, RecordList, Stamp};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
const SIZE: u8 = 15;

const HAS_SIBLING: u8 = 0x80;
const HAS_NO_CHILD: u8 = 0x40;
const HAS_COMMENT: u8 = 0x28;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// A bit of a node's extended flags.
const HAS_LABEL: u8 = 0x01;

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn read(bytes: &[u8], games: &mut RecordList) -> Result<(), ReadError> {
    let stamp = Stamp {
        size: Some(SIZE.into()),
        ..Stamp::default()
    };
    let rules = games.rules(&stamp)?;
    let tree = bytes.get(HEADER_LENGTH..).unwrap_or_default();
    let (pairs, odd_byte) = tree.as_chunks();
    let mut pairs = pairs.iter();
    let mut is_cut_if_ended = !odd_byte.is_empty();
    let mut moves = Vec::new();
    let mut has_passed = false;
    // A saved position or branch has no flag on its last node, so it just ends.
    while pairs.len() > 0 || is_cut_if_ended {
        let [place, flags] = next_node(&mut pairs).ok_or(RecordError::Broken)?;
        let number = moves.len() + 1;
        let is_move = flags & IS_NO_MOVE == 0;
        match place.checked_sub(1).filter(|_| is_move) {
            Some(_) if has_passed => return Err(RecordError::Pass { number }.into()),
            Some(place) => {
                let (x, y) = (place % 16, place / 16);
                let cell = rules.screen_cell(x.into(), y.into());
                moves.push(cell.ok_or_else(|| RecordError::OffBoard {
                    number,
                    text: format!("{},{}", x + 1, y + 1),
                    size: SIZE,
                })?);
            }
            // The root has no stone either.
            None => has_passed |= is_move && !moves.is_empty(),
        }
        is_cut_if_ended |= is_move && flags & HAS_SIBLING != 0;
        // A mere mark on the board may stand before the move that is its sibling.
        let yields_to_sibling = !is_move && flags & HAS_SIBLING != 0;
        if flags & HAS_NO_CHILD != 0 && !yields_to_sibling {
            break;
        }
    }
    if moves.is_empty() {
        return Err(RecordError::NoRecord.into());
    }
    games.add(&stamp, &moves, |error, _| error.into())?;
    Ok(())
}

/// A node's place and flags, past its comment and label. `None` if the file is cut short.
fn next_node(pairs: &mut Iter<'_, [u8; 2]>) -> Option<[u8; 2]> {
    let &[place, flags] = pairs.next()?;
    let has_label = flags & HAS_MORE_FLAGS != 0 && {
        let [first, second] = pairs.next()?;
        (first | second) & HAS_LABEL != 0
    };
    for has_text in [flags & HAS_COMMENT != 0, has_label] {
        if has_text {
            pairs.find(|pair| pair.contains(&0))?;
        }
    }
    Some([place, flags])
}
