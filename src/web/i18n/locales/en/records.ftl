download = Download:
no-sgf-title = This board is too large for SGF
no-sgf = SGF stops at { $size }×{ $size }. The other formats hold any board.
import = Import
import-title = Import games
field-file = A file: a move list, SGF, PSQ, JSON, PlayOK or RenLib
field-text = Or paste the moves, a record, or a link from PlayOK or Gomocalc
import-assumed = The two numbers and the rule apply only where the record does not state its own. One file may hold up to { $count } games.
import-both = There is both a file and pasted text. Send one at a time.
import-neither = The record is empty. Choose a file or paste the moves.
record-none = This is not a game record: no moves were found in it, from line 1 on. A move list, SGF, PSQ, JSON, RenLib, or a record or link from PlayOK or Gomocalc is needed.
record-not-square = The record's board is { $width }×{ $height }. Only square boards can be played here.
record-not-a-move = { $move } cannot be read as a cell.
record-out-of-turn = Move { $number } should be { $mark }'s: the sides must alternate, X (black) first.
record-pass = Move { $number } is a pass, which this game does not have.
record-uneven-setup = The set-up stones, { $crosses } black and { $noughts } white, cannot have been played in turn from move 1.
record-late-setup = At move { $number } the record adds or removes stones out of turn.
record-broken = The record is damaged or cut short.
record-too-deep = The record's variations are nested more than { $depth } deep.
record-off-board = { $move } is off the { $size }×{ $size } board.
record-taken = { $move } repeats a cell that is already taken.
record-after-win = { $move } comes after the game was won.
record-move = The move { $text }
record-move-counted = Move { $number }, { $text },
record-quoted = “{ $text }”
record-at-line = Line { $line }. { $cause }
record-at-number = Line { $line }, at number { $number }. { $cause }
record-at-numbered-line = Line { $number } as numbered (row { $line } of the text). { $cause }
record-in-game = Nothing was imported, because of game { $game } in the file. { $cause }
record-no-side = { $move } does not say whose it is. Put X or O before every move, or before none.
record-misnumbered = The number { $found } is out of order: { $expected } should come here. Is a move missing, or is the number wrong?
record-miscounted = This number has { $found ->
    [0] no move
    [one] one move
   *[other] { $found } moves
} after it, but should have { $expected }. Is a move missing, or one too many?
record-too-many = The file holds more than { $count } games, so none was imported. Split it into smaller files.
record-renjunet = This is RenjuNet's XML database, and its terms do not allow it to be used on a website.
record-pos = This looks like a .pos file, which cannot be read here. Save the game as SGF or as a RenLib library.
record-rec = This looks like a Gomotur .rec file, which does not say how large the board is. Save the game as PSQ.
record-playok-number = This PlayOK link holds only the number of a game, not its moves. Open it, and paste the game's text here.
record-played-on = Played: { $date }
record-rule-inferred = The record names no rule, and goes on after a line that is too long. So it is read as “exact”: a longer line does not win.
import-count = { $count } games were imported. This is the first of them.
import-see-all = See them all
import-from-file = The file's text is in the box below. Correct it there, or choose the file again.
import-rule = Rule
import-rule-unstated = As the record says
piskvork-sizes = Piskvork opens PSQ only on boards from { $smallest }×{ $smallest } to { $largest }×{ $largest }.
export-parts = Your games do not fit in one file, so they come in parts:
export-part = Part { $number }
ending-foul = X loses by a forbidden move: { $cell } makes { $foul }.
ending-stated-win = The record says that { $mark } won.
ending-stated-draw = The record says that the game was drawn.
record-not-text = This is not a game record in plain text. If it is a game, save it as UTF-8 and try again.
record-unknown-rule = { $cause } If it means one of those, choose that rule in the form.
record-unknown-result = The result { $text } cannot be read. Write 1-0, 0-1 or 1/2-1/2, or leave it out.
record-other-game = { $text } says that this is a record of Go or another game. If it is five in a row after all, choose its rule in the form.
record-move-in-title = { $text } may be a move, or part of a title. If the line is a title, start it with #. If not, leave only the moves in it.
record-swallowed = A closing bracket is missing before { $text }. Add it, or save the file as UTF-8.
error-not-imported = Only an imported game can be read under other rules.
error-unreadable = The game cannot have been played so, and is left as it was. { $cause }
record-rule-assumed = The record names no rule, so { $rule } was assumed.
record-rule-corrected = A player leaves a six unplayed here, as on PlayOK. So the game is now read as “exact”: a longer line does not win.
record-board-assumed = The record names no board, so { $size }×{ $size } with { $length } in a row was assumed.
record-size-assumed = The record names no board, so { $size }×{ $size } was assumed.
record-length-assumed = The record names no win length, so { $length } in a row was assumed.
record-date-unclear = The record’s date could not be read in full. A date such as 2026-03-14 is always clear.
record-overruled = { $stated } Under this rule the board gives another result, and that one counts.
record-read-as = Read it as:
record-change = Change how it is read
record-read-again = Read it again
export-damaged = { $count ->
    [one] One of your games is damaged, so the download leaves it out.
   *[other] { $count } of your games are damaged, so the download leaves them out.
}
