//! k-in-a-row against a computer that learns from earlier games. The library is the `inarow` command.

mod analysis;
mod arena;
mod cli;
mod computer;
mod engine;
mod game;
mod gomocup;
mod learn;
mod model;
mod notation;
mod service;
mod store;
#[cfg(test)]
mod testing;
mod web;

pub use cli::run;

/// Reads `bytes` as an uploaded file, and holds whatever it finds to its round trip.
#[cfg(fuzzing)]
pub fn fuzz_records(bytes: &[u8]) {
    let assumed = notation::Assumed::default();
    for record in notation::read(bytes, assumed).unwrap_or_default() {
        let file = notation::write(notation::Format::Text, &record).unwrap_or_default();
        let copies = notation::read(file.as_bytes(), assumed).unwrap_or_default();
        assert_eq!(copies.first().map(|copy| &copy.game), Some(&record.game));
    }
}
