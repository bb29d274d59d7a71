//! What is known about a position: the tablebases' verdict, or else what games have played in it.

use std::{
    borrow::Cow,
    collections::HashMap,
    io,
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use ratatui::{style::Style, text::Line};
use tabiya::{
    Color, Game, Language, Position, ZobristHash,
    analysis::{Explorer, Miss, MoveTree, Query, Selection},
    pgn::{Ply, RawGame},
    syzygy::{RankedMove, Tablebases, Wdl},
};

use super::{
    choice::Choice,
    file::{GameFile, Sought},
};
use crate::cli::{
    status::counted,
    widgets::{Reporter, Task, general_move, spelled},
};

/// How often the explorer shows what it has so far.
const REFRESH: Duration = Duration::from_millis(100);
/// So many explored positions are remembered.
const MEMORY: usize = 2_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub(super) title: String,
    pub(super) rows: Vec<Choice>,
    /// Whether the whole file is counted in it.
    is_explored: bool,
}

#[derive(Debug, Default)]
pub(super) struct Reference {
    pub(super) games: Option<(Arc<GameFile>, Query)>,
    pub(super) tablebases: Option<Arc<Tablebases>>,
    lookup: Option<Lookup>,
    /// The first row shown.
    top: usize,
    explored: HashMap<ZobristHash, Table>,
}

#[derive(Debug)]
struct Lookup {
    game: Game,
    task: Option<Task<io::Result<Table>>>,
    table: Table,
}

impl Reference {
    pub(super) fn table(&self) -> Option<&Table> {
        self.lookup.as_ref().map(|lookup| &lookup.table)
    }

    pub(super) fn scroll(&mut self, down: isize) {
        self.top = self.top.saturating_add_signed(down);
    }

    /// The table, with those of its rows that are scrolled into `height` rows.
    pub(super) fn shown(&mut self, height: usize) -> Option<Table> {
        let mut table = self.table()?.clone();
        let headings = table.rows.iter().take(2).take_while(|row| row.mv.is_none()).count();
        self.top = self.top.min(table.rows.len().saturating_sub(height.max(headings)));
        table.rows.drain(headings..headings + self.top);
        Some(table)
    }

    pub(super) fn stop(&mut self) {
        self.lookup = None;
    }

    /// Forgets what was counted, as is due when a game of the file has changed.
    pub(super) fn forget(&mut self) {
        self.explored.clear();
    }

    /// Looks up the end of `game`, unless that is shown already.
    pub(super) fn look_up(&mut self, game: Game, language: Language) {
        if self.lookup.as_ref().is_some_and(|lookup| lookup.game == game) {
            return;
        }
        self.top = 0;
        if let Some(table) = self.explored.get(&game.position().zobrist()).cloned() {
            self.lookup = Some(Lookup { game, task: None, table });
            return;
        }
        let (games, tablebases, asked) =
            (self.games.clone(), self.tablebases.clone(), game.clone());
        let task = Task::spawn(move |reporter| {
            let position = asked.position();
            let ranked = tablebases.as_ref().and_then(|tables| tables.ranked_moves_in(&asked));
            let verdicts = ranked.and_then(|moves| verdicts(position, &moves, language));
            reporter.send(match (verdicts, games) {
                (Some(table), _) => Ok(table),
                (_, Some((file, query))) => explore(&file, &query, position, language, reporter),
                _ if tablebases.is_some() => Ok(note("Tablebases", "No table has a move here.")),
                _ => Ok(note("Explorer", "Give --explorer or --syzygy.")),
            });
        });
        self.lookup = Some(Lookup { game, task: Some(task), table: note("Looking…", "") });
    }

    /// Takes in what was found, and says whether there was anything. A failure stops the looking.
    pub(super) fn poll(&mut self) -> io::Result<bool> {
        let Some(Lookup { game, task: Some(task), table }) = &mut self.lookup else {
            return Ok(false);
        };
        match task.latest() {
            None => return Ok(false),
            Some(Ok(found)) => *table = found,
            Some(Err(cause)) => {
                self.stop();
                return Err(cause);
            }
        }
        if table.is_explored {
            if self.explored.len() >= MEMORY {
                self.explored.clear();
            }
            self.explored.insert(game.position().zobrist(), table.clone());
        }
        Ok(true)
    }
}

