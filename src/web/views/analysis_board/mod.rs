//! The analysis board: a line of moves to step through, and what is said beside it.
//!
//! A replay, a review, a second try and an analysis each fill in an `AnalysisBoard`.

mod analysis;
mod findings;
mod replay;
mod retry;
mod scrubber;
mod track;

use analysis::AdviceList;
pub use analysis::{Analysis, MOST_MOVES_ANALYSED, position_fields};
use askama::Template;
use findings::ReviewNotes;
pub use replay::Replay;
pub use retry::Retry;
use scrubber::Scrubber;
pub use track::address;
use track::{Fields, Track};

use super::{
    board::{Board, BoardForm, CellView, FormKind},
    overlay::Annotation,
    record_note::RecordNote,
    rematch::RematchNote,
    shown_game::ShownGame,
    verdicts::cell_list,
};
use crate::{
    analysis::{ThreatLine, Threats},
    game::{Cell, Mark, Outcome, Rules},
    model::{Opponent, SeatedGame},
    web::{forms::SettingsForm, i18n::Phrase, views::page::Page},
};

/// A board full of threats marks them all, but names only the first few.
const MOST_THREATS_NAMED: usize = 4;

pub struct AnalysisBoard<'a> {
    pub page: &'a Page,
    /// Of the stored game that is shown.
    pub revision: Option<u32>,
    pub notice: Option<String>,
    /// What stands in the field for a move.
    pub typed: String,
    /// The cell of a move that was refused as a foul.
    pub refused_foul: Option<Cell>,
    title: Phrase,
    track: Track,
    /// What the browser's address should be.
    address: Option<String>,
    seats: Vec<(Mark, Phrase)>,
    record_note: Option<RecordNote<'a>>,
    annotations: Vec<Annotation>,
    /// Where a click on the board is sent.
    play: Option<Play>,
    headline: Phrase,
    story: Vec<Phrase>,
    /// `right`, `wrong` or `unknown`, for a try.
    answer: Option<&'static str>,
    actions: Vec<Link>,
    minor_actions: Vec<Link>,
    /// The work that the page polls for: `review` or `advice`.
    awaits: Option<&'static str>,
    /// The sign and the name of each mistake in the list of moves, by its number.
    mistakes: Vec<(usize, &'static str, Phrase)>,
    scrubber: Option<Scrubber>,
    findings: Option<ReviewNotes<'a>>,
    advice: Option<AdviceList<'a>>,
    /// The fields that start a game from the position, and the opponent to offer first.
    play_on: Option<(Fields, &'static str)>,
    downloads: Option<&'a SeatedGame>,
    rematch: Option<RematchNote<'a>>,
    /// The form that sets up a position, and whether it was refused.
    setup: Option<(SettingsForm, bool)>,
    /// Whether a script has asked for another position, rather than for more about this one.
    is_step: bool,
}

struct Play {
    path: String,
    fields: Fields,
}

struct Link {
    label: Phrase,
    url: String,
    class: &'static str,
}

impl Link {
    fn new(label: Phrase, url: String) -> Link {
        Link {
            label,
            url,
            class: "",
        }
    }

    fn primary(label: Phrase, url: String) -> Link {
        Link {
            label,
            url,
            class: "primary",
        }
    }
}

#[derive(Template)]
#[template(path = "analysis-board.html")]
pub struct AnalysisBoardPage<'a> {
    page: &'a Page,
    view: &'a AnalysisBoard<'a>,
}

#[derive(Template)]
#[template(path = "analysis-step.html")]
pub struct AnalysisBoardChanges<'a> {
    page: &'a Page,
    view: &'a AnalysisBoard<'a>,
    board: Board<'a>,
    cells: Vec<CellView>,
}

