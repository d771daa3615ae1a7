//! The pages of import and export.

use askama::Template;

use crate::{
    notation::LARGEST_SGF_BOARD,
    service::StoredGame,
    web::{language::Phrase, visit::Visit},
};

/// The fields as they were sent.
#[derive(Default)]
pub struct ImportForm {
    pub text: String,
    pub size: String,
    pub win_length: String,
    pub fault: Option<Phrase>,
}

#[derive(Template)]
#[template(path = "import.html")]
pub struct ImportPage<'a> {
    pub visit: &'a Visit,
    pub form: ImportForm,
}

#[derive(Template)]
#[template(path = "no-sgf.html")]
pub struct NoSgfPage<'a> {
    pub visit: &'a Visit,
    pub stored: StoredGame,
}
