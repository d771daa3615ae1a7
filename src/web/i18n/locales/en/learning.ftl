learning-title = What your Rival has learned
learning-start = Play { $rules }
learning-busy = I am still going over our games.
learning-reload = Check again
lesson-latest = My latest lesson
lesson-move = See it in the game
lesson-picture = Your game, with { $cells } marked
path-to-come = Still to learn from you
accounts-title = Our games
boards-title = Your results by board
afresh-title = Start afresh
reset = Forget everything…
reset-warning = Your Rival will forget every idea and position, and play like a beginner again. Your games stay in the history, so it can learn from them anew.
reset-confirm = Yes, forget everything
rebuild = Study my games again…
rebuild-warning = Your Rival will learn anew from the games in your history, so whatever came from deleted games is dropped.
rebuild-confirm = Study them again
rebuild-done = Done. I have gone over all of our games again.

training-due = The computer is going over this game…
training-remembered = The computer will remember this game, and play it differently next time.
lesson-used = The computer remembers { same-position }. In that game it played { $then } and lost, so now it chose { $now }.
lesson-source = See that game

rival-rank = Rank { $rank } of { $count }
rival-new = I know no tricks yet. Beat me with one, and I'll learn it.
rival-inherited = I still know what our earlier games taught me.
rival-training = Let me think about that game…
rival-learned = You beat me with { $idea }. I'll watch for that.
rival-beaten-by = You beat me with { $idea }. I know that one, but I didn't stop it.
rival-won-by = I won with { $idea }.
rival-overlooked = I didn't notice that you could win at { $cell }.
rival-left-open = You could have blocked me at { $cell }.
rival-lost = You got me!
rival-drew = Neither of us got through.
rival-thanks = Thanks for the game!
rival-mistake = My { $played } on move { $ply } was a mistake; { $better } was better.
rival-remembers-move = I remember { same-position }. In that game I played { $then } and lost, so now I chose { $now }.
rival-remembers-loss = I remember { same-position }. You once beat me from there.
news-mastered = I have mastered this board: when I go all out, nobody can beat me here. Shall we try a bigger one?
news-unbeaten = You haven't beaten me here for ten games, and with best play this board is a draw. Shall we try a bigger one?
news-first-player-wins = On this board X can always win, whatever O does. Shall we try a fairer one?
news-start = Play { $rules }

# A short line lacks two marks and a long one lacks one: a three and a four, in five in a row.
short-line = { $short ->
    [2] two
    [3] three
    [4] four
    [5] five
   *[other] line of { $short }
}
short-lines = { $short ->
    [2] twos
    [3] threes
    [4] fours
    [5] fives
   *[other] lines of { $short }
}
long-line = { $long ->
    [3] three
    [4] four
    [5] five
   *[other] line of { $long }
}
long-lines = { $long ->
    [3] threes
    [4] fours
    [5] fives
   *[other] lines of { $long }
}
idea-fork = a fork
idea-forced-fork = forcing moves into a fork
idea-open-three = an open { short-line }
idea-broken-three = a broken { short-line }
idea-double-four = two { long-lines } at once
idea-double-three = two open { short-lines } at once
idea-four-three = a { long-line } with an open { short-line }
idea-run-of-fours = a run of { long-lines }
idea-threat-sequence = a chain of threats
idea-long-sequence = a long chain of threats
idea-look-ahead = a long plan
idea-deep-look = a deep plan
idea-far-sight = a master plan
meaning-forced-fork = First a threat that has to be blocked, and then two threats at once.
meaning-open-three = A line of { $short } with room at both ends: one more mark, and it cannot be blocked.
meaning-broken-three = A line of { $short } with a gap in it and room at both ends: fill the gap, and it cannot be blocked.
meaning-double-four = One move makes two places to win, and only one of them can be blocked.
meaning-double-three = One move makes two open lines of { $short }, and one block cannot stop both.
meaning-four-three = One move makes a line of { $long } and an open line of { $short }: while the first is being blocked, the second grows.
meaning-run-of-fours = Every move threatens to win at once, so the other side can only block, until one block is not enough.
meaning-threat-sequence = Big and small threats, one after another, that leave no time to fight back.
meaning-long-sequence = Threat after threat, for { $moves } moves or more, all the way to the win.
meaning-plan = A win that can no longer be stopped, { $moves } or more moves before the end.
same-position = { $turned ->
    [yes] this position, turned or mirrored
   *[no] this position
}
