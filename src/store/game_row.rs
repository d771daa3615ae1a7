//! A game as a row of `games`, and back.

use jiff::Timestamp;
use rusqlite::Row;

use super::{
    columns::{self, BadColumn, Moves, amount, flag, get},
    friend_row,
    reader::Source,
};
use crate::{
    game::{Game, Mark, Outcome, Rule},
    model::{
        Bot, Effort, GameId, Names, Opening, Opponent, Origin, Pace, PlayerId, PlayerResult,
        RecordDate, SeatedGame, Seats, Settlement, Swap2,
    },
};

pub const GAMES: Source = Source {
    table: "games",
    key: &["id"],
};

/// In the `standing` column, in place of a result: the history leaves this game out.
const REPLACED: &str = "replaced";

/// The columns to write, but for the remark.
pub struct GameRow {
    pub id: GameId,
    pub owner: PlayerId,
    pub x_player: Option<PlayerId>,
    pub o_player: Option<PlayerId>,
    pub names: Names,
    pub opponent: Opponent,
    pub size: u8,
    pub win_length: u8,
    pub rule: Rule,
    pub moves: Moves,
    pub given: i64,
    pub opening: Opening,
    pub swap2: Option<Swap2>,
    pub effort: Option<Effort>,
    pub revision: u32,
    pub resigned: Option<Mark>,
    pub forfeit: Option<&'static str>,
    pub agreed: bool,
    pub stated: Option<&'static str>,
    pub origin: Option<Origin>,
    pub assisted: bool,
    pub cut_short: bool,
    pub touched: bool,
    pub standing: PlayerResult,
    pub counted: bool,
    pub created_at: i64,
}

impl From<&SeatedGame> for GameRow {
    fn from(seated: &SeatedGame) -> GameRow {
        let rules = seated.game.rules();
        GameRow {
            id: seated.id.clone(),
            owner: seated.owner.clone(),
            x_player: seated.seats.x.person().cloned(),
            o_player: seated.seats.o.person().cloned(),
            names: seated.names.clone(),
            opponent: seated.seats.opponent(),
            size: rules.size(),
            win_length: rules.win_length(),
            rule: rules.rule(),
            moves: Moves(seated.game.moves().to_vec()),
            given: seated.given as i64,
            opening: seated.opening,
            swap2: seated.swap2,
            effort: seated.effort,
            revision: seated.revision,
            resigned: match seated.settlement {
                Some(Settlement::Resigned(loser)) => Some(loser),
                Some(Settlement::OutOfTime(loser) | Settlement::Abandoned(loser)) => Some(loser),
                Some(Settlement::DrawAgreed | Settlement::Stated(_)) | None => None,
            },
            forfeit: friend_row::forfeit(seated.settlement),
            agreed: seated.settlement == Some(Settlement::DrawAgreed),
            stated: match seated.settlement {
                Some(Settlement::Stated(_)) => Some(seated.outcome().name()),
                _ => None,
            },
            origin: seated.origin,
            assisted: seated.assisted,
            cut_short: seated.cut_short,
            touched: seated.touched,
            standing: seated.owner_result(),
            counted: seated.counts(),
            created_at: seated.created_at.as_second(),
        }
    }
}

pub fn parse(row: &Row<'_>) -> Result<SeatedGame, BadColumn> {
    let owner = get(row, "owner")?;
    let Moves(moves) = get(row, "moves")?;
    let rules = columns::rules(row)?;
    let game = Game::from_moves(rules, &moves).map_err(|error| BadColumn::new("moves", error))?;
    let given = usize::from(get::<u16>(row, "given")?);
    if given > moves.len() {
        return Err(BadColumn::new("given", "the game has fewer moves"));
    }
    if get::<String>(row, "standing")? != REPLACED {
        get::<PlayerResult>(row, "standing")?;
    }
    let created_at = Timestamp::from_second(get(row, "created_at")?)
        .map_err(|error| BadColumn::new("created_at", error))?;
    flag(row, "counted")?;
    let opening = get(row, "opening")?;
    let seats = seats(row, &owner)?;
    let friends = match seats.opponent() {
        Opponent::Friend => Some(friend_row::parse(row, game.turn())?),
        _ => None,
    };
    Ok(SeatedGame {
        id: friend_row::game_id(&get::<String>(row, "id")?),
        effort: effort(row, &seats)?,
        seats,
        names: Names {
            x: get(row, "x_name")?,
            o: get(row, "o_name")?,
        },
        owner,
        game,
        given,
        opening,
        swap2: swap2(row, opening, moves.len())?,
        revision: get(row, "revision")?,
        settlement: settlement(row)?,
        assisted: flag(row, "assisted")?,
        cut_short: flag(row, "cut_short")?,
        touched: flag(row, "touched")?,
        origin: origin(row)?,
        created_at,
        friends,
    })
}

