//! The analysis board on a whole terminal.

mod input;
mod panel;
mod saving;

use std::{io, path::PathBuf, sync::Arc, time::Duration};

use ratatui::{Frame, layout::Rect};
use tabiya::{
    Color,
    analysis::{Pattern, Target},
    pgn::{NodeId, VariantTree},
    uci::AnyEngine,
    variant::VariantMove,
};

use self::saving::Leave;
use super::{
    choice::Choice,
    editor::Editor,
    engine_lines::EngineLines,
    file::Bookmark,
    list::GameList,
    reference::Reference,
    review::{Reviewing, review_text},
    tag_form::TagForm,
};
use crate::cli::{
    saves::Copies,
    widgets::{
        Board, Input, Layout, Look, Messages, MoveList, Page, Program, Prompt, sentence,
        why_no_engine,
    },
};

/// Where in the file the game on the board is from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    entry: Bookmark,
    /// Whether all of it could be read, so that it may be written back.
    is_whole: bool,
}

/// What the next line or key answers, in place of a move or a command.
#[derive(Clone, Copy, Debug)]
enum Question {
    Comment,
    Glyphs,
    /// With what is to happen once the game is saved there.
    FileName(Option<Leave>),
    SaveFirst(Leave),
}

#[derive(Debug)]
pub(crate) struct Viewer {
    /// A game of the list that reaches this position is opened there.
    pub(super) target: Option<Target>,
    /// Its game is blank, and never shown, until one of the list has been opened.
    editor: Editor,
    origin: Option<Origin>,
    list: Option<GameList>,
    shows_list: bool,
    engine: EngineLines,
    /// The outside engine, of which a review starts copies of its own.
    program: Option<PathBuf>,
    reference: Reference,
    reviewing: Option<Reviewing>,
    /// The files that this game was saved to.
    copies: Copies,
    /// The name of the file that any game was last saved to.
    copy_name: Option<String>,
    question: Option<Question>,
    has_quit: bool,

    look: Look,
    bottom: Color,
    board: Board,
    moves: MoveList,
    messages: Messages,
    prompt: Prompt,
    /// Each stands for its key.
    buttons: Vec<(Rect, Input)>,
    page: Option<Page>,
    tag_form: Option<TagForm>,
    /// Where the last frame had the explorer, and the moves of that and of the engine.
    table_area: Rect,
    choices: Vec<(Rect, VariantMove)>,
}

impl Viewer {
    pub(super) fn new(
        look: Look,
        engine: AnyEngine,
        program: Option<PathBuf>,
        reference: Reference,
    ) -> io::Result<Viewer> {
        Ok(Viewer {
            target: None,
            editor: Editor::new(VariantTree::new(Default::default())),
            origin: None,
            list: None,
            shows_list: false,
            engine: EngineLines::new(engine)?,
            program,
            reference,
            reviewing: None,
            copies: Copies::default(),
            copy_name: None,
            question: None,
            has_quit: false,
            look,
            bottom: Color::White,
            board: Board::new(look),
            moves: MoveList::default(),
            messages: Messages::default(),
            prompt: Prompt::default(),
            buttons: Vec::new(),
            page: None,
            tag_form: None,
            table_area: Rect::default(),
            choices: Vec::new(),
        })
    }

    /// A board for a game that has just been played, at its end.
    pub(crate) fn after_game(
        tree: VariantTree,
        bottom: Color,
        look: Look,
        program: Option<PathBuf>,
    ) -> io::Result<Viewer> {
        // A copy of its own, since the opponent may have been weakened.
        let (engine, program, failure) = match AnyEngine::open(program.as_deref()) {
            Ok(engine) => (engine, program, None),
            Err(cause) => (AnyEngine::default(), None, Some(sentence(cause))),
        };
        let mut viewer = Viewer::new(look, engine, program, Reference::default())?;
        viewer.show_game(tree, None);
        viewer.step(isize::MAX);
        viewer.bottom = bottom;
        viewer.messages.say("q returns to the game.");
        if let Some(cause) = failure {
            viewer.messages.warn(&format!("{cause} The built-in engine analyses."));
        }
        Ok(viewer)
    }

    /// Shows the list, or its game if it has only one.
    pub(super) fn show_list(&mut self, list: GameList) {
        self.reference.games.get_or_insert((Arc::clone(&list.file), list.query.clone()));
        (self.list, self.shows_list) = (Some(list), true);
        self.open_only_game();
    }

    pub(super) fn show_game(&mut self, tree: VariantTree, origin: Option<Origin>) {
        let node = self.matching_node(&tree).unwrap_or(VariantTree::ROOT);
        (self.editor, self.origin, self.shows_list) = (Editor::new(tree), origin, false);
        self.editor.node = node;
        (self.copies, self.reviewing) = (Copies::default(), None);
        self.moves = MoveList::default();
        self.follow_position();
    }

