//! What was played from one position.

use arrayvec::ArrayString;
use smallvec::SmallVec;

use super::{
    Record, Selection,
    record::{Mean, Scoresheet},
    trie::Trie,
};
use crate::{
    Color, Position, ZobristHash,
    analysis::Target,
    cpu,
    openings::Opening,
    pgn::{Error, GameResult, GameTree, Ply, RawGame, replay::memo::Interest},
};

/// Finds what games played from one position, for a [`MoveTree`]. Threads can share it.
///
/// ```
/// use tabiya::{analysis::{Explorer, MoveTree, Selection, Target}, pgn::Reader};
///
/// let text = "1. e4 c5 2. Nf3 d6 1-0\n\n1. Nf3 c5 2. e4 d6 3. d4 0-1\n\n1. d4 *";
/// let explorer = Explorer::new(Target::from_moves("1.e4 c5 2.Nf3")?).depth(2);
/// let (mut games, mut tree) = (Reader::new(text.as_bytes()), MoveTree::default());
/// while let Some(game) = games.next_game()? {
///     tree.extend(explorer.continuation(&game, None)?);
/// }
/// let branches = tree.branches(Selection::default());
/// let rows: Vec<_> = branches.iter().map(|it| (it.depth, it.san, it.record.games())).collect();
/// assert_eq!(rows, [(1, "d6", 2), (2, "d4", 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explorer {
    pub(super) root: Target,
    pub(super) depth: usize,
    pub(super) has_variations: bool,
}

/// What one game played from the position of an [`Explorer`].
#[derive(Clone, Debug)]
pub struct Continuation {
    sheet: Scoresheet,
    side: Color,
    /// Each move is followed by what came after it, and the main line is first.
    plies: Vec<HalfMove>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct HalfMove {
    before: Position,
    /// There is none where the game ends in the explored position.
    ply: Option<Ply>,
    move_number: u32,
    /// From 0.
    depth: usize,
    is_main_line: bool,
}

#[derive(Clone, Copy, Debug)]
struct GameMove {
    ply: Option<Ply>,
    san: ArrayString<16>,
    mover: Color,
    move_number: u32,
    opening: Option<&'static Opening>,
    /// The position from which the move was last looked up among the openings.
    origin: ZobristHash,
}

impl HalfMove {
    /// This is slow, and so is left until the move turns out to be new.
    fn described(&self) -> GameMove {
        let HalfMove { ref before, ply, move_number, .. } = *self;
        GameMove {
            ply,
            san: ply.map(|ply| ply.word(before).to_str()).unwrap_or_default(),
            mover: before.turn(),
            move_number,
            opening: ply.and_then(Ply::to_move).and_then(|mv| Opening::of(&before.after(mv))),
            origin: before.zobrist(),
        }
    }
}

impl Explorer {
    /// Explores the next move in a position, however games came to it.
    pub fn new(root: impl Into<Target>) -> Explorer {
        Explorer { root: root.into(), depth: 1, has_variations: false }
    }

    /// Follows the games for so many plies, and at least one.
    #[must_use]
    pub fn depth(self, plies: usize) -> Explorer {
        Explorer { depth: plies.max(1), ..self }
    }

    /// Whether variations count too. A game counts once for each move, and without its result for
    /// one that is only in a variation.
    #[must_use]
    pub fn variations(self, has_variations: bool) -> Explorer {
        Explorer { has_variations, ..self }
    }

    /// What the game played when it first reached the position, to be scored from `side` or else
    /// White's.
    ///
    /// # Errors
    /// The game is invalid.
    pub fn continuation(
        &self,
        game: &RawGame<'_>,
        side: Option<Color>,
    ) -> Result<Option<Continuation>, Error> {
        let has_tree = self.has_variations && game.has_variations();
        let plies = if has_tree { self.all_lines(&game.tree()?) } else { self.main_line(game)? };
        let side = side.unwrap_or(Color::White);
        Ok((!plies.is_empty()).then(|| Continuation { sheet: Scoresheet::of(game), side, plies }))
    }