fn swap2(row: &Row<'_>, opening: Opening, moves: usize) -> Result<Option<Swap2>, BadColumn> {
    let swap2 = Swap2 {
        is_extended: flag(row, "extended")?,
        opener: get(row, "opener")?,
    };
    match opening {
        Opening::Free | Opening::Balanced => Ok(None),
        Opening::Swap2 if swap2.fits(moves) => Ok(Some(swap2)),
        Opening::Swap2 => Err(BadColumn::new(
            "extended or opener",
            "they do not fit the moves",
        )),
    }
}

fn settlement(row: &Row<'_>) -> Result<Option<Settlement>, BadColumn> {
    match (get(row, "resigned")?, flag(row, "agreed")?) {
        (None, false) => stated(row),
        (None, true) => Ok(Some(Settlement::DrawAgreed)),
        (Some(loser), false) => Ok(Some(friend_row::loss(row, loser)?)),
        (Some(_), true) => Err(BadColumn::new("resigned or agreed", "both are set")),
    }
}

fn stated(row: &Row<'_>) -> Result<Option<Settlement>, BadColumn> {
    let winner = match get::<Option<String>>(row, "stated")? {
        None => return Ok(None),
        Some(result) if result == Outcome::Draw.name() => None,
        Some(_) => Some(get(row, "stated")?),
    };
    Ok(Some(Settlement::Stated(winner)))
}

fn origin(row: &Row<'_>) -> Result<Option<Origin>, BadColumn> {
    let read_date = |text: String| {
        let date = RecordDate::read(&text).filter(|date| date.to_string() == text);
        date.ok_or_else(|| BadColumn::new("played_on", format!("{text:?} is no date")))
    };
    let origin = Origin {
        date: get::<Option<String>>(row, "played_on")?
            .map(read_date)
            .transpose()?,
        is_rule_inferred: flag(row, "rule_inferred")?,
    };
    Ok(flag(row, "imported")?.then_some(origin))
}

fn effort(row: &Row<'_>, seats: &Seats) -> Result<Option<Effort>, BadColumn> {
    let pace: Option<Pace> = get(row, "pace")?;
    if seats.bot() != Some(Bot::Learner) {
        return Ok(None);
    }
    let Some(pace) = pace else {
        return Ok(Some(Effort::UNRECORDED));
    };
    let top_level = f32::from(Bot::TOP_LEVEL);
    Ok(Some(Effort {
        pace,
        share: amount(row, "effort_share", 1.0)?,
        level: amount(row, "effort_level", top_level)?,
        worth: amount(row, "effort_worth", top_level)?,
    }))
}

fn seats(row: &Row<'_>, owner: &PlayerId) -> Result<Seats, BadColumn> {
    let opponent = get(row, "opponent")?;
    if opponent == Opponent::Friend {
        return friend_row::seats(row, owner);
    }
    let x_player: Option<PlayerId> = get(row, "x_player")?;
    let o_player: Option<PlayerId> = get(row, "o_player")?;
    let side = if x_player.is_some() { Mark::X } else { Mark::O };
    let seats = Seats::new(owner, side, opponent);
    if seats.x.person() != x_player.as_ref() || seats.o.person() != o_player.as_ref() {
        let cause = "they do not fit the owner and the opponent";
        return Err(BadColumn::new("x_player or o_player", cause));
    }
    Ok(seats)
}
