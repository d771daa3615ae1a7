//! The form that brings a record.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{fields::board_number, language::Phrase, page::Page, record_words::explain_record};
use crate::notation::{self, Assumed, Record};

/// Proxies refuse an address much longer than this.
const LONGEST_QUERY: usize = 4000;

/// The fields as they were sent, but for the file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportForm {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub size: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub win_length: String,
    #[serde(skip)]
    pub fault: Option<Phrase>,
}

impl ImportForm {
    /// The record, or the form to send back with its fault. A draft always goes back.
    pub fn read(
        mut upload: HashMap<String, Vec<u8>>,
        page: &Page,
    ) -> Result<Record, Box<ImportForm>> {
        let mut take = |name: &str| upload.remove(name).unwrap_or_default();
        let as_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let file = take("file");
        let is_draft = !take("draft").is_empty();
        let mut form = ImportForm {
            text: as_text(&take("text")),
            size: as_text(&take("size")),
            win_length: as_text(&take("win_length")),
            fault: None,
        };
        match form.record(&file, page) {
            Ok(record) if !is_draft => return Ok(record),
            outcome => form.fault = outcome.err(),
        }
        Err(Box::new(form))
    }

    /// With the fault of its text, if it has both.
    pub fn checked(mut self, page: &Page) -> ImportForm {
        if !self.text.is_empty() {
            self.fault = self.record(&[], page).err();
        }
        self
    }

    /// The query string that fills the form in again, unless the text is too long for one.
    pub fn query(&self) -> Option<String> {
        let query = serde_urlencoded::to_string(self).ok()?;
        (query.len() <= LONGEST_QUERY).then_some(query)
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
