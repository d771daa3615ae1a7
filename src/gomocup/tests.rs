use super::*;
use crate::game::Rules;

/// The replies to lines separated by `|`.
fn replies(script: &str) -> Vec<String> {
    let input = format!("INFO max_node 2000|{script}|").replace('|', "\r\n");
    replies_to(io::Cursor::new(input))
}

fn replies_to(input: impl Read + Send + 'static) -> Vec<String> {
    let mut output = Vec::new();
    serve(Level::MASTER, EngineOptions::default(), input, &mut output).unwrap();
    String::from_utf8(output)
        .unwrap()
        .split_terminator("\r\n")
        .map(String::from)
        .collect()
}

fn kinds(script: &str) -> Vec<String> {
    let kind = |reply: String| {
        if reply.starts_with(char::is_numeric) {
            "move".into()
        } else {
            reply.split(' ').next().unwrap().to_owned()
        }
    };
    replies(script).into_iter().map(kind).collect()
}

#[test]
fn a_board_in_any_order_is_played_from_the_top_left() {
    let board = "BOARD|9,9,2|9,8,2|9,7,2|9,6,2|3,0,1|0,0,1|2,0,1|1,0,1|DONE";
    assert_eq!(
        replies(&format!("START 15|{board}|{board}")),
        ["OK", "4,0", "4,0"]
    );
}

#[test]
fn the_win_length_can_be_set_and_defaults_to_a_small_boards_size() {
    assert_eq!(
        replies("START 9|INFO win_length 3|BOARD|0,8,1|1,8,1|5,5,2|DONE"),
        ["OK", "2,8"]
    );
    assert_eq!(
        replies("START 3|BOARD|0,0,2|0,1,2|1,1,1|DONE"),
        ["OK", "0,2"]
    );
}

#[test]
fn takeback_and_restart_free_cells() {
    assert_eq!(
        kinds("START 20|TURN 0,0|TURN 0,0|TAKEBACK 0,0|TAKEBACK 0,0|turn 0,0|RESTART|TURN 0,0"),
        ["OK", "move", "ERROR", "OK", "ERROR", "move", "OK", "move"]
    );
}

#[test]
fn faults_are_answered_and_only_end_stops_it() {
    let script = "BEGIN|START 2|START x|RECTSTART 9,8|START 9|TURN 9,0|TURN|BOARD|1,1,7|DONE|DANCE|INFO folder C:\\x||BEGIN|END|BEGIN";
    assert_eq!(
        kinds(script),
        [
            "ERROR", "ERROR", "ERROR", "ERROR", "OK", "ERROR", "ERROR", "ERROR", "UNKNOWN", "move"
        ]
    );
}

#[test]
fn a_rule_that_it_does_not_play_is_an_error_until_withdrawn() {
    assert_eq!(
        kinds("START 15|INFO rule 2|TURN 7,7|INFO rule 0|TURN 7,7"),
        ["OK", "ERROR", "move"]
    );
}

#[test]
fn it_takes_a_byte_order_mark_two_sides_and_lines_that_end_in_cr() {
    let script = "\u{feff}START 15 15\rRECTSTART 9, 9\rSTART 9 8\r";
    let replies = replies_to(script.as_bytes());
    assert_eq!(replies, ["OK", "OK", "ERROR only square boards are played"]);
}

#[test]
fn an_endless_line_is_refused_once_and_the_next_is_heard() {
    let flood = io::repeat(b'x').take(1 << 20);
    let replies = replies_to(flood.chain(&b"\nSTART 9\n"[..]));
    assert_eq!(replies, ["ERROR a line may have at most 65536 bytes", "OK"]);
}

#[test]
fn each_rule_number_decides_which_line_wins() {
    // Row 0 can become six, row 2 an enclosed five, and the opponent threatens five in row 9.
    let six = "0,0,1|1,0,1|2,0,1|4,0,1|5,0,1|14,14,2";
    let enclosed = "1,2,1|2,2,1|3,2,1|4,2,1|0,2,2|6,2,2|14,0,1|12,0,1";
    let threat = "0,9,2|1,9,2|2,9,2|3,9,2";
    for (rule, for_six, for_enclosed) in [
        (0, "3,0", "5,2"),
        (1, "4,9", "5,2"),
        (4, "4,9", "5,2"),
        (8, "3,0", "4,9"),
        (9, "4,9", "4,9"),
    ] {
        let boards = format!("BOARD|{six}|{threat}|DONE|BOARD|{enclosed}|{threat}|DONE");
        let replies = replies(&format!("START 15|INFO rule {rule}|{boards}"));
        assert_eq!(replies, ["OK", for_six, for_enclosed], "rule {rule}");
    }
}

#[test]
fn under_yixin_board_rule_2_is_renju_and_fouls_are_listed() {
    let stones = "5,7,1|0,0,2|6,7,1|0,4,2|7,5,1|0,8,2|7,6,1|0,12,2";
    let script = format!("yxshowinfo|INFO rule 2|start 15 15|yxboard|{stones}|done|yxshowforbid");
    assert_eq!(replies(&script), ["OK", "FORBID 0707."]);
}

#[test]
fn max_depth_and_yxstop_each_end_a_search_that_has_all_the_time_in_the_world() {
    let start = "START 15|INFO max_node 0|INFO timeout_turn 100000000";
    for ending in ["INFO max_depth 2|TURN 7,7", "TURN 7,7|YXSTOP"] {
        assert_eq!(kinds(&format!("{start}|{ending}")), ["OK", "move"]);
    }
}

#[test]
fn end_while_it_thinks_stops_it_without_a_word() {
    let (input, mut manager) = io::pipe().unwrap();
    let (output, brain_output) = io::pipe().unwrap();
    let brain =
        thread::spawn(move || serve(Level::MASTER, EngineOptions::default(), input, brain_output));
    let mut replies = lines(BufReader::new(output));
    write!(manager, "INFO timeout_turn 100000000\rSTART 15\rTURN 7,7\r").unwrap();
    assert_eq!(replies.next().unwrap().unwrap(), "OK");
    thread::sleep(30 * PAUSE_BEFORE_URGENT_END);
    write!(manager, "END\r").unwrap();
    brain.join().unwrap().unwrap();
    assert!(replies.next().is_none());
}

#[test]
fn in_swap2_it_opens_with_three_stones_and_takes_the_better_side() {
    let answer = |stones: &str| replies(&format!("START 15|SWAP2BOARD|{stones}|DONE")).remove(1);
    assert_eq!(answer("").split(' ').count(), 3);
    assert_eq!(answer("7,7|0,0|8,8"), "SWAP");
    assert_eq!(answer("7,7,2|0,0,1|8,8,2|14,0,1|7,8,2"), "SWAP");
    let reply = answer("0,0|7,7|14,14");
    assert!(Rules::GOMOKU.read_screen_text(&reply).is_some(), "{reply}");
    assert!(answer("7,7").starts_with("ERROR swap2 has 0, 3 or 5"));
}
