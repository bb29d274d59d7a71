//! Evaluates a filter on the columns of a segment.

use std::{
    collections::HashMap,
    hint::select_unpredictable,
    ops::ControlFlow::{Break, Continue},
};

use self::Verdict::{Maybe, No, Yes};
use super::{
    directory::Segment,
    error::{IndexError::Damaged, Result},
    flags::Flags,
    line::Line,
    lines,
    store::Store,
    tags::Headers,
};
use crate::{
    Board, Color, Material, Move, Position, Rank, Role,
    analysis::{
        Criterion, Ending, Filter, Target,
        filter::{Test, has_either_way, is_of_positions},
        pattern::Matcher,
    },
    cpu::Cpu,
    openings::Opening,
};

/// Whether a game is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    No,
    /// Only the game's text can tell, or there may be something to report about it.
    Maybe,
    Yes,
}

// These work on the numbers, so that a loop over a segment's games is vectorised.
impl Verdict {
    #[inline(always)]
    fn and(self, other: Verdict) -> Verdict {
        select_unpredictable((self as u8) < other as u8, self, other)
    }

    #[inline(always)]
    fn or(self, other: Verdict) -> Verdict {
        select_unpredictable(self as u8 > other as u8, self, other)
    }

    /// How many of `verdicts` are this one.
    pub(super) fn count_in(self, verdicts: &[Verdict]) -> usize {
        let count = |few: &[Verdict]| few.iter().map(|&it| u8::from(it == self)).sum::<u8>();
        verdicts.chunks(128).map(|few| usize::from(count(few))).sum()
    }
}

impl From<bool> for Verdict {
    #[inline]
    fn from(holds: bool) -> Verdict {
        if holds { Yes } else { No }
    }
}

pub(super) struct Evaluator<'a> {
    store: &'a Store,
    segment: &'a Segment,
    pub(super) flags: Vec<Flags>,
}

