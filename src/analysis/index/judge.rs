//! What the columns of a segment say about a filter.

use std::{
    collections::HashMap,
    ops::ControlFlow::{Break, Continue},
};

use self::Verdict::{Maybe, No, Yes};
use super::{
    directory::Segment,
    error::{IndexError::Damaged, Result},
    kind::Kind,
    line::Line,
    lines,
    store::Store,
    tags::Headers,
};
use crate::{
    Board, Color, Material, Move, Position, Role,
    analysis::{
        Criterion, Ending, Filter, Target,
        filter::{Test, has_either_way},
        pattern::Matcher,
    },
    cpu::Cpu,
    openings::Opening,
};

/// Whether a game is wanted. So "and" is the least of two verdicts, and "or" the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    No,
    /// Only the game's text can tell, or there may be something to report about it.
    Maybe,
    Yes,
}

impl From<bool> for Verdict {
    #[inline]
    fn from(holds: bool) -> Verdict {
        if holds { Yes } else { No }
    }
}

pub(super) struct Judge<'a> {
    store: &'a Store,
    segment: &'a Segment,
    kinds: Vec<Kind>,
}

/// One criterion before a judge.
struct Case<'a> {
    criterion: &'a Criterion,
    /// For each game, whether it is still to be judged.
    open: Vec<bool>,
    /// Raised to what the criterion gives.
    best: &'a mut [Verdict],
}

