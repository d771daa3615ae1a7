//! The loop over a node's moves.

use super::{
    ABORTED, Node, Search,
    parameters::{
        CUT_NODE_REDUCTION, DEFENCE_EXTENSION, FORCING_RELIEF, HISTORY_BONUS_A_PLY,
        HISTORY_MALUS_A_PLY, LEAST_REDUCTION, PLY, REDUCTION_A_SHORTFALL, REDUCTION_DEPTH,
        late_move_count, late_move_reduction, shortfall_margin,
    },
    picker::Pick,
};
use crate::engine::{
    point::Point,
    position::FORK_LENGTH,
    score::{DRAW, INFINITE, Score, is_loss, loss_in},
    shape::Threat,
};

impl Search<'_> {
    /// The best score, and its move if that raised alpha.
    pub(super) fn search_moves(
        &mut self,
        mut node: Node,
        table_move: Option<Point>,
        improving: bool,
    ) -> (Score, Option<Point>) {
        let ply = self.ply();
        let own = self.position.turn();
        let faces_fork = self.position.faces_fork();
        let plies = node.depth.max(0) / PLY;
        let most_moves = late_move_count(plies, improving);
        let most_shortfall = shortfall_margin(plies);

        let mut best_score = -INFINITE;
        let mut best = None;
        let mut move_count = 0;
        self.pickers[ply].start(table_move);
        while let Some(Pick { point, shortfall }) =
            self.pickers[ply].next(self.position, &self.history)
        {
            // Step 10. Late move pruning. It starts only once some move does not lose, so a loss is
            // never a guess.
            if !is_loss(best_score) && (move_count >= most_moves || shortfall > most_shortfall) {
                break;
            }
            move_count += 1;

            // Step 11. Extend a true defence. A four only puts the threat off.
            let threat = self.position.threat(point, own);
            let is_defence = faces_fork && threat < Threat::Four;
            let extension = if is_defence { DEFENCE_EXTENSION } else { 0 };
            let depth = node.depth - PLY + extension;

            // Step 12. Late move reduction.
            let is_forcing = is_defence || !faces_fork && threat >= Threat::Three;
            let reduction = reduction(node, move_count, shortfall, is_forcing);

            // Step 13. Principal variation search.
            let score = self.search_move(point, Node { depth, ..node }, move_count == 1, reduction);
            if self.budget.is_exhausted() {
                return (ABORTED, None);
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                best = Some(point);
                node.alpha = score;
            }

            // Step 14. Update the history of quiet moves, and stop at a cutoff.
            let is_cutoff = score >= node.beta;
            if threat < Threat::Four && !faces_fork {
                let bonus_a_ply = if is_cutoff {
                    HISTORY_BONUS_A_PLY
                } else {
                    -HISTORY_MALUS_A_PLY
                };
                self.history.update(own, point, bonus_a_ply * plies);
            }
            if is_cutoff {
                break;
            }
        }

        // Step 15. With no move, either a fork cannot be stopped or no point is live.
        if move_count > 0 {
            (best_score, best)
        } else if self.pickers[ply].is_defending() {
            (loss_in(ply + 1 + usize::from(FORK_LENGTH)), None)
        } else {
            (DRAW, None)
        }
    }

    /// Searches a move to `node.depth`. A later move gets a reduced, null-window search first, and a
    /// full one only if it beats alpha.
    pub(super) fn search_move(
        &mut self,
        point: Point,
        node: Node,
        is_first: bool,
        reduction: i32,
    ) -> Score {
        let Node {
            alpha,
            beta,
            depth,
            is_cut_node,
        } = node;
        self.position.play(point);
        let mut score = alpha + 1;
        if reduction >= LEAST_REDUCTION {
            score = self.search_child(alpha, alpha + 1, (depth - reduction).max(0), true);
        }
        if score > alpha && !(is_first && node.is_pv()) {
            score = self.search_child(alpha, alpha + 1, depth, !is_cut_node);
        }
        if score > alpha && node.is_pv() {
            score = self.search_child(alpha, beta, depth, false);
        }
        self.position.undo();
        score
    }
}

#[inline(always)]
fn reduction(node: Node, move_count: i32, shortfall: i32, is_forcing: bool) -> i32 {
    if move_count == 1 || node.depth < REDUCTION_DEPTH {
        return 0;
    }
    let mut reduction = late_move_reduction(node.depth, move_count);
    reduction += REDUCTION_A_SHORTFALL.of(shortfall);
    if node.is_cut_node {
        reduction += CUT_NODE_REDUCTION;
    }
    if is_forcing {
        reduction -= FORCING_RELIEF;
    }
    reduction
}
