//! The players of a browser, and their names.

use askama::Template;

use super::page::Page;
use crate::model::{MOST_PLAYERS, Name, Profile};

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
            fault: Some(page.language.explain_name(error).to_string()),
        })
    }
}

#[derive(Template)]
#[template(path = "players.html")]
pub struct PlayersPage<'a> {
    pub page: &'a Page,
    pub name: NameField,
}

impl PlayersPage<'_> {
    /// A device link can bring a second player of one name, so later namesakes are numbered.
    fn players(&self) -> Vec<(&Profile, String)> {
        let mut appearances = Vec::new();
        let labelled = self.page.identity.players().map(|player| {
            let appearance = Name::appearance(player.name.as_ref());
            let earlier = appearances.iter().filter(|it| **it == appearance).count();
            appearances.push(appearance);
            let name = self.page.player_name(player.name.as_ref());
            (
                player,
                if earlier == 0 {
                    name
                } else {
                    format!("{name} ({})", earlier + 1)
                },
            )
        });
        labelled.collect()
    }
}
