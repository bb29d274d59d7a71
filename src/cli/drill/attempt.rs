//! One try at an exercise.

use tabiya::{
    Game, Move, Position, Score,
    analysis::review::Reviewer,
    pgn::{Nag, Node, NodeId, Ply},
    uci::ClientError,
};

use super::schedule::{Exercise, Grade};

/// A move is as good as the solution if it loses fewer points of winning chances than these.
const TOLERANCE: f64 = 3.0;

/// Enough of a refutation to see its point.
const REFUTATION_PLIES: usize = 5;

/// What a move was worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The move of the line. It has been played, and so has the reply if there is one.
    Right,
    /// Another move that is as good. It has been played, and it solves the exercise.
    AsGood,
    /// A move of the repertoire, but not that of this line. It is no miss, and was not played.
    OtherLine,
    /// A miss, with what the game's comments say about the move. It was not played.
    Wrong(String),
}

/// One try at an exercise. It plays the other side's moves.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub(super) exercise: Exercise,
    /// The nodes of the line, which the game follows for all but an equally good last move.
    line: Vec<NodeId>,
    /// The moves so far.
    pub(super) game: Game,
    has_left_line: bool,
    pub(super) grade: Grade,
}

impl Attempt {
    /// Sets the exercise up at the solver's first move.
    pub(crate) fn new(exercise: Exercise) -> Attempt {
        let (line, game) = (exercise.nodes(), Game::new(*exercise.tree.start()));
        let mut attempt =
            Attempt { exercise, line, game, has_left_line: false, grade: Grade::Solved };
        if attempt.position().turn() != attempt.exercise.side {
            attempt.follow_line();
        }
        attempt
    }

    /// The position on the board.
    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    /// Whether no move is left to find.
    pub(crate) fn is_finished(&self) -> bool {
        self.expected().is_none()
    }

    /// Gives away the next move, which counts as a miss.
    pub(crate) fn reveal(&mut self) -> Option<Move> {
        self.expected().inspect(|_| self.grade = Grade::Missed)
    }

    /// What the game's comments say about the solver's last move and the reply, or at the start.
    pub(crate) fn comment(&self) -> String {
        let plies = self.game.moves().len();
        let from = if self.is_finished() { plies } else { plies.saturating_sub(1) };
        let nodes = self.line.get(from..=plies).filter(|_| !self.has_left_line).unwrap_or_default();
        let notes = nodes.iter().map(|&node| self.exercise.tree[node].annotations().prose());
        notes.filter(|note| !note.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Judges a move. A mate is always good. In a repertoire only its own moves are.
    /// In a puzzle the game's mark decides, and what is left is good if `judge` finds it as good as the line's move or,
    /// without a judge, if the game has it. An illegal move is wrong, and so is any after the end.
    ///
    /// # Errors
    /// The judge's engine has failed. Nothing has changed then.
    pub(crate) fn play(
        &mut self,
        mv: Move,
        judge: Option<&mut Reviewer>,
    ) -> Result<Answer, ClientError> {
        let Some(expected) = self.expected().filter(|_| self.position().is_legal(mv)) else {
            return Ok(Answer::Wrong(String::new()));
        };
        if mv == expected {
            self.follow_line();
            self.follow_line();
            return Ok(Answer::Right);
        }
        let known = self.known(mv);
        let is_mate = self.position().after(mv).is_checkmate();
        let is_good = match (self.is_good_on_its_face(mv), judge) {
            (Some(is_good), _) => is_good,
            (None, Some(judge)) => self.refutation(mv, judge)?.is_none(),
            (None, None) => known.is_some(),
        };
        Ok(if !is_good {
            let comment = known.map(|node| node.annotations().prose()).unwrap_or_default();
            self.grade = Grade::Missed;
            Answer::Wrong(comment)
        } else if is_mate || self.exercise.is_puzzle() {
            self.has_left_line = self.game.play(mv).is_ok();
            Answer::AsGood
        } else {
            Answer::OtherLine
        })
    }

    /// Whether [`Attempt::play`] would ask its judge about a move, which takes time.
    pub(crate) fn needs_judge(&self, mv: Move) -> bool {
        let is_open = !self.is_finished() && self.position().is_legal(mv);
        is_open && self.is_good_on_its_face(mv).is_none()
    }

    /// The moves with which the game punishes the wrong move `mv`, if it marks that and goes on.
    pub(crate) fn written_refutation(&self, mv: Move) -> Option<Vec<Move>> {
        let tree = &self.exercise.tree;
        let first = self
            .known(mv)
            .filter(|it| self.exercise.is_puzzle() || it.annotations().has_bad_mark());
        let line = std::iter::successors(first, |node| Some(&tree[*node.children().first()?]));
        let replies = line.skip(1).map_while(|node| node.ply()?.to_move());
        Some(replies.take(REFUTATION_PLIES).collect::<Vec<_>>()).filter(|moves| !moves.is_empty())
    }

    /// The moves with which `judge` answers the wrong move `mv`, unless it finds that as good.
    ///
    /// # Errors
    /// The judge's engine has failed.
    pub(crate) fn refutation(
        &self,
        mv: Move,
        judge: &mut Reviewer,
    ) -> Result<Option<Vec<Move>>, ClientError> {
        let Some(expected) = self.expected() else { return Ok(None) };
        let lines = judge.lines_after(&self.game, &[mv, expected])?;
        let replies = lines[0].moves.iter().skip(1).take(REFUTATION_PLIES).copied();
        Ok((!is_as_good(lines[0].score, lines[1].score)).then(|| replies.collect()))
    }

    /// Whether a legal move is good, if the board or the game settles that.
    fn is_good_on_its_face(&self, mv: Move) -> Option<bool> {
        if self.expected() == Some(mv) || self.position().after(mv).is_checkmate() {
            return Some(true);
        }
        if !self.exercise.is_puzzle() {
            let is_marked = self.known(mv).is_some_and(|it| it.annotations().has_bad_mark());
            return Some(!is_marked && self.exercise.is_in_repertoire(self.position(), mv));
        }
        let node = self.known(mv)?;
        let is_praised =
            [Nag::GOOD, Nag::BRILLIANT].iter().any(|nag| node.annotations().nags.contains(nag));
        match node.annotations().has_bad_mark() {
            true => Some(false),
            // Books of puzzles list the tries that fail too, often without a mark.
            false => is_praised.then_some(true),
        }
    }

    /// Where the game has this move, in the position on the board.
    fn known(&self, mv: Move) -> Option<&Node> {
        let tree = &self.exercise.tree;
        let mut children = tree[self.line[self.game.moves().len()]].children().iter();
        children.find(|&&child| tree[child].ply() == Some(mv.into())).map(|&child| &tree[child])
    }

    /// The line's next move.
    pub(super) fn expected(&self) -> Option<Move> {
        let next = self.line.get(self.game.moves().len() + 1).filter(|_| !self.has_left_line)?;
        self.exercise.tree[*next].ply().and_then(Ply::to_move)
    }

    fn follow_line(&mut self) {
        // Every line of a tree is legal.
        let _ = self.expected().map(|mv| self.game.play(mv));
    }
}

fn is_as_good(tried: Score, best: Score) -> bool {
    match best {
        // Where there is a mate, no other win is as good.
        Score::Mate(1..) => matches!(tried, Score::Mate(1..)),
        _ => best.winning_chances() - tried.winning_chances() < TOLERANCE,
    }
}
