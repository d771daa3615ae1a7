//! Reading forms and query strings into typed values, or into errors that name the field.

mod board_query;
mod extract;
pub mod fields;
mod history_filter;
mod import;
mod menus;
mod settings;

pub use board_query::BoardQuery;
pub use extract::{Form, LongForm, NameForm, NoFields, Query};
pub use history_filter::HistoryFilter;
pub use import::ImportForm;
pub use settings::{FieldErrors, PRESETS, SettingsForm, read_rule, rule_field};
