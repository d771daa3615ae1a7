//! The engine as a Gomocup brain. Every faulty line gets UNKNOWN or ERROR; only END or the end of input stops it.

mod brain;
mod info;

use std::io::{self, BufRead, Write};

use brain::Brain;

use crate::computer::Level;

pub fn serve(level: Level, input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain::new(level);
    for line in input.split(b'\n') {
        let bytes = line?;
        let text = String::from_utf8_lossy(&bytes);
        // The protocol lets a line end with CR alone, too.
        for line in text.split('\r').map(str::trim) {
            if line.is_empty() {
                continue;
            }
            if line.eq_ignore_ascii_case("END") {
                return Ok(());
            }
            if let Some(reply) = brain.hear(line) {
                write!(output, "{reply}\r\n")?;
                output.flush()?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
