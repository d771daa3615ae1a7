//! The player's name, ratings and devices, as a page and as JSON.

use askama::Template;
use serde::Serialize;

use super::{
    chart::Chart, devices::link_fields, page::Page, players::NameField, start::StartButton,
};
use crate::{
    game::Rule,
    model::{
        Bot, FEWEST_GAMES_SHOWN, GameOptions, Name, Opponent, PlayerId, Profile, Variant,
        smallest_rated_size,
    },
    service::{Devices, RatingHistory},
    web::session::Identity,
};

#[derive(Template)]
#[template(path = "profile.html")]
pub struct ProfilePage<'a> {
    pub page: &'a Page,
    pub name: NameField,
    pub ratings: Vec<RatingHistory>,
    pub devices: Devices,
    /// How many files it takes to download all games.
    pub export_parts: usize,
    /// How many games the first of them leaves out.
    pub damaged_games: usize,
}

/// The level that suits the rating, on the board of the latest rated game.
fn suggested(history: &RatingHistory) -> GameOptions {
    GameOptions {
        rules: history.latest.rules,
        opponent: Opponent::Computer(Bot::Level(history.latest.rating.suggested_level())),
        ..GameOptions::default()
    }
}

#[derive(Serialize)]
pub struct ProfileJson<'a> {
    id: Option<&'a PlayerId>,
    name: Option<&'a Name>,
    ratings: Vec<RatingJson>,
    others: Vec<&'a Profile>,
}

#[derive(Serialize)]
struct RatingJson {
    win_length: u8,
    rule: &'static str,
    rating: u32,
    games: u32,
    provisional: bool,
}

impl<'a> ProfileJson<'a> {
    pub fn new(identity: &'a Identity, ratings: &[RatingHistory]) -> ProfileJson<'a> {
        let ratings = ratings.iter().map(|history| RatingJson {
            win_length: history.latest.rules.win_length(),
            rule: history.latest.rules.rule().name(),
            rating: history.latest.rating.points(),
            games: history.latest.number,
            provisional: !history.latest.is_shown(),
        });
        ProfileJson {
            id: identity.profile().map(|own| &own.id),
            name: identity.name(),
            ratings: ratings.collect(),
            others: identity
                .players()
                .filter(|it| it.id != *identity.player())
                .collect(),
        }
    }
}