    fn main_line(&self, game: &RawGame<'_>) -> Result<Vec<HalfMove>, Error> {
        let (mut plies, men) = (Vec::new(), self.root.position().board().occupied().count());
        let end = game.skim(&mut |position, ply| {
            self.follow(&mut plies, position, Some(ply));
            match plies.len() {
                0 => Interest::in_men(men, position),
                taken => Interest::all_if(taken < self.depth),
            }
        })?;
        self.follow(&mut plies, &end, None);
        Ok(plies)
    }

    /// Takes each position of a main line in turn, with its ply unless it is the last.
    #[inline]
    pub(super) fn follow(&self, plies: &mut Vec<HalfMove>, position: &Position, ply: Option<Ply>) {
        let is_wanted = match plies.len() {
            0 => self.root.matches(position),
            taken => taken < self.depth && ply.is_some(),
        };
        if is_wanted {
            plies.reserve(self.depth.min(32).saturating_sub(plies.len()));
            plies.push(self.half_move(position, ply, plies.last(), true));
        }
    }

    fn all_lines(&self, tree: &GameTree) -> Vec<HalfMove> {
        let (mut plies, mut waiting) = (Vec::new(), vec![(GameTree::ROOT, true, None)]);
        // With each node goes its own move, if that is below the root.
        while let Some((id, is_main_line, mv)) = waiting.pop() {
            let (position, children) = (tree[id].position(), tree[id].children());
            let is_root = mv.is_none() && self.root.matches(position);
            plies.extend(mv);
            if is_root && children.is_empty() {
                plies.push(self.half_move(position, None, None, is_main_line));
            } else if mv.is_none_or(|it: HalfMove| it.depth + 1 < self.depth) {
                waiting.extend(children.iter().enumerate().rev().map(|(rank, &child)| {
                    let is_main_line = is_main_line && rank == 0;
                    let next =
                        || self.half_move(position, tree[child].ply(), mv.as_ref(), is_main_line);
                    (child, is_main_line, (is_root || mv.is_some()).then(next))
                }));
            }
        }
        plies
    }

    #[inline]
    fn half_move(
        &self,
        before: &Position,
        ply: Option<Ply>,
        previous: Option<&HalfMove>,
        is_main_line: bool,
    ) -> HalfMove {
        // Games reach the root at different moves, so the count starts from its own.
        let move_number = previous.map_or(self.root.position().fullmove_number(), |mv| {
            mv.move_number.saturating_add(u32::from(mv.before.turn() == Color::Black))
        });
        let depth = previous.map_or(0, |it| it.depth + 1);
        HalfMove { before: *before, ply, move_number, depth, is_main_line }
    }
}

/// The [`Continuation`]s of many games, with a [`Record`] for each move. See [`Explorer`].
///
/// Below the root, lines that transpose stay apart.
#[derive(Clone, Debug, Default)]
pub struct MoveTree {
    moves: Trie<Played>,
    total: Record,
}

#[derive(Clone, Debug)]
struct Played {
    mv: GameMove,
    record: Record,
    movers: Mean,
    /// The last game that counted for it, from 1.
    last_game: u64,
}

impl From<GameMove> for Played {
    fn from(mv: GameMove) -> Played {
        Played { mv, record: Record::default(), movers: Mean::default(), last_game: 0 }
    }
}

/// One move of a [`MoveTree`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Branch<'a> {
    /// 1 for a move in the explored position, 2 for a reply to it, and so on.
    pub depth: usize,
    /// The move, or `None` for the games that end in the explored position.
    pub ply: Option<Ply>,
    /// The move as PGN has it, or nothing.
    pub san: &'a str,
    /// Who made it.
    pub mover: Color,
    /// Its number, counted on from that of the explored position.
    pub move_number: u32,
    /// The opening that it leads to, if that position has a name.
    pub opening: Option<&'static Opening>,
    /// The games that played it.
    pub record: &'a Record,
    /// The average rating of the players who made it.
    pub rating: Option<f64>,
}

