//! The pages of import and export.

use askama::Template;

use crate::{
    model::SeatedGame,
    web::{forms::ImportForm, i18n::preference, views::page::Page},
};

#[derive(Template)]
#[template(path = "import.html")]
pub struct ImportPage<'a> {
    pub page: &'a Page,
    pub form: ImportForm,
}

impl ImportPage<'_> {
    /// This form, text and all, in the other language. `None` if the text has to be posted.
    fn language_url(&self) -> Option<String> {
        let query = preference::switch_to(self.page.language.other(), &self.form.query()?);
        Some(self.page.url(&format!("/import{query}")))
    }
}

#[derive(Template)]
#[template(path = "no-sgf.html")]
pub struct NoSgfPage<'a> {
    pub page: &'a Page,
    pub seated: SeatedGame,
}
