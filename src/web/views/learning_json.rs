//! What the rival has learned, for scripts.

use serde::Serialize;

use crate::{
    analysis::{Consequence, MotifFound},
    game::Cell,
    learn::{Blame, Findings},
    service::LearningReport,
};

#[derive(Serialize)]
pub struct LearningJson<'a> {
    ranks: Vec<Rank>,
    games: Vec<TrainedGame<'a>>,
}

#[derive(Serialize)]
struct Rank {
    win_length: u8,
    rule: &'static str,
    rank: usize,
}

#[derive(Serialize)]
struct TrainedGame<'a> {
    id: &'a str,
    notes: Vec<Note<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Note<'a> {
    Idea(&'a MotifFound),
    Losing { ply: usize, better: Cell },
    MissedWin { ply: usize, better: Cell },
}

impl<'a> LearningJson<'a> {
    pub fn new(report: &'a LearningReport) -> LearningJson<'a> {
        let ranks = report.rivals.iter().map(|rival| Rank {
            win_length: rival.variant.win_length,
            rule: rival.variant.rule.name(),
            rank: rival.ideas.len(),
        });
        let games = report.games.iter().map(|(seated, findings)| TrainedGame {
            id: seated.id.as_str(),
            notes: Note::all_in(findings),
        });
        LearningJson {
            ranks: ranks.collect(),
            games: games.collect(),
        }
    }
}

impl<'a> Note<'a> {
    fn all_in(findings: &'a Findings) -> Vec<Note<'a>> {
        let idea = findings.idea.iter().map(Note::Idea);
        idea.chain(findings.blame.map(Note::of_blame)).collect()
    }

    fn of_blame(blame: Blame) -> Note<'a> {
        let ply = blame.mistake.ply;
        let better = blame.mistake.better;
        match blame.mistake.consequence {
            Consequence::Losing => Note::Losing { ply, better },
            Consequence::MissedWin => Note::MissedWin { ply, better },
        }
    }
}
