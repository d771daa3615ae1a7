//! Behaviour, through the real binary.
#![cfg(test)]

mod actions;
mod analysis;
mod analysis_board;
mod architecture;
mod budgets;
mod clocks;
mod cookies;
mod data;
mod data_restore;
mod devices;
mod draws;
mod faults;
mod friends;
mod friends_live;
mod history;
mod hosting;
mod invitations;
mod ladder;
mod language;
mod learning;
mod learning_page;
mod limits;
mod look;
mod names;
mod openings;
mod play;
mod player_deletion;
mod players;
mod ports;
mod puzzles;
mod queue;
mod ratings;
mod records;
mod records_kept;
mod refusals;
mod review;
mod rules;
mod stored_values;
mod summary;
#[path = "../support/mod.rs"]
mod support;
mod thinking;
mod upgrade;
mod upkeep;
mod workshop;
