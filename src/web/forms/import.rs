//! The form that imports a record.

use std::{collections::HashMap, mem, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    fields::{board_number, can_echo, encoded},
    settings::read_rule,
};
use crate::notation::{self, Chosen, Record, TextLocation};
use crate::web::i18n::{Language, Phrase};

/// Proxies refuse an address much longer than this.
const LONGEST_QUERY: usize = 4000;
/// The text of a larger file is not sent back to be corrected.
const LARGEST_FILE_SHOWN: usize = 1 << 18;

/// The fields as they were sent, but for the file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportForm {
    pub text: String,
    pub size: String,
    pub win_length: String,
    pub rule: String,
    /// Not blank if the text is that of a refused file, which gives way to the next file chosen.
    pub from_file: String,
    #[serde(skip)]
    pub fault: Option<Phrase>,
    /// Where in the text the fault is.
    #[serde(skip)]
    pub selection: Option<Range<usize>>,
}

impl ImportForm {
    /// The records, or else the form to send back with its fault. A post with the field `draft` only
    /// changes the language, so it always gets the form back.
    pub fn read(
        mut upload: HashMap<String, Vec<u8>>,
        language: Language,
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
        match form.records(&file, language) {
            Ok(records) if !is_draft => return Ok(records),
            outcome => form.fault = outcome.err(),
        }
        Err(Box::new(form))
    }

    /// Notes what is wrong with the text, if there is any.
    pub fn checked(mut self, language: Language) -> ImportForm {
        if !self.text.is_empty() {
            self.fault = self.records(&[], language).err();
        }
        self
    }

    /// Drops a text that is too long to send back, and adds that to the fault.
    pub fn fit_to_echo(mut self, language: Language) -> ImportForm {
        if can_echo(&self.text) {
            return self;
        }
        let fault = self.fault.map(|fault| fault.to_string());
        let notice = language.say("error-not-echoed");
        self.fault = Some(notice.with("fault", fault.unwrap_or_default()));
        self.text.clear();
        self.from_file.clear();
        self.selection = None;
        self
    }

    /// The query string that fills the form in again, unless the text is too long for one.
    pub fn query(&self) -> Option<String> {
        Some(encoded(self)).filter(|query| query.len() <= LONGEST_QUERY)
    }

    fn records(&mut self, file: &[u8], language: Language) -> Result<Vec<Record>, Phrase> {
        let has_file = !file.is_empty();
        let has_text = !self.text.trim().is_empty();
        let chosen = Chosen {
            size: board_number(&self.size),
            win_length: board_number(&self.win_length),
            rule: read_rule(&self.rule, language)?,
        };
        let records = match (has_file, has_text) {
            (true, false) => notation::read(file, chosen),
            (false, true) => notation::read_text(&self.text, chosen),
            (true, true) => return Err(language.say("import-both")),
            (false, false) => return Err(language.say("import-neither")),
        };
        records.map_err(|fault| {
            if let Some(place) = &fault.place {
                self.show(place, file);
            }
            language.explain_record(&fault)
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