fn note(title: &str, text: &'static str) -> Table {
    Table { title: title.to_owned(), rows: vec![heading(text)], is_explored: false }
}

fn heading(text: impl Into<Cow<'static, str>>) -> Choice {
    Choice { line: Line::styled(text, Style::new().dim()), mv: None }
}

fn explore(
    file: &GameFile,
    query: &Query,
    position: &Position,
    language: Language,
    reporter: &Reporter<io::Result<Table>>,
) -> io::Result<Table> {
    let has_variations = query.filter().has_variations();
    let explorer = Explorer::new(*position).variations(has_variations);
    let (mut moves, mut shown) = (MoveTree::default(), Instant::now());
    let work = |game: &RawGame<'_>| explorer.continuation(game, None);
    let add = |_, continuation| {
        moves.add(continuation);
        if shown.elapsed() >= REFRESH {
            reporter.send(Ok(played(position, &moves, language, false)));
            shown = Instant::now();
        }
        ControlFlow::Continue(())
    };
    let summary = file.find(query, Sought::Position(position), &reporter.control, work, add)?;
    let mut table = played(position, &moves, language, true);
    let left_out = [(summary.invalid_games, "invalid"), (summary.left_out.games(), "of variants")];
    for (games, kind) in left_out.into_iter().filter(|&(games, _)| games > 0) {
        table.rows.push(heading(format!("Left out: {games} {kind}")));
    }
    if summary.misses.contains(&Miss::Variations) {
        table.rows.insert(0, heading("No side lines: --variations"));
    }
    Ok(table)
}

fn played(position: &Position, moves: &MoveTree, language: Language, is_explored: bool) -> Table {
    let mut rows = vec![heading("Move     Games  1-0   = 0-1")];
    for branch in moves.branches(Selection::default()) {
        let record = branch.record;
        let finished = record.games() - record.unfinished;
        let [white, draws, black] = [record.wins, record.draws, record.losses].map(|count| {
            let percent = (200 * count + finished).checked_div(2 * finished);
            percent.map_or(String::new(), |percent| format!("{percent}%"))
        });
        let name =
            if branch.ply.is_some() { spelled(branch.san, language) } else { "(end)".into() };
        let text = format!("{name:<7}{:>7} {white:>4}{draws:>4}{black:>4}", record.games());
        let mv = branch.ply.and_then(Ply::to_move).map(|mv| general_move(position, mv));
        rows.push(Choice { line: text.into(), mv });
    }
    let title = match moves.total().games() {
        games if !is_explored => format!("Explorer: {games} so far"),
        games => format!("Explorer: {}", counted(games, "game")),
    };
    Table { title, rows, is_explored }
}

/// `moves` are the best first. Without one, the game is over and there is no verdict.
fn verdicts(position: &Position, moves: &[RankedMove], language: Language) -> Option<Table> {
    let winner = |color: Color| format!("Tablebase: {color} wins");
    let title = match moves.first()?.result {
        Wdl::Win => winner(position.turn()),
        Wdl::Loss => winner(!position.turn()),
        Wdl::Draw => "Tablebase: draw".to_owned(),
        Wdl::CursedWin | Wdl::BlessedLoss => "Tablebase: 50-move draw".to_owned(),
    };
    let row = |&RankedMove { mv, result, plies_to_zeroing, .. }: &RankedMove| {
        let result = match result {
            Wdl::Win => "wins",
            Wdl::CursedWin => "cursed win",
            Wdl::Draw => "draws",
            Wdl::BlessedLoss => "saved loss",
            Wdl::Loss => "loses",
        };
        let distance = plies_to_zeroing.filter(|&plies| plies > 0);
        let distance = distance.map(|plies| format!("DTZ {plies}")).unwrap_or_default();
        let text = format!("{:<8}{result:<11}{distance}", spelled(position.san(mv), language));
        Choice { line: text.into(), mv: Some(general_move(position, mv)) }
    };
    Some(Table { title, rows: moves.iter().map(row).collect(), is_explored: false })
}
