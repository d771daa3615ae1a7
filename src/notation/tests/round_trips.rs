//! Whatever is written is read back the same.

use jiff::Timestamp;
use proptest::{collection::vec, option, sample::select};

use super::*;
use crate::{
    game::{Outcome, Rule},
    model::{Name, Names, Origin, RecordDate, SeatedGame, Settlement},
    testing::any_rule_and_shuffled_cells,
};

const SETTLEMENTS: [Settlement; 7] = [
    Settlement::OutOfTime(Mark::X),
    Settlement::Resigned(Mark::X),
    Settlement::Resigned(Mark::O),
    Settlement::DrawAgreed,
    Settlement::Stated(Some(Mark::X)),
    Settlement::Stated(Some(Mark::O)),
    Settlement::Stated(None),
];

/// The syntax of every format, to make names of.
const SCRAPS: &str =
    "Ann|Аня|五|😀| |\"|\\|]|[|(;|)|{\"a\":|#|,|1|h8|9x9|k=3|CA[gbk]|inarow|<move>|homo-|?|'|Ｘ";

fn name() -> impl Strategy<Value = Option<Name>> {
    let scraps = vec(select(SCRAPS.split('|').collect::<Vec<_>>()), 0..6);
    scraps.prop_map(|scraps| Name::fit(&scraps.concat()))
}

fn record() -> impl Strategy<Value = Record> {
    let boards = prop_oneof![
        any_rule_and_shuffled_cells(3..=9, 3..=9),
        any_rule_and_shuffled_cells(6..=9, 5..=5),
        any_rule_and_shuffled_cells(10..=60, 3..=60),
    ];
    let dates =
        select(&["", "1996", "2026-03", "2026-03-14"]).prop_map(|it| RecordDate::read(it).0);
    let settlements = option::of(select(&SETTLEMENTS));
    let parts = (boards, 0..90_usize, settlements, name(), name(), dates);
    parts.prop_map(|((rules, mut cells), length, settlement, x, o, date)| {
        cells.truncate(length);
        let game = Game::from_moves(rules, &cells)
            .or_else(|illegal| Game::from_moves(rules, &cells[..illegal.number - 1]))
            .unwrap();
        Record {
            settlement: settlement.filter(|_| game.outcome() == Outcome::Playing),
            game,
            names: Names { x, o },
            origin: Origin {
                date,
                ..Origin::default()
            },
            history: None,
        }
    })
}

fn seated(record: &Record) -> SeatedGame {
    record
        .clone()
        .into_game(&"ann".into(), Timestamp::UNIX_EPOCH)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_format_brings_each_game_back_unchanged(records in vec(record(), 1..4)) {
        let games: Vec<SeatedGame> = records.iter().map(seated).collect();
        let collection = serde_json::to_string(&collection(&games, &"ann".into())).unwrap();
        let restored = read_all(&collection).unwrap().into_iter().zip(&games);
        for (record, game) in restored {
            prop_assert_eq!(&SeatedGame { id: game.id.clone(), ..seated(&record) }, game, "{}", collection);
        }
        for format in [Format::Text, Format::Psq, Format::Sgf] {
            let files = records.iter().map(|record| write(format, record));
            let is_held = |record: &Record| format != Format::Sgf || record.game.rules().size() <= 52;
            let file: Option<String> = files.collect();
            prop_assert_eq!(file.is_some(), records.iter().all(is_held));
            if let Some(file) = file {
                let mut copies = read_all(&file).unwrap();
                // SGF also states a result that the board gives.
                copies.iter_mut().for_each(|copy| copy.origin.overruled = None);
                prop_assert_eq!(&copies, &records, "{}", file);
            }
        }
    }
}

#[test]
fn a_part_of_the_longest_games_or_of_the_shortest_fits_in_a_file() {
    let rules = Rules::new(100, 99).unwrap().under(Rule::ExactCaro).unwrap();
    let cells: Vec<_> = rules.cells().take(9000).collect();
    let name = Name::fit(&"😀".repeat(Name::LONGEST));
    for (moves, count) in [(&cells[..], 30), (&[], 2500)] {
        let game = seated(&Record {
            game: Game::from_moves(rules, moves).unwrap(),
            settlement: Some(Settlement::Resigned(Mark::X)),
            names: Names {
                x: name.clone(),
                o: name.clone(),
            },
            origin: Origin::default(),
            history: None,
        });
        let parts = parts(vec![moves.len(); count]);
        assert_eq!(
            parts.iter().cloned().flatten().collect::<Vec<_>>(),
            Vec::from_iter(0..count)
        );
        let file =
            serde_json::to_string(&collection(&vec![game; parts[0].len()], &"ann".into())).unwrap();
        assert!(file.len() <= LARGEST_FILE);
        assert_eq!(read_all(&file).unwrap().len(), parts[0].len());
    }
}