    /// Where the game first has the position or else the pattern that the flags ask for.
    fn matching_node(&self, tree: &VariantTree) -> Option<NodeId> {
        let query = &self.list.as_ref()?.query;
        let has_variations = query.filter().has_variations();
        let tree = &tree.to_standard()?;
        let Some(target) = self.target else {
            let find =
                if has_variations { Pattern::find_in_variations } else { Pattern::find_in_tree };
            return find(query.pattern()?, tree);
        };
        let mut waiting = vec![VariantTree::ROOT];
        while let Some(node) = waiting.pop() {
            if target.matches(tree[node].position()) {
                return Some(node);
            }
            let lines = if has_variations { usize::MAX } else { 1 };
            waiting.extend(tree[node].children().iter().take(lines).rev());
        }
        None
    }

    /// Puts a game of the list's file on the board.
    pub(super) fn open(&mut self, entry: &Bookmark) -> io::Result<()> {
        let Some(list) = &mut self.list else { return Ok(()) };
        let loaded = list.file.load(entry, &list.query)?;
        self.bottom = loaded.side.unwrap_or(self.bottom);
        list.select(entry.number);
        self.show_game(loaded.tree, Some(Origin { entry: *entry, is_whole: loaded.is_whole }));
        loaded.remarks.iter().for_each(|remark| self.messages.warn(remark));
        Ok(())
    }

    fn open_only_game(&mut self) {
        let only = self.list.as_ref().and_then(GameList::only_game);
        if let Some(entry) = only.filter(|_| self.origin.is_none()) {
            self.leave(Leave::Open(entry));
            self.list.iter().for_each(|list| list.tell(&mut self.messages));
        }
    }

    /// Goes to the position after so many plies of the main line.
    pub(super) fn go_to_ply(&mut self, ply: usize) -> anyhow::Result<()> {
        let length = self.editor.tree().mainline().count();
        anyhow::ensure!(
            ply <= length,
            "--ply {ply} is past the end of the game, which is at ply {length}"
        );
        self.editor.node =
            self.editor.tree().mainline().take(ply).last().unwrap_or(VariantTree::ROOT);
        Ok(())
    }

    pub(crate) fn start_review(&mut self) {
        match self.editor.tree().to_standard() {
            Some(tree) => self.reviewing = Some(Reviewing::start(tree, self.program.clone())),
            None => self.messages.warn(&why_no_engine(self.editor.position())),
        }
    }

    /// The game as PGN, if it has edits that were neither saved nor given up.
    pub(crate) fn unsaved(&self) -> Option<String> {
        (self.editor.is_modified() && !self.has_quit).then(|| self.editor.tree().to_string())
    }

    /// Points the tools that are on at the position on the board.
    fn follow_position(&mut self) {
        self.board.reset();
        let (analyses, explores) = (self.engine.is_on(), self.reference.table().is_some());
        let Some(Ok(game)) = (analyses || explores).then(|| self.editor.for_engine()) else {
            self.engine.stop();
            return self.reference.stop();
        };
        if analyses {
            self.engine.analyse(game.clone());
        }
        if explores {
            self.reference.look_up(game, self.look.language);
        }
    }

    /// Says whether the review has come further.
    fn poll_review(&mut self) -> bool {
        let Some(reviewing) = &mut self.reviewing else { return false };
        let percent = reviewing.percent();
        match reviewing.poll() {
            None => return reviewing.percent() != percent,
            Some(Ok(review)) => {
                self.editor.annotate(VariantTree::from(&review.annotated()));
                let advice = "The notes are now in the game, where m goes to each marked move.";
                self.page =
                    Some(Page::new(&format!("{}\n\n{advice}", review_text(&review).trim_end())));
            }
            Some(Err(cause)) => self.messages.warn(&sentence(cause)),
        }
        self.reviewing = None;
        self.follow_position();
        true
    }
}

impl Program for Viewer {
    fn draw(&mut self, frame: &mut Frame<'_>) {
        // The game may change while the panel is not shown.
        self.moves.places.clear();
        self.choices.clear();
        if let Some(list) = self.list.as_mut().filter(|_| self.shows_list) {
            return list.draw(frame, &self.messages, self.look);
        }
        let Some(layout) = Layout::of(frame, self.bottom) else { return };
        if let Some(page) = &mut self.page {
            return page.draw(frame);
        } else if let Some(form) = &mut self.tag_form {
            return form.draw(frame, self.look);
        }
        let node = self.editor.current();
        self.board.hint = self.engine.best_move();
        self.board.draw(frame.buffer_mut(), &layout, node.position(), node.ply());
        self.draw_panel(frame, &layout);
    }

    fn handle(&mut self, input: Input) {
        self.respond_to(input);
    }

    fn paste(&mut self, text: &str) {
        self.type_text(text);
    }

    fn is_finished(&self) -> bool {
        self.has_quit
    }

    fn tick(&mut self, _: Duration) -> bool {
        let list_grew = self.list.as_mut().is_some_and(GameList::poll);
        if list_grew {
            self.open_only_game();
        }
        let engine = self.engine.poll().map_err(sentence);
        let reference =
            self.reference.poll().map_err(|it| format!("The explorer has stopped: {it}."));
        for failure in [&engine, &reference].into_iter().filter_map(|news| news.as_ref().err()) {
            self.messages.warn(failure);
        }
        let is_list_due = self.shows_list || self.list.as_ref().is_some_and(|it| !it.is_reading());
        self.poll_review()
            || [engine, reference] != [Ok(false), Ok(false)]
            || list_grew && is_list_due
    }
}
