//! The players of a browser, their names, and the question before one is deleted.

use askama::Template;

use crate::{
    model::{MOST_PLAYERS, Name, Profile},
    web::{page::Page, settings::explain_name},
};

/// The field for a player's name, as it was typed.
pub struct NameField {
    pub text: String,
    pub fault: Option<String>,
}

impl NameField {
    pub fn holding(name: Option<&Name>) -> NameField {
        NameField {
            text: name.map(Name::to_string).unwrap_or_default(),
            fault: None,
        }
    }

    pub fn read(text: String, page: &Page) -> Result<Option<Name>, NameField> {
        Name::read(&text).map_err(|error| NameField {
            text,
            fault: Some(explain_name(error, page).to_string()),
        })
    }
}

#[derive(Template)]
#[template(path = "players.html")]
pub struct PlayersPage<'a> {
    pub page: &'a Page,
    pub players: Vec<Profile>,
    pub name: NameField,
}

impl PlayersPage<'_> {
    fn is_playing(&self, player: &Profile) -> bool {
        self.page.identity.player() == Some(&player.id)
    }
}

#[derive(Template)]
#[template(path = "delete-player.html")]
pub struct DeletePlayerPage<'a> {
    pub page: &'a Page,
}
