//! Puzzles from the mistakes that had one clearly best answer.

use super::{
    Fault, Review, Reviewer, Step,
    reviewer::{Searcher, game_up_to},
};
use crate::{
    Color, Game, Move,
    engine::{Control, Line},
    pgn::GameTree,
    uci::ClientError,
};

/// The most moves that the solver must find.
const LONGEST_SOLUTION: usize = 3;
/// With lower winning chances than these, even the best move is no lesson.
const LEAST_CHANCES: f64 = 25.0;
/// The tags that say where a puzzle is from.
const SOURCE_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

impl Reviewer {
    /// A puzzle for each mistake or blunder of `side`, or of both sides, where every move but one
    /// would have been a mistake.
    ///
    /// A puzzle starts before the mistake. Its main line is the solution, for as long as each
    /// move of it is the only good one, and the move played is a variation with its mark.
    ///
    /// ```
    /// use tabiya::{analysis::review::Reviewer, engine::Limits, uci::AnyEngine};
    ///
    /// let mut reviewer = Reviewer::new(AnyEngine::default(), Limits::default().depth(4));
    /// let review = reviewer.review("1. f3 e5 2. g4 d6 *".parse()?)?;
    /// let puzzles = reviewer.puzzles(&review, Some(tabiya::Color::Black))?;
    /// assert!(puzzles[0].to_string().contains("2... Qh4#"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// An outside engine has failed, or cannot be held to certain moves.
    pub fn puzzles(
        &mut self,
        review: &Review,
        side: Option<Color>,
    ) -> Result<Vec<GameTree>, ClientError> {
        let mistakes: Vec<_> = review.faults(Fault::Mistake, side).collect();
        let found = self.share(&mistakes, &Control::new(), |searcher, step| {
            let before = review.tree[step.node].parent().unwrap_or(GameTree::ROOT);
            let solution = solve(searcher, game_up_to(&review.tree, before))?;
            // A second look that prefers another move leaves the answer in doubt.
            let is_confirmed = solution.first() == step.best.first();
            Ok(is_confirmed.then(|| compose(review, step, &solution)).flatten())
        })?;
        Ok(found.into_iter().flatten().collect())
    }
}

/// The only good moves in a row, with the best replies between them.
fn solve(searcher: &mut Searcher<'_>, mut game: Game) -> Result<Vec<Move>, ClientError> {
    let (start, mut solved) = (game.moves().len(), game.moves().len());
    for _ in 0..LONGEST_SOLUTION {
        let Some(line) = only_good_line(searcher, &game)? else { break };
        let plies = game.moves().len();
        let is_legal = line.moves.iter().take(2).all(|&mv| game.play(mv).is_ok());
        solved = plies + 1;
        if !is_legal || line.moves.len() < 2 {
            break;
        }
    }
    Ok(game.moves().get(start..solved).unwrap_or_default().to_vec())
}

fn only_good_line(searcher: &mut Searcher<'_>, game: &Game) -> Result<Option<Line>, ClientError> {
    let moves = game.position().legal_moves();
    if moves.len() < 2 {
        return Ok(None);
    }
    let best = searcher.best_line(game, &[])?;
    let others: Vec<_> =
        moves.iter().copied().filter(|mv| best.moves.first() != Some(mv)).collect();
    let [first, second] =
        [best.score, searcher.best_line(game, &others)?.score].map(crate::Score::winning_chances);
    let is_clear = Fault::of_loss(first - second) >= Some(Fault::Mistake);
    Ok((is_clear && first >= LEAST_CHANCES).then_some(best))
}

fn compose(review: &Review, step: &Step, solution: &[Move]) -> Option<GameTree> {
    let mut puzzle = GameTree::new(step.position);
    for name in SOURCE_TAGS {
        if let Some(value) = review.tree.tags().known(name) {
            puzzle.tags_mut().set(name, value);
        }
    }
    puzzle.tags_mut().set("Annotator", &*review.engine);
    let end =
        solution.iter().try_fold(GameTree::ROOT, |node, &mv| puzzle.add_move(node, mv)).ok()?;
    let played = puzzle.add_move(GameTree::ROOT, step.ply.to_move()?).ok()?;
    puzzle.annotations_mut(played).nags.push(step.fault()?.nag());
    let mut remark = "Played in the game.".to_owned();
    match step.explanation().zip(step.cause()) {
        // This gives the solution away, so it waits for the end.
        Some((why, cause)) if cause.is_missed_chance() => {
            puzzle.annotations_mut(end).comments.push(format!("The game went {step} {why}"));
        }
        Some((why, _)) => remark = format!("{remark} {why}"),
        None => {}
    }
    puzzle.annotations_mut(played).comments.push(remark);
    Some(puzzle)
}
