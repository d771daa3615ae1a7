//! What changes on the page while the form for a new game is filled in.

use askama::Template;

use super::PlayView;
use crate::web::i18n::Phrase;

#[derive(Template)]
#[template(path = "preview.html")]
pub struct Preview<'a> {
    pub outlook: Option<Phrase>,
    /// The empty board of the form's game, if the page shows no other.
    pub view: Option<&'a PlayView<'a>>,
}