/// The test of one criterion on all the games.
struct Pass<'a> {
    criterion: &'a Criterion,
    /// For each game, whether the criterion is still to be tested.
    pending: Vec<bool>,
    /// For each game, the best verdict of the criteria in this clause so far.
    best: &'a mut [Verdict],
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(store: &'a Store, segment: &'a Segment) -> Result<Evaluator<'a>> {
        let flags: Vec<_> = store.read_all(segment.flags)?.into_iter().map(Flags).collect();
        (flags.len() == segment.games).then_some(Evaluator { store, segment, flags }).ok_or(Damaged)
    }

    pub(super) fn is_regular(&self, game: usize) -> bool {
        self.flags[game].is_regular()
    }

    /// A verdict for each game: on those that are `asked` about, whether `filter` accepts them and
    /// all of `hints` hold, and otherwise `No`. If the work `seeks_position`, it must see
    /// the variations too.
    pub(super) fn verdicts(
        &self,
        filter: &Filter,
        hints: &[Criterion],
        seeks_position: bool,
        asked: &[bool],
    ) -> Result<Vec<Verdict>> {
        let games = || asked.iter().zip(&self.flags).map(|(&it, flags)| (it, flags.is_regular()));
        let pending = || games().map(|(is_asked, is_regular)| is_asked & is_regular);
        let mut verdicts: Vec<Verdict> = pending().map(Verdict::from).collect();
        // Variations are not stored. To search them, each game that has any must be read. To say
        // that they are passed over, one is enough.
        let has_use = seeks_position || filter.clauses.iter().any(|it| is_of_positions(it));
        let branched = if has_use { self.games_with_variations()? } else { Vec::new() };
        let (mut to_read, needs_all) = (Vec::new(), filter.has_variations() || filter.is_sampled());
        let mut read_open = |open: &mut dyn Iterator<Item = (usize, bool)>| {
            for (game, is_certain) in open {
                to_read.push(game);
                if is_certain && !needs_all {
                    break;
                }
            }
        };
        for clause in &filter.clauses {
            let before: Vec<_> = branched.iter().map(|&game| (game, verdicts[game])).collect();
            self.require_any(clause, &mut verdicts)?;
            if is_of_positions(clause) {
                let open =
                    before.into_iter().filter(|&(game, was)| was != No && verdicts[game] != Yes);
                read_open(&mut open.map(|(game, was)| (game, was == Yes && verdicts[game] == No)));
            }
        }
        if filter.is_inverted {
            for (verdict, is_pending) in verdicts.iter_mut().zip(pending()) {
                *verdict = [is_pending.into(), Maybe, No][*verdict as usize];
            }
        }
        if seeks_position {
            let chosen = branched.iter().filter(|&&game| verdicts[game] != No);
            read_open(&mut chosen.map(|&game| (game, verdicts[game] == Yes)));
        }
        for criterion in hints {
            let mut narrowed = verdicts.clone();
            self.require_any(std::slice::from_ref(criterion), &mut narrowed)?;
            // A hint must not hide a game about which the filter may have something to report.
            for (verdict, narrowed) in verdicts.iter_mut().zip(narrowed) {
                *verdict = if *verdict == Yes { narrowed } else { *verdict };
            }
        }
        let best = if filter.is_sampled() { Maybe } else { Yes };
        for (verdict, (is_asked, is_regular)) in verdicts.iter_mut().zip(games()) {
            *verdict = if is_asked & !is_regular { Maybe } else { best.and(*verdict) };
        }
        to_read.into_iter().for_each(|game| verdicts[game] = Maybe);
        Ok(verdicts)
    }

    fn games_with_variations(&self) -> Result<Vec<usize>> {
        let column = self.store.read_all(self.segment.variations)?;
        let games = column.as_chunks().0.iter().map(|&it| usize::from(u16::from_le_bytes(it)));
        games.map(|game| (game < self.segment.games).then_some(game).ok_or(Damaged)).collect()
    }

    fn require_any(&self, clause: &[Criterion], verdicts: &mut [Verdict]) -> Result<()> {
        let mut best = vec![No; verdicts.len()];
        for criterion in clause.iter().flat_map(Criterion::alternatives) {
            let pairs = verdicts.iter().zip(&best);
            let pending = pairs.map(|(&all, &best)| (all != No) & (best != Yes)).collect();
            self.evaluate(&mut Pass { criterion: &criterion, pending, best: &mut best })?;
        }
        verdicts.iter_mut().zip(best).for_each(|(verdict, best)| *verdict = best.and(*verdict));
        Ok(())
    }

    fn evaluate(&self, pass: &mut Pass<'_>) -> Result<()> {
        let (criterion, cpu) = (pass.criterion, Cpu::detect());
        if let Some(names) = criterion.tag_names() {
            self.by_tags(pass, &names, true)?;
        }
        match criterion.test() {
            Test::Mentions(_) => {
                let mut names = self.segment.tags.iter().map(|(name, _)| name.as_str());
                names.try_for_each(|name| self.by_tags(pass, &[name], false))
            }
            Test::Speed(speed) => {
                self.by_flags(pass, |flags| (flags.speed() == Some(*speed)).into())
            }
            Test::HasClocks => self.by_flags(pass, |flags| flags.has_clocks().into()),
            Test::Ending(Ending::Checkmate | Ending::Stalemate) => {
                self.by_flags(pass, |flags| if flags.ends_without_moves() { Maybe } else { No })
            }
            Test::Ending(Ending::VariantEnd) => {
                self.by_flags(pass, |flags| if flags.has_line() { No } else { Maybe })
            }
            Test::Plies(span) => {
                self.by_line(pass, None, &mut |line, _| span.contains(line.moves.len() as u32))
            }
            Test::Reaches(target) => {
                let board = target.position().board();
                self.by_line(pass, Some(board), &mut |line, _| reaches(line, target))
            }
            Test::Moves(moves) => {
                let end = moves.iter().fold(Position::default(), |it, &mv| it.after(mv));
                self.by_line(pass, Some(end.board()), &mut |line, _| starts_with(line, moves))
            }
            Test::Material(material) => {
                self.by_line(pass, None, &mut |line, _| has_material(cpu, line, *material))
            }
            Test::Pattern(pattern) => {
                let mut matcher = Matcher::new(pattern);
                self.by_line(pass, None, &mut |line, flags| matches(cpu, &mut matcher, line, flags))
            }
            Test::Eco(_) | Test::Opening(..) => {
                let mut known = HashMap::new();
                self.by_line(pass, None, &mut |line, _| {
                    opening_of(line).is_some_and(|opening| {
                        let verdict = known.entry(std::ptr::from_ref(opening));
                        *verdict.or_insert_with(|| criterion.holds_for_opening(opening))
                    })
                })
            }
            _ => self.by_flags(pass, |_| Maybe),
        }
    }

    fn by_flags(&self, pass: &mut Pass<'_>, verdict: impl Fn(Flags) -> Verdict) -> Result<()> {
        for ((best, &is_pending), &flags) in
            pass.best.iter_mut().zip(&pass.pending).zip(&self.flags)
        {
            *best = best.or(verdict(flags).and(is_pending.into()));
        }
        Ok(())
    }

    fn by_line(
        &self,
        pass: &mut Pass<'_>,
        through: Option<&Board>,
        holds: &mut dyn FnMut(&Line<'_>, Flags) -> bool,
    ) -> Result<()> {
        if !pass.is_pending() {
            return Ok(());
        }
        self.by_flags(pass, |flags| if flags.has_line() { No } else { Maybe })?;
        let Pass { pending, best, .. } = pass;
        lines::for_each(self.store, self.segment, through, pending, &mut |game, line| {
            best[game] = best[game].or(holds(line, self.flags[game]).into());
        })
    }

    /// Settles the games that these tags decide. They only reject one if they `are_all` that count.
    fn by_tags(&self, pass: &mut Pass<'_>, names: &[&str], are_all: bool) -> Result<()> {
        if !pass.is_pending() {
            return Ok(());
        }
        let (mut headers, mut known) =
            (Headers::read(self.store, self.segment, names)?, Vec::new());
        let Pass { criterion, pending, best } = pass;
        for (game, is_pending) in
            pending.iter_mut().enumerate().filter(|(_, is_pending)| **is_pending)
        {
            let flags = self.flags[game];
            let key =
                headers.sole_value(game).map(|it| Flags::RESULTS * it + flags.result_number());
            let mut evaluate = || {
                let header = headers.game(game, flags.result());
                let holds = criterion.holds_by_tags(&header).filter(|&it| it || are_all)?;
                let is_doubtful = !holds && criterion.doubtful_date(&header).is_some();
                Some(if is_doubtful { Maybe } else { holds.into() })
            };
            let verdict = match key {
                Some(key) => {
                    known.resize(known.len().max(key + 1), None);
                    *known[key].get_or_insert_with(evaluate)
                }
                None => evaluate(),
            };
            (*is_pending, best[game]) = (verdict.is_none(), verdict.unwrap_or(No).or(best[game]));
        }
        Ok(())
    }
}

