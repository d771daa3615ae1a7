//! What the templates are given. A view is made of plain data, and asks the service nothing.

mod board;
mod chart;
mod diagram;
mod face;
mod help;
mod history;
mod ideas;
mod learning;
mod learning_json;
mod play;
mod player;
mod reasons;
mod records;
mod refusal;
mod replay;
mod retry;
mod review;
mod review_json;
mod shown_game;
mod study;
mod words;

pub use help::HelpPage;
pub use history::HistoryPage;
pub use learning::LearningPage;
pub use learning_json::LearningJson;
pub use play::{PlayPage, PlayView};
pub use player::{PlayerJson, PlayerPage};
pub use records::{ImportPage, NoSgfPage};
pub use refusal::{ErrorPage, Notice};
pub use replay::Replay;
pub use retry::RetryPage;
pub use review::{ProgressPage, ReviewPage};
pub use review_json::ReviewJson;
pub use shown_game::ShownGame;
pub use study::StudyNote;
