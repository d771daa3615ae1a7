//! Games and cells as text.

use crate::game::Cell;

/// The cells of a list separated by spaces or commas, or the first word that is not a cell.
pub fn read_moves(text: &str) -> Result<Vec<Cell>, (usize, String)> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    (1..).zip(words).map(|(number, word)| word.parse().map_err(|_| (number, word.to_owned()))).collect()
}
