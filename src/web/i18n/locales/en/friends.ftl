opponent-friend = With a friend
choice-friend = A friend, by link
seat-free = Free seat
seat-friend = Friend
field-own-name = Your name
field-clock = Time for each
field-increment = Added per move
fault-clock = The time for each player must be a whole number of seconds from { $least } to { $most }.
fault-increment = The time added per move must be a whole number of seconds from { $least } to { $most }.
span-seconds = { $count } s
span-minutes = { $count } min
span-days = { $count ->
    [one] a day
   *[other] { $count } days
}
clock-none = No clock
clock-untimed = There is no clock, so take your time.
clock-terms = { $increment ->
    [0] Each player has { $time }.
   *[other] Each player has { $time }, plus { $increment } s a move.
}
first-move-friend = Click the board to get a link for your friend.
turn-invite = Invite a friend
turn-invited = You are invited
turn-friend = Your friend's turn
invites = A friend invites you to play
invites-named = { $name } invites you to play
preview-title = { $who }: { $rules }
invitation-how = Send this link. The first to press Join plays you.
invitation-copy = Copy the link
invitation-copied = Copied
invitation-share = Share
invitation-local = This link works only on this computer. To play on two, the server needs an address that both can reach.
invitation-cancel = Cancel the invitation
join = Join
watching-friends = You are watching: this game has no seat for you. If you are one of its players, open it in the browser that you played in.
waiting-title = Waiting for you
title-offer = Your friend has an offer
takeback-ask = Ask to undo
offer-received = Your friend { $proposal ->
    [draw] offers a draw
    [takeback] asks to take their move back
   *[rematch] wants a rematch
}.
offer-question = { $proposal ->
    [draw] Call it a draw?
    [takeback] Let your friend undo?
   *[rematch] Play again?
}
offer-made = You have { $proposal ->
    [draw] offered a draw
    [takeback] asked to take your move back
   *[rematch] offered a rematch
}. Wait for the answer.
offer-declined = Your friend said no to { $proposal ->
    [draw] a draw
    [takeback] taking the move back
   *[rematch] a rematch
}.
offer-accept = Yes
offer-decline = No
offer-withdraw = Cancel my offer
rematch-open = Go to the rematch
friend-left = Your friend has left this game.
claim-later = If your friend makes no move for { $span }, you can end the game and win.
claim-question = Your friend has not moved for a long time.
claim = End the game and win
ending-time = { $loser } ran out of time, so { $mark } wins.
ending-absence = { $loser } did not come back to move, so { $mark } wins.
delete-own-copy = Your friend keeps their copy, which stays at this link.
delete-resigns = The game is not over, so deleting it resigns it. Your friend wins, and keeps their copy.
error-no-seat = You have no seat in this game, so you can only watch. If you are one of its players, use the browser that you played in.
error-game-full = This game is full: somebody has already taken the seat. You can watch.
error-already-seated = You already have a seat in this game. The other one is for your friend.
error-friends-turn = It is your friend's turn. Wait for their move.
error-no-friend = Nobody is in the other seat to answer you.
error-no-offer = That offer no longer stands.
error-rematch-too-soon = A rematch can be offered once this game is over.
error-not-abandoned = Your friend is not late with a move, so you cannot end the game this way.
error-no-hints = There are no hints in a game with a friend. You can review it afterwards.
error-not-between-friends = That can be done only in a game with a friend by link.
error-crowded = Too many people are following games just now. Try again in a moment.
error-friend-has-joined = Your friend has already joined, so the invitation was not cancelled. The game is on.
ending-time-draw = { $loser } ran out of time, but { $mark } had no way left to make a line, so it is a draw.
error-no-help = You are playing this position against a friend. The computer can help with it once that game is over.