impl MoveTree {
    /// Counts a game.
    pub fn add(&mut self, Continuation { sheet, side, plies }: Continuation) {
        self.add_plies(&sheet, side, &plies);
    }

    pub(super) fn add_plies(&mut self, sheet: &Scoresheet, side: Color, plies: &[HalfMove]) {
        let unplayed =
            Scoresheet { result: GameResult::Unknown, ratings: Default::default(), ..*sheet };
        let sheet_of = |is_main_line| if is_main_line { sheet } else { &unplayed };
        self.total.count(sheet_of(plies.iter().any(|mv| mv.is_main_line)), side);
        let game = self.total.games();
        let [mut path, mut nodes]: [SmallVec<[u32; 32]>; 2] = Default::default();
        for mv in plies {
            path.truncate(mv.depth);
            let (mover, new) = (mv.before.turn(), || Played::from(mv.described()));
            let node = self.moves.child(path.last().copied(), (mover, mv.ply), new);
            // Most nodes are in no cache, and can be fetched while the next are looked for.
            cpu::prefetch(&self.moves[node].mv.origin);
            cpu::prefetch(&self.moves[node].record);
            cpu::prefetch(&self.moves[node].last_game);
            path.push(node);
            nodes.push(node);
        }
        for (mv, &node) in plies.iter().zip(&nodes) {
            let (played, sheet) = (&mut self.moves[node], sheet_of(mv.is_main_line));
            // Games may differ in their rights to castle, and so in whether the position has a name.
            if (played.mv.origin != mv.before.zobrist()) & played.mv.opening.is_none() {
                played.mv = mv.described();
            }
            if std::mem::replace(&mut played.last_game, game) != game {
                played.record.count(sheet, side);
                played.movers.add(sheet.ratings[mv.before.turn()]);
            }
        }
    }

    /// Adds the games of another tree from the same position.
    pub(super) fn merge(&mut self, other: MoveTree) {
        self.total.merge(&other.total);
        let mut waiting = vec![(None, None)];
        while let Some((ours, theirs)) = waiting.pop() {
            for child in other.moves.children(theirs) {
                let Played { mv, record, movers, .. } = &other.moves[child];
                let node = self.moves.child(ours, (mv.mover, mv.ply), || Played::from(*mv));
                let played = &mut self.moves[node];
                played.mv.opening = played.mv.opening.or(mv.opening);
                played.record.merge(record);
                played.movers.merge(*movers);
                waiting.push((Some(node), Some(child)));
            }
        }
    }

    /// Every game that reached the position.
    #[must_use]
    pub const fn total(&self) -> &Record {
        &self.total
    }

    /// How many moves the tree holds, at every depth. Each takes about 150 bytes.
    #[must_use]
    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// How many different moves were played in the position, before any selection.
    #[must_use]
    pub fn first_move_count(&self) -> usize {
        self.moves.children(None).count()
    }

    /// The selected moves, each followed by what came after it.
    #[must_use]
    pub fn branches(&self, selection: Selection) -> Vec<Branch<'_>> {
        let selected = |parent, depth| {
            let mut nodes: Vec<_> = self.moves.children(parent).collect();
            selection.apply(&mut nodes, |&it| (&self.moves[it].mv.san, &self.moves[it].record));
            nodes.into_iter().rev().map(move |node| (node, depth))
        };
        let (mut waiting, mut branches): (Vec<_>, _) = (selected(None, 1).collect(), Vec::new());
        while let Some((node, depth)) = waiting.pop() {
            let Played { mv, record, movers, .. } = &self.moves[node];
            let GameMove { ply, ref san, mover, move_number, opening, .. } = *mv;
            let rating = movers.value();
            branches.push(Branch { depth, ply, san, mover, move_number, opening, record, rating });
            waiting.extend(selected(Some(node), depth + 1));
        }
        branches
    }
}

impl Extend<Continuation> for MoveTree {
    fn extend<I: IntoIterator<Item = Continuation>>(&mut self, continuations: I) {
        continuations.into_iter().for_each(|continuation| self.add(continuation));
    }
}
