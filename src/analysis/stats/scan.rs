//! Adds up the games of a scan, and takes what it can from the columns of their indexes.

use std::{io, ops::ControlFlow};

use super::{
    Explorer, Grouping, Label, MoveTree, Record, Stats, explorer::HalfMove, record::Scoresheet,
};
use crate::{
    ByColor, Color, Position,
    analysis::{
        Criterion, Date, IndexError, Rating, Scan, ScanSummary,
        index::{Matches, Shared, Shortcut, Tally},
    },
    pgn::Tags,
    toolkit::Event,
};

/// A deeper tree grows with every game, and its caller must be able to stop that.
const DEEPEST_FROM_INDEX: usize = 10;

/// The [`Scoresheet`] of each of the [`Matches`].
struct Scoresheets {
    ratings: ByColor<Shared<Option<Rating>>>,
    dates: Shared<Option<Date>>,
}

impl Scoresheets {
    fn of(matches: &mut Matches<'_>) -> Result<Scoresheets, IndexError> {
        matches.keep_played()?;
        let ratings =
            |side: Color| matches.by_tags(&[Rating::TAGS[side.index()]], |it| Rating::of(it, side));
        Ok(Scoresheets {
            ratings: ByColor::new(ratings(Color::White)?, ratings(Color::Black)?),
            dates: matches.by_tags(&Date::TAGS, Date::of)?,
        })
    }

    fn get(&self, matches: &Matches<'_>, game: usize) -> Scoresheet {
        Scoresheet {
            result: matches.result(game),
            ratings: ByColor::from_fn(|side| *self.ratings[side].of(game)),
            date: *self.dates.of(game),
            was_played: true,
        }
    }
}

impl Scan {
    /// With a player's name, games are scored from that side, and few are left to read anyway.
    fn has_no_viewpoint(&self) -> bool {
        self.query.filter().names().next().is_none()
    }
}

impl Grouping {
    /// The statistics of the games that `scan` chooses, from the [side](crate::analysis::Query::side_in)
    /// and under the [rules](crate::analysis::Query::sole_variant) that its query names.
    ///
    /// `report` gets the diagnostics and the progress. A game that an index answers for has no event.
    ///
    /// # Errors
    /// As for [`Scan::run`].
    pub fn scan(
        self,
        scan: &Scan,
        mut report: impl FnMut(Event<'_, ()>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<(Stats, ScanSummary)> {
        let (query, mut stats) = (&scan.query, Stats::default());
        let rules = query.sole_variant().unwrap_or_default();
        let tally = Tally::new(Stats::merge, |matches| self.count(matches));
        let has_shortcut = scan.has_no_viewpoint() && self.tag_names(Color::White).is_some();
        let summary = scan.clone().validate(false).run_with_shortcut(
            has_shortcut.then_some(&tally as &dyn Shortcut),
            || (),
            |(), game, _| self.entry_under(rules, game, query.side_in(game)).map(Some),
            |(), event| {
                let number =
                    if let Event::Game(_, origin) = &event { origin.overall_number } else { 0 };
                report(event.map(|entry| stats.add_numbered(entry, number)))
            },
        )?;
        stats.merge(tally.into_sum());
        Ok((stats, summary))
    }

    /// The tags that name the row of `scorer`, if tags alone do.
    fn tag_names(self, scorer: Color) -> Option<Vec<&'static str>> {
        Some(match self {
            Grouping::Player => vec![Tags::PLAYERS[scorer]],
            Grouping::Month | Grouping::Year => Date::TAGS.into(),
            Grouping::Color => Vec::new(),
            Grouping::Event => vec!["Event"],
            Grouping::OpponentRating => vec![Rating::TAGS[(!scorer).index()]],
            Grouping::Opening | Grouping::Variation | Grouping::Speed => return None,
        })
    }

    fn count(self, matches: &mut Matches<'_>) -> Result<Stats, IndexError> {
        let (sheets, mut stats) = (Scoresheets::of(matches)?, Stats::default());
        matches
            .games()
            .for_each(|game| stats.total.count(&sheets.get(matches, game), Color::White));
        for scorer in self.scorers(None) {
            let names = self.tag_names(scorer).unwrap_or_default();
            let labels: Shared<Label> =
                matches.by_tags(&names, |it| self.label(it, None, scorer, None))?;
            let mut records = vec![(u64::MAX, Record::default()); labels.values.len()];
            for game in matches.games() {
                let (first, record) = &mut records[labels.place(game)];
                *first = (matches.first_number + game as u64).min(*first);
                record.count(&sheets.get(matches, game), scorer);
            }
            stats.rows.reserve(records.len());
            for (label, (first, record)) in labels.values.into_iter().zip(records) {
                stats.row(label, (first, scorer)).merge(&record);
            }
        }
        Ok(stats)
    }
}

impl Explorer {
    /// The tree of the games that `scan` chooses, from the [side](crate::analysis::Query::side_in)
    /// that its query names.
    ///
    /// `report` gets the diagnostics, the progress and, with each game that is read, the tree of
    /// those read so far. A game that an index answers for has no event.
    ///
    /// # Errors
    /// As for [`Scan::run`].
    pub fn scan(
        &self,
        scan: &Scan,
        mut report: impl FnMut(Event<'_, &MoveTree>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<(MoveTree, ScanSummary)> {
        let (tally, mut tree) =
            (Tally::new(MoveTree::merge, |it| self.count(it)), MoveTree::default());
        let has_shortcut =
            scan.has_no_viewpoint() && self.depth <= DEEPEST_FROM_INDEX && !self.has_variations;
        let summary =
            scan.clone().hint(Criterion::reaches(self.root)).validate(false).run_with_shortcut(
                has_shortcut.then_some(&tally as &dyn Shortcut),
                || (),
                |(), game, _| self.continuation(game, scan.query.side_in(game)),
                |(), event| report(event.map(|line| tree.add(line)).map(|()| &tree)),
            )?;
        tree.merge(tally.into_sum());
        Ok((tree, summary))
    }

    fn count(&self, matches: &mut Matches<'_>) -> Result<MoveTree, IndexError> {
        let (sheets, mut tree) = (Scoresheets::of(matches)?, MoveTree::default());
        // The start and the first moves that settled the last game's line serve its neighbours too.
        let mut settled_by: Option<(Position, Vec<[u8; 2]>)> = None;
        let (mut plies, mut strays): (Vec<HalfMove>, _) = (Vec::new(), Vec::new());
        matches.for_each_line(&mut |game, line| {
            let is_alike = |(start, moves): &(Position, Vec<_>)| {
                line.moves.starts_with(moves) && start == line.start
            };
            if !settled_by.as_ref().is_some_and(is_alike) {
                plies.clear();
                let mut moves = line.moves().enumerate();
                let plies = line.positions(|position| {
                    let next = moves.next();
                    self.follow(&mut plies, position, next.map(|(_, mv)| mv.into()));
                    next.filter(|_| plies.len() == self.depth).map(|(index, _)| index + 1)
                });
                settled_by = plies.map(|plies| (*line.start, line.moves[..plies].to_vec()));
            }
            if plies.is_empty() {
                strays.push(game);
            } else {
                tree.add_plies(&sheets.get(matches, game), Color::White, &plies);
            }
        })?;
        strays.into_iter().for_each(|game| matches.pass_over(game));
        Ok(tree)
    }
}