impl Pass<'_> {
    fn is_pending(&self) -> bool {
        self.pending.iter().fold(false, |is_any, is_pending| is_any | is_pending)
    }
}

/// Pawns never come back, so the replay ends once the game has had the target's and lost them, or
/// has moved one that the target has at home.
fn reaches(line: &Line<'_>, target: &Target) -> bool {
    let pawns = |it: &Position| Color::ALL.map(|color| it.board().pieces(color, Role::Pawn));
    let (wanted, mut has_had_them) = (pawns(target.position()), false);
    let at_home = wanted[0] & Rank::Second | wanted[1] & Rank::Seventh;
    let decide = |position: &Position| {
        if pawns(position) != wanted {
            let has_left_home = (at_home & !position.board().by_role(Role::Pawn)).any();
            return (has_had_them | has_left_home).then_some(false);
        }
        has_had_them = true;
        target.matches(position).then_some(true)
    };
    line.positions(decide) == Some(true)
}

fn starts_with(line: &Line<'_>, moves: &[Move]) -> bool {
    line.moves().take(moves.len()).eq(moves.iter().copied())
        && line.start.repeats(&Position::default())
}

fn has_material(cpu: Cpu, line: &Line<'_>, material: Material) -> bool {
    let has_it = has_either_way(material);
    cpu.run(
        #[inline(always)]
        || {
            let end = line.boards(
                #[inline(always)]
                |board, _| if has_it(&board) { Break(()) } else { Continue(()) },
            );
            end.continue_value().is_none_or(|board| has_it(&board))
        },
    )
}

fn matches(cpu: Cpu, matcher: &mut Matcher<'_>, line: &Line<'_>, flags: Flags) -> bool {
    matcher.start(line.start.turn());
    let end = cpu.run(
        #[inline(always)]
        || {
            line.boards(
                #[inline(always)]
                |board, mv| matcher.push_board(board, Some(mv)),
            )
        },
    );
    let mut is_found_at_end = |end| matcher.finish_board(end, flags.ends_without_moves()).is_some();
    end.continue_value().is_none_or(&mut is_found_at_end)
}

fn opening_of(line: &Line<'_>) -> Option<&'static Opening> {
    let mut last = None;
    line.positions(|position| {
        last = Opening::of(position).or(last);
        None::<()>
    });
    last
}
