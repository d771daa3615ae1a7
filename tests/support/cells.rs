//! Cells by name and by number, worked out apart from the product.

use std::ops::Range;

/// Column and row, from zero at the bottom left.
pub type Spot = (i32, i32);

/// The eight ways to turn and flip a board. The first leaves it as it is.
pub const SYMMETRIES: Range<u8> = 0..8;

pub fn name((column, row): Spot) -> String {
    let letter = |index: i32| char::from(b'a' + index as u8);
    if column < 26 {
        format!("{}{}", letter(column), row + 1)
    } else {
        let first = letter(column / 26 - 1);
        format!("{first}{}{}", letter(column % 26), row + 1)
    }
}

pub fn spot(name: &str) -> Spot {
    let (letters, digits) = name.split_at(name.find(char::is_numeric).unwrap());
    let column = letters
        .bytes()
        .fold(0, |sum, letter| sum * 26 + i32::from(letter - b'a') + 1);
    let row: i32 = digits.parse().unwrap();
    (column - 1, row - 1)
}

/// Where a cell goes under one of `SYMMETRIES`.
pub fn turned((mut column, mut row): Spot, size: i32, symmetry: u8) -> Spot {
    if symmetry & 1 != 0 {
        column = size - 1 - column;
    }
    if symmetry & 2 != 0 {
        row = size - 1 - row;
    }
    if symmetry & 4 != 0 {
        (row, column)
    } else {
        (column, row)
    }
}

/// Moves that fill about the first `cells` cells, from the bottom row up, with never three in a row.
pub fn long_game(size: usize, cells: usize) -> Vec<String> {
    let (crosses, noughts): (Vec<Spot>, Vec<Spot>) = (0..cells)
        .map(|at| ((at % size) as i32, (at / size) as i32))
        .partition(|(column, row)| (column / 2 + row) % 2 == 0);
    crosses
        .into_iter()
        .zip(noughts)
        .flat_map(|(x, o)| [name(x), name(o)])
        .collect()
}

/// Moves far apart on 100x100, where every node of a search is at its dearest. At most 100.
pub fn scattered(moves: i32) -> Vec<String> {
    (0..moves)
        .map(|at| name((at % 10 * 10 + 4, at / 10 * 10 + 4)))
        .collect()
}