impl<'a> Judge<'a> {
    pub(super) fn new(store: &'a Store, segment: &'a Segment) -> Result<Judge<'a>> {
        let kinds: Vec<_> = store.read_all(segment.kinds)?.into_iter().map(Kind).collect();
        (kinds.len() == segment.games).then_some(Judge { store, segment, kinds }).ok_or(Damaged)
    }

    /// A verdict for each game: on those that are `asked` about, whether `filter` accepts them and
    /// all of `also` hold, and otherwise `No`.
    pub(super) fn verdicts(
        &self,
        filter: &Filter,
        also: &[Criterion],
        asked: &[bool],
    ) -> Result<Vec<Verdict>> {
        let games = || asked.iter().zip(&self.kinds).map(|(&it, kind)| (it, kind.is_regular()));
        let open = || games().map(|(is_asked, is_regular)| is_asked & is_regular);
        let mut verdicts: Vec<Verdict> = open().map(Verdict::from).collect();
        for clause in &filter.clauses {
            self.require_any(clause, &mut verdicts)?;
        }
        if filter.is_inverted {
            for (verdict, is_open) in verdicts.iter_mut().zip(open()) {
                *verdict = [is_open.into(), Maybe, No][*verdict as usize];
            }
        }
        for criterion in also {
            let mut narrowed = verdicts.clone();
            self.require_any(std::slice::from_ref(criterion), &mut narrowed)?;
            // The filter comes first, and may have something to report of a doubtful game.
            for (verdict, narrowed) in verdicts.iter_mut().zip(narrowed) {
                *verdict = if *verdict == Yes { narrowed } else { *verdict };
            }
        }
        let best = if filter.is_sampled() { Maybe } else { Yes };
        for (verdict, (is_asked, is_regular)) in verdicts.iter_mut().zip(games()) {
            *verdict = if is_asked & !is_regular { Maybe } else { best.min(*verdict) };
        }
        Ok(verdicts)
    }

    fn require_any(&self, clause: &[Criterion], verdicts: &mut [Verdict]) -> Result<()> {
        let mut best = vec![No; verdicts.len()];
        for criterion in clause.iter().flat_map(Criterion::alternatives) {
            let pairs = verdicts.iter().zip(&best);
            let open = pairs.map(|(&all, &best)| (all != No) & (best != Yes)).collect();
            self.judge(&mut Case { criterion: &criterion, open, best: &mut best })?;
        }
        verdicts.iter_mut().zip(best).for_each(|(verdict, best)| *verdict = best.min(*verdict));
        Ok(())
    }

    fn judge(&self, case: &mut Case<'_>) -> Result<()> {
        let (criterion, cpu) = (case.criterion, Cpu::detect());
        if let Some(names) = criterion.tag_names() {
            self.by_tags(case, &names, true)?;
        }
        match criterion.test() {
            Test::Mentions(_) => {
                let mut names = self.segment.tags.iter().map(|(name, _)| name.as_str());
                names.try_for_each(|name| self.by_tags(case, &[name], false))
            }
            Test::Speed(speed) => self.by_kind(case, |kind| (kind.speed() == Some(*speed)).into()),
            Test::HasClocks => self.by_kind(case, |kind| kind.has_clocks().into()),
            Test::Ending(Ending::Checkmate | Ending::Stalemate) => {
                self.by_kind(case, |kind| if kind.ends_stuck() { Maybe } else { No })
            }
            Test::Plies(span) => {
                self.by_line(case, None, &mut |line, _| span.contains(line.moves.len() as u32))
            }
            Test::Reaches(target) => {
                let board = target.position().board();
                self.by_line(case, Some(board), &mut |line, _| reaches(line, target))
            }
            Test::Moves(moves) => {
                let end = moves.iter().fold(Position::default(), |it, &mv| it.after(mv));
                self.by_line(case, Some(end.board()), &mut |line, _| starts_with(line, moves))
            }
            Test::Material(material) => {
                self.by_line(case, None, &mut |line, _| has_material(cpu, line, *material))
            }
            Test::Pattern(pattern) => {
                let mut matcher = Matcher::new(pattern);
                self.by_line(case, None, &mut |line, kind| matches(cpu, &mut matcher, line, kind))
            }
            Test::Eco(_) | Test::Opening(_) => {
                let mut known = HashMap::new();
                self.by_line(case, None, &mut |line, _| {
                    opening_of(line).is_some_and(|opening| {
                        let verdict = known.entry(std::ptr::from_ref(opening));
                        *verdict.or_insert_with(|| criterion.holds_for_opening(opening))
                    })
                })
            }
            _ => self.by_kind(case, |_| Maybe),
        }
    }

    fn by_kind(&self, case: &mut Case<'_>, verdict: impl Fn(Kind) -> Verdict) -> Result<()> {
        for ((best, &is_open), &kind) in case.best.iter_mut().zip(&case.open).zip(&self.kinds) {
            *best = if is_open { verdict(kind).max(*best) } else { *best };
        }
        Ok(())
    }

    fn by_line(
        &self,
        case: &mut Case<'_>,
        through: Option<&Board>,
        holds: &mut dyn FnMut(&Line<'_>, Kind) -> bool,
    ) -> Result<()> {
        if !case.is_open() {
            return Ok(());
        }
        let Case { open, best, .. } = case;
        lines::for_each(self.store, self.segment, through, open, &mut |game, line| {
            best[game] = best[game].max(holds(line, self.kinds[game]).into());
        })
    }

    /// Closes the games that these tags decide. They only decide against one if they `are_all`.
    fn by_tags(&self, case: &mut Case<'_>, names: &[&str], are_all: bool) -> Result<()> {
        if !case.is_open() {
            return Ok(());
        }
        let (mut headers, mut known) =
            (Headers::read(self.store, self.segment, names)?, Vec::new());
        let Case { criterion, open, best } = case;
        for (game, is_open) in open.iter_mut().enumerate().filter(|(_, is_open)| **is_open) {
            let kind = self.kinds[game];
            let key = headers.sole_value(game).map(|it| Kind::RESULTS * it + kind.result_number());
            let mut judge = || {
                let header = headers.game(game, kind.result());
                let holds = criterion.holds_by_tags(&header).filter(|&it| it || are_all)?;
                let is_doubtful = !holds && criterion.doubtful_date(&header).is_some();
                Some(if is_doubtful { Maybe } else { holds.into() })
            };
            let verdict = match key {
                Some(key) => {
                    known.resize(known.len().max(key + 1), None);
                    *known[key].get_or_insert_with(judge)
                }
                None => judge(),
            };
            (*is_open, best[game]) = (verdict.is_none(), verdict.unwrap_or(No).max(best[game]));
        }
        Ok(())
    }
}

impl Case<'_> {
    fn is_open(&self) -> bool {
        self.open.iter().fold(false, |is_any, is_open| is_any | is_open)
    }
}

/// Pawns never come back, so the replay ends once the game has had the target's and lost them.
fn reaches(line: &Line<'_>, target: &Target) -> bool {
    let pawns = |it: &Position| Color::ALL.map(|color| it.board().pieces(color, Role::Pawn));
    let (wanted, mut has_had_them) = (pawns(target.position()), false);
    let decide = |position: &Position| {
        if pawns(position) != wanted {
            return has_had_them.then_some(false);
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

fn matches(cpu: Cpu, matcher: &mut Matcher<'_>, line: &Line<'_>, kind: Kind) -> bool {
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
    let mut is_found_at_end = |end| matcher.finish_board(end, kind.ends_stuck()).is_some();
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
