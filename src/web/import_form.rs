//! The form that brings a record.

use std::collections::HashMap;

use super::{fields::board_number, language::Phrase, page::Page, record_words::explain_record};
use crate::notation::{self, Assumed, Record};

/// The fields as they were sent, but for the file.
#[derive(Default)]
pub struct ImportForm {
    pub text: String,
    pub size: String,
    pub win_length: String,
    pub fault: Option<Phrase>,
}

impl ImportForm {
    /// The record, or the form to send back with its fault.
    pub fn read(
        mut upload: HashMap<String, Vec<u8>>,
        page: &Page,
    ) -> Result<Record, Box<ImportForm>> {
        let mut take = |name: &str| upload.remove(name).unwrap_or_default();
        let as_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let file = take("file");
        let mut form = ImportForm {
            text: as_text(&take("text")),
            size: as_text(&take("size")),
            win_length: as_text(&take("win_length")),
            fault: None,
        };
        form.record(&file, page).map_err(|fault| {
            form.fault = Some(fault);
            Box::new(form)
        })
    }

    fn record(&self, file: &[u8], page: &Page) -> Result<Record, Phrase> {
        let has_file = !file.is_empty();
        let has_text = !self.text.trim().is_empty();
        let assumed = Assumed {
            size: board_number(&self.size),
            win_length: board_number(&self.win_length),
        };
        let record = match (has_file, has_text) {
            (true, false) => notation::read(file, assumed),
            (false, true) => notation::read_text(&self.text, assumed),
            (true, true) => return Err(page.say("import-both")),
            (false, false) => return Err(page.say("import-neither")),
        };
        record.map_err(|error| explain_record(&error, page))
    }
}
