//! What keys and the mouse do.

use crossterm::event::KeyCode;
use tabiya::{
    openings::Opening,
    pgn::Nag,
    text::excerpt,
    variant::{Rules, VariantMove},
};

use super::{Question, Viewer, saving::Leave};
use crate::cli::{
    view::{editor::Editor, tag_form::TagForm},
    widgets::{Input, Page, Prompt, sentence},
};

const PAGE_STEP: isize = 10;
const LONGEST_SEARCH: usize = 100;

const HELP: &str = "\
Right, Left, Home, End  step through the game, as the wheel on the board does
PgDn, PgUp              go five moves on or back; or click a move in the list
Down, Up                enter the next variation; leave the current one
m                       go to the next move that is marked as a mistake
], [, l                 the next game, the previous one, or the list of games
i, Ctrl-F               show the tags and the FEN; turn the board round

";

const ENGINE_HELP: &str = "\
Space                   turn the engine on or off; Enter plays its best move
x                       show the explorer, or the tablebases' verdict
r                       review the game: mark and explain its mistakes

";

const EDITING_HELP: &str = "\
To start a variation, drag a piece, or type a move such as Nf3 and Enter.
In Crazyhouse, drag a piece from the pocket, or type a drop such as N@f3.
t                       edit the tags, such as the names and the result
;                       write the move's comment
!                       set its glyphs, such as !? or +/-
p, P                    promote the variation one level, or to the main line
Delete, Ctrl-X          delete the move and all that follows it
u, y                    undo an edit, or redo it; so do Ctrl-Z and Ctrl-Y

s, S                    save the game in its file, or add it to another file
q, Ctrl-C               quit; you are asked about edits that are not saved";

/// What a key does to the game or the place in it, or why it does nothing.
type Action = fn(&mut Editor) -> Result<(), &'static str>;

impl Viewer {
    pub(super) fn has_engine(&self) -> bool {
        self.editor.position().to_standard().is_some()
    }

    pub(super) fn respond_to(&mut self, input: Input) {
        if let Some(form) = &mut self.tag_form {
            let is_done = form.handle(input);
            if let Some(form) = self.tag_form.take_if(|_| is_done) {
                self.editor.set_tags(form.tags);
                let tree = self.editor.tree();
                if let Some(fault) = tree.result().contradiction_by(tree[tree.end()].position()) {
                    self.messages.warn(&sentence(fault));
                }
            }
            if !input.is_quit() {
                return;
            }
        }
        if input.is_quit() {
            return self.ask_or_leave(Leave::Quit);
        } else if self.shows_list {
            return self.respond_in_list(input);
        } else if Page::takes(&mut self.page, input) {
            return;
        }
        let input = input.clicked(&self.buttons).unwrap_or(input);
        if !input.follows_click() {
            self.messages.clear();
        }
        let attempt = match self.question {
            Some(Question::SaveFirst(leave)) => self.answer_save_first(leave, input),
            Some(question) => self.type_answer(question, input),
            None if self.board.is_promoting() => self.use_board(input),
            None if !self.prompt.is_empty() => self.type_move(input),
            None if self.starts_move(input) => self.type_move(input),
            None => self.command(input),
        };
        if let Err(refusal) = attempt {
            self.messages.warn(&refusal);
        }
    }

    /// Pasted text goes into the line that is being typed. Its letters are never commands.
    pub(super) fn type_text(&mut self, text: &str) {
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let keys = words.chars().map(|letter| Input::Key(KeyCode::Char(letter)));
        let has_prompt = self.page.is_none()
            && !self.board.is_promoting()
            && !matches!(self.question, Some(Question::SaveFirst(_)));
        if let Some(form) = &mut self.tag_form {
            keys.for_each(|key| _ = form.handle(key));
        } else if self.shows_list {
            // Each key starts a search.
            keys.take(LONGEST_SEARCH).for_each(|key| self.respond_in_list(key));
        } else if has_prompt {
            keys.for_each(|key| _ = self.prompt.handle(key));
        }
    }

    fn respond_in_list(&mut self, input: Input) {
        let Some(list) = &mut self.list else { return };
        if !input.follows_click() {
            self.messages.clear();
        }
        if input != Input::Key(KeyCode::Esc) {
            match list.handle(input) {
                Some(entry) if self.origin.is_some_and(|it| it.entry == entry) => {
                    self.shows_list = false
                }
                Some(entry) => self.ask_or_leave(Leave::Open(entry)),
                None => {}
            }
        } else if !list.clear_search() {
            (self.shows_list, self.has_quit) = (self.origin.is_none(), self.origin.is_none());
        }
    }

    /// Whether a key that may be a command is also a piece's letter here, as `S` is in German.
    /// The command then takes the letter by itself and Enter.
    fn starts_move(&self, input: Input) -> bool {
        let Input::Key(KeyCode::Char(letter)) = input else { return false };
        self.editor.position().rules == Rules::Crazyhouse && letter == 'P'
            || self.look.language.letters().iter().any(|it| it.starts_with(letter))
    }

    fn command(&mut self, input: Input) -> Result<(), String> {
        use KeyCode::{
            Char, Delete, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Up,
        };
        match input {
            Input::Key(Right) => self.step(1),
            Input::Key(Left) => self.step(-1),
            Input::Key(PageDown) => self.step(PAGE_STEP),
            Input::Key(PageUp) => self.step(-PAGE_STEP),
            Input::Key(End) => self.step(isize::MAX),
            Input::Key(Home) => self.step(isize::MIN),
            Input::Wheel(point, down) if self.board.covers(point) => self.step(down),
            Input::Wheel(point, down) if self.table_area.contains(point) => {
                self.reference.scroll(down)
            }
            Input::Wheel(_, down) => self.moves.scroll(down),
            Input::Key(Down) => self.navigate(Editor::enter_variation)?,
            Input::Key(Up) => self.navigate(Editor::leave_variation)?,
            Input::Key(Char('m')) => self.navigate(Editor::go_to_next_mistake)?,
            Input::Key(Char(']')) => self.open_neighbour(true)?,
            Input::Key(Char('[')) => self.open_neighbour(false)?,
            Input::Key(Char('l')) if self.list.is_none() => {
                return Err("There is no file of games.".into());
            }
            Input::Key(Char('l')) => self.shows_list = true,
            Input::Key(Char('i')) => self.page = Some(Page::new(&details(&self.editor))),
            Input::Key(Char('?') | F(1)) => {
                let engine_help = if self.has_engine() { ENGINE_HELP } else { "" };
                self.page = Some(Page::new(&[HELP, engine_help, EDITING_HELP].concat()));
            }
            Input::Control('f') => self.bottom = !self.bottom,

            Input::Key(Char(' ')) if self.engine.is_on() => self.engine.stop(),
            Input::Key(Char(' ')) => self.engine.analyse(self.editor.for_engine()?),
            Input::Key(Char('x')) if self.reference.table().is_some() => self.reference.stop(),
            Input::Key(Char('x')) => {
                self.reference.look_up(self.editor.for_engine()?, self.look.language)
            }
            Input::Key(Char('r')) if self.reviewing.is_none() => self.start_review(),
            Input::Key(Char('r')) => {}
            Input::Key(Enter) if let Some(mv) = self.engine.best_move() => self.play(mv)?,
            Input::Key(Esc) if self.board.selected.is_none() => self.reviewing = None,

            Input::Key(Char('t')) => {
                self.require_no_review()?;
                self.tag_form = Some(TagForm::new(self.editor.tree().tags()));
            }
            Input::Key(Char(';' | '{')) => self.ask(Question::Comment)?,
            Input::Key(Char('!' | '$')) => self.ask(Question::Glyphs)?,
            Input::Key(Char('p')) => self.edit(|editor| editor.promote(false))?,
            Input::Key(Char('P')) => self.edit(|editor| editor.promote(true))?,
            Input::Key(Delete) | Input::Control('x') => {
                self.edit(Editor::delete)?;
                self.messages.say("Deleted. Press u to undo.");
            }
            Input::Key(Char('u')) | Input::Control('z') => self.edit(Editor::undo)?,
            Input::Key(Char('y')) | Input::Control('y') => self.edit(Editor::redo)?,
            Input::Key(Char('s')) | Input::Control('s') => self.save(None)?,
            Input::Key(Char('S')) => self.ask_file_name(None),
            Input::Key(Char('q')) => self.ask_or_leave(Leave::Quit),

            Input::Key(Char(_)) => _ = self.prompt.handle(input),
            // The board would take a key for its cursor, but here the arrows step through the game.
            Input::Key(key) if key != Esc => {}
            _ if let Some(mv) = input.clicked(&self.choices) => self.play(mv)?,
            _ if let Some(node) = input.clicked(&self.moves.places) => {
                self.editor.node = node;
                self.follow_position();
            }
            _ => self.use_board(input)?,
        }
        Ok(())
    }

    fn use_board(&mut self, input: Input) -> Result<(), String> {
        self.board.handle(input, self.editor.position())?.map_or(Ok(()), |mv| self.play(mv))
    }

    fn type_move(&mut self, input: Input) -> Result<(), String> {
        match input {
            Input::Key(KeyCode::Enter) => {
                let line = self.prompt.take();
                if let Ok(letter @ ('P' | 'S')) = line.parse() {
                    return self.command(Input::Key(KeyCode::Char(letter)));
                }
                if let Some(mv) = self.board.enter(&line, self.editor.position(), &[])? {
                    self.play(mv)?;
                }
            }
            Input::Key(KeyCode::Esc) => drop(self.prompt.take()),
            Input::Click(_) => {
                self.prompt.take();
                return self.command(input);
            }
            _ => _ = self.prompt.handle(input),
        }
        Ok(())
    }

    fn play(&mut self, mv: VariantMove) -> Result<(), String> {
        self.require_no_review()?;
        self.editor.play(mv);
        self.follow_position();
        Ok(())
    }

    /// Opens the prompt for a comment or glyphs, with what the move has now.
    fn ask(&mut self, question: Question) -> Result<(), String> {
        self.require_no_review()?;
        let node = self.editor.current();
        let text = match question {
            Question::Glyphs if node.ply().is_none() => {
                return Err("Glyphs belong to a move.".into());
            }
            Question::Glyphs => {
                let glyph = |nag: &Nag| {
                    nag.symbol()
                        .filter(|it| it.parse() == Ok(*nag))
                        .map_or(nag.to_string(), str::to_owned)
                };
                node.annotations().nags.iter().map(|nag| glyph(nag) + " ").collect()
            }
            _ => node.annotations().prose(),
        };
        (self.question, self.prompt) = (Some(question), Prompt::with(&text));
        Ok(())
    }

    /// A refused answer stays in the prompt, to be mended.
    fn type_answer(&mut self, question: Question, input: Input) -> Result<(), String> {
        match input {
            Input::Key(KeyCode::Esc) => {}
            Input::Key(KeyCode::Enter) => {
                let answer = self.prompt.text().trim().to_owned();
                match question {
                    Question::FileName(leave) => self.save_as(&answer, leave)?,
                    Question::Glyphs => self.editor.set_glyphs(read_glyphs(&answer)?),
                    _ => self.editor.set_comment(&answer),
                }
            }
            _ => {
                self.prompt.handle(input);
                return Ok(());
            }
        }
        (self.question, self.prompt) = (None, Prompt::default());
        Ok(())
    }

    pub(super) fn step(&mut self, plies: isize) {
        self.editor.step(plies);
        self.follow_position();
    }

    fn navigate(&mut self, go: Action) -> Result<(), String> {
        go(&mut self.editor)?;
        self.follow_position();
        Ok(())
    }

    fn edit(&mut self, change: Action) -> Result<(), String> {
        self.require_no_review()?;
        self.navigate(change)
    }

    /// The review's notes go into the game as it was when the review began.
    fn require_no_review(&self) -> Result<(), String> {
        self.reviewing.as_ref().map_or(Ok(()), |_| Err("Edits must wait for the review.".into()))
    }

    fn open_neighbour(&mut self, is_later: bool) -> Result<(), String> {
        let (list, origin) =
            self.list.as_ref().zip(self.origin).ok_or("There is no file of games.")?;
        let entry = list.neighbour(origin.entry.number, is_later).ok_or(match is_later {
            _ if list.is_reading() => "The file is still being read.",
            true => "This is the last game of the list.",
            false => "This is the first game of the list.",
        })?;
        self.ask_or_leave(Leave::Open(entry));
        Ok(())
    }
}

fn read_glyphs(text: &str) -> Result<Vec<Nag>, String> {
    let read = |word: &str| word.parse().map_err(|_| format!("{:?} is no glyph.", excerpt(word)));
    text.split_whitespace().map(read).collect()
}

/// The tags of the game, and all about the current position that the panel may have cut short.
fn details(editor: &Editor) -> String {
    let tags = editor.tree().tags().iter();
    let mut lines: Vec<_> = tags.map(|(name, value)| format!("{name:<15} {value}")).collect();
    lines.push(format!("\nPly {}\n{}", editor.path().count() - 1, editor.position()));
    lines.extend(editor.opening().map(Opening::to_string));
    lines.extend(editor.current().annotations().comments.iter().map(|it| format!("\n{it}")));
    lines.join("\n")
}
