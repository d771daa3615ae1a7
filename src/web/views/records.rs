//! The pages of import and export.

use askama::Template;

use crate::{
    model::SeatedGame,
    web::{import_form::ImportForm, page::Page},
};

#[derive(Template)]
#[template(path = "import.html")]
pub struct ImportPage<'a> {
    pub page: &'a Page,
    pub form: ImportForm,
}

#[derive(Template)]
#[template(path = "no-sgf.html")]
pub struct NoSgfPage<'a> {
    pub page: &'a Page,
    pub seated: SeatedGame,
}
