use super::*;

/// The replies to lines separated by `|`.
fn replies(script: &str) -> Vec<String> {
    let input = format!("INFO max_node 2000|{script}|").replace('|', "\r\n");
    let mut output = Vec::new();
    serve(Level::MASTER, input.as_bytes(), &mut output).unwrap();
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
    let script = "BEGIN|START 2|START x|RECTSTART 9,8|START 9|TURN 9,0|TURN|BOARD|1,1,7|DONE|SWAP2BOARD|INFO folder C:\\x||BEGIN|END|BEGIN";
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
        kinds("START 15|INFO rule 4|TURN 7,7|INFO rule 0|TURN 7,7"),
        ["OK", "ERROR", "move"]
    );
}