impl<'a> AnalysisBoard<'a> {
    fn new(page: &'a Page, title: Phrase, track: Track) -> AnalysisBoard<'a> {
        AnalysisBoard {
            page,
            revision: None,
            notice: None,
            typed: String::new(),
            refused_foul: None,
            title,
            address: Some(track.url(track.at())),
            seats: Vec::new(),
            record_note: None,
            annotations: Vec::new(),
            play: None,
            headline: page.say("turn-mark").with("mark", track.position.turn()),
            story: Vec::new(),
            answer: None,
            actions: Vec::new(),
            minor_actions: Vec::new(),
            awaits: None,
            mistakes: Vec::new(),
            scrubber: None,
            findings: None,
            advice: None,
            play_on: None,
            downloads: None,
            rematch: None,
            setup: None,
            is_step: false,
            track,
        }
    }

    fn of_game(shown: &'a ShownGame<'a>, title: Phrase, track: Track) -> AnalysisBoard<'a> {
        AnalysisBoard {
            revision: Some(shown.seated.revision),
            rematch: RematchNote::of(shown),
            seats: Mark::BOTH.map(|mark| (mark, shown.seat(mark))).into(),
            record_note: RecordNote::of(shown),
            ..AnalysisBoard::new(shown.page, title, track)
        }
    }

    pub fn whole_page(&'a self) -> AnalysisBoardPage<'a> {
        AnalysisBoardPage {
            page: self.page,
            view: self,
        }
    }

    /// For a page that shows the same line after `known` moves, or else some other line.
    pub fn changes_from(&'a self, known: Option<usize>) -> AnalysisBoardChanges<'a> {
        let mut board = self.board();
        let mut cells = Vec::new();
        match known.and_then(|known| self.track.changed_since(known)) {
            Some(changed) => cells = board.changed(changed),
            None => board.swapped = true,
        }
        AnalysisBoardChanges {
            page: self.page,
            view: self,
            board,
            cells,
        }
    }

    fn board(&self) -> Board<'_> {
        let board = Board::new(self.page, &self.track.position, self.form());
        let mut board = board.numbered_after(self.track.first);
        board.annotations.clone_from(&self.annotations);
        board.refused_foul = self.refused_foul;
        board
    }

    fn form(&self) -> Option<BoardForm> {
        self.play.as_ref().map(|play| BoardForm {
            action: play.path.clone(),
            kind: FormKind::Try,
            fields: play
                .fields
                .iter()
                .map(|(name, value)| (name.to_string(), value.clone()))
                .collect(),
        })
    }

    fn is_open(&self) -> bool {
        self.track.position.outcome() == Outcome::Playing
    }

    /// Where a script sends a stone, if one can be played now.
    fn play_url(&self) -> Option<String> {
        let play = self.play.as_ref().filter(|_| self.is_open())?;
        Some(address(&play.path, &play.fields))
    }

    fn mistake_at(&self, ply: usize) -> Option<(&'static str, &Phrase)> {
        let (_, sign, name) = self.mistakes.iter().find(|(at, ..)| *at == ply)?;
        Some((sign, name))
    }

    fn mark(&mut self, cells: &[Cell], class: &'static str) {
        let marks = cells.iter().map(|&cell| Annotation {
            is_focal: false,
            ..Annotation::pointer(cell, class)
        });
        self.annotations.extend(marks);
    }

    /// Adds the switch for threats and, if it is on, the threats.
    fn offer_threats(&mut self, is_on: bool) {
        let page = self.page;
        let label = if is_on {
            page.say("threats-hide")
        } else {
            page.say("threats-show")
        };
        let url = self.track.url_with_threats(!is_on);
        self.minor_actions.push(Link::new(label, url));
        if is_on && self.is_open() {
            self.show_threats();
        }
    }

    fn show_threats(&mut self) {
        let page = self.page;
        let rules = self.track.position.rules();
        let turn = self.track.position.turn();
        let threats = Threats::of(&self.track.position);
        for threat in &threats.lines {
            self.mark(&threat.stones, "threat");
        }
        self.mark(&threats.answers, "answer");

        let named = threats.lines.iter().take(MOST_THREATS_NAMED);
        self.story
            .extend(named.map(|it| name_threat(page, it, rules)));
        if threats.lines.is_empty() {
            self.story.push(page.say("threats-none"));
        } else if !threats.answers.is_empty() {
            let sentence = page.say("threat-answers").with("mark", turn);
            let cells = cell_list(&threats.answers);
            self.story.push(sentence.with("cells", cells));
        }
    }
}

fn name_threat(page: &Page, threat: &ThreatLine, rules: Rules) -> Phrase {
    let motif = threat.motif;
    page.say("threat-line")
        .with("mark", threat.owner)
        .with("shape", page.motif(motif, rules))
        .with("stones", cell_list(&threat.stones))
}
