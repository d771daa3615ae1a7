//! The form that brings a record.

use std::{collections::HashMap, mem, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    fields::{board_number, can_echo},
    language::Phrase,
    page::Page,
    record_words::explain_record,
    rule_form::read_rule,
};
use crate::notation::{self, Assumed, Record, TextLocation};

/// Proxies refuse an address much longer than this.
const LONGEST_QUERY: usize = 4000;
/// The text of a larger file is not sent back to be corrected.
const LARGEST_FILE_SHOWN: usize = 1 << 18;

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
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rule: String,
    /// Not blank if the text is that of a refused file, which gives way to the next file chosen.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub from_file: String,
    #[serde(skip)]
    pub fault: Option<Phrase>,
    /// Where in the text the fault is.
    #[serde(skip)]
    pub selection: Option<Range<usize>>,
}

impl ImportForm {
    /// The records, or the form to send back with its fault. A draft always goes back.
    pub fn read(
        mut upload: HashMap<String, Vec<u8>>,
        page: &Page,
    ) -> Result<Vec<Record>, Box<ImportForm>> {
        let file = upload.remove("file").unwrap_or_default();
        let mut take = |name: &str| {
            let bytes = upload.remove(name).unwrap_or_default();
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let is_draft = !take("draft").is_empty();
        let mut form = ImportForm {
            text: take("text"),
            size: take("size"),
            win_length: take("win_length"),
            rule: take("rule"),
            from_file: take("from_file"),
            ..ImportForm::default()
        };
        if !file.is_empty() && !mem::take(&mut form.from_file).is_empty() {
            form.text.clear();
        }
        match form.records(&file, page) {
            Ok(records) if !is_draft => return Ok(records),
            outcome => form.fault = outcome.err(),
        }
        Err(Box::new(form))
    }

    /// With the fault of its text, if it has both.
    pub fn checked(mut self, page: &Page) -> ImportForm {
        if !self.text.is_empty() {
            self.fault = self.records(&[], page).err();
        }
        self
    }

    /// Without a text that is too long to send back, and saying so.
    pub fn fit_to_echo(mut self, page: &Page) -> ImportForm {
        if can_echo(&self.text) {
            return self;
        }
        let fault = self.fault.map(|fault| fault.to_string());
        let notice = page.say("error-not-echoed");
        self.fault = Some(notice.with("fault", fault.unwrap_or_default()));
        self.text.clear();
        self.from_file.clear();
        self.selection = None;
        self
    }

    /// The query string that fills the form in again, unless the text is too long for one.
    pub fn query(&self) -> Option<String> {
        let query = serde_urlencoded::to_string(self).ok()?;
        (query.len() <= LONGEST_QUERY).then_some(query)
    }

    fn records(&mut self, file: &[u8], page: &Page) -> Result<Vec<Record>, Phrase> {
        let has_file = !file.is_empty();
        let has_text = !self.text.trim().is_empty();
        let assumed = Assumed {
            size: board_number(&self.size),
            win_length: board_number(&self.win_length),
            rule: read_rule(&self.rule, page)?,
        };
        let records = match (has_file, has_text) {
            (true, false) => notation::read(file, assumed),
            (false, true) => notation::read_text(&self.text, assumed),
            (true, true) => return Err(page.say("import-both")),
            (false, false) => return Err(page.say("import-neither")),
        };
        records.map_err(|fault| {
            if let Some(place) = &fault.place {
                self.show(place, file);
            }
            explain_record(&fault, page)
        })
    }

    fn show(&mut self, place: &TextLocation, file: &[u8]) {
        if file.len() > LARGEST_FILE_SHOWN {
            return;
        }
        if !file.is_empty() {
            self.text = notation::text_of(file);
            self.from_file = "yes".into();
        }
        self.selection = Some(place.selection.clone());
    }
}
