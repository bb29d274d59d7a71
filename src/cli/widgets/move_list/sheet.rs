//! Sets a game in rows: the main line in two columns, and comments and variations between them.

use tabiya::{
    Color, Language,
    pgn::{GameResult, Nag, NodeId, VariantTree},
    text::printable,
};
use unicode_width::UnicodeWidthStr;

use crate::cli::widgets::{layout::wrap, spelled};

const WHITE_COLUMN: u16 = 5;
const MOVE_WIDTH: u16 = 9;
/// Of comments and variations.
const INDENT: u16 = 2;

pub(super) type Row = Vec<Word>;

pub(super) struct Word {
    pub(super) column: u16,
    pub(super) text: String,
    pub(super) kind: WordKind,
    /// The move that the word is, or is about.
    pub(super) node: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WordKind {
    MainMove,
    SideMove,
    Comment,
    Punctuation,
    Result,
}

pub(super) struct Sheet<'a> {
    tree: &'a VariantTree,
    width: u16,
    language: Language,
    rows: Vec<Row>,
}

impl Sheet<'_> {
    pub(super) fn rows_of(tree: &VariantTree, width: u16, language: Language) -> Vec<Row> {
        let mut sheet = Sheet { tree, width, language, rows: Vec::new() };
        sheet.paragraph(VariantTree::ROOT, &tree[VariantTree::ROOT].annotations().prose());
        let mut parent = VariantTree::ROOT;
        while let [main, others @ ..] = tree[parent].children() {
            sheet.paragraph(*main, &tree[*main].annotations().comments_before.join(" "));
            sheet.main_move(parent, *main);
            sheet.paragraph(*main, &tree[*main].annotations().prose());
            others.iter().for_each(|&first| sheet.variation(first));
            parent = *main;
        }
        if tree.result() != GameResult::Unknown {
            sheet.rows.push(Row::new());
            sheet.put(WHITE_COLUMN, tree.result().to_string(), WordKind::Result, Some(parent));
        }
        sheet.rows
    }

    fn main_move(&mut self, parent: NodeId, node: NodeId) {
        let before = self.tree[parent].position();
        let follows_white = self.last_word().is_some_and(|word| word.kind == WordKind::MainMove);
        if before.turn() == Color::White || !follows_white {
            self.rows.push(Row::new());
            let gap = if before.turn() == Color::White { "" } else { " ..." };
            self.put(
                0,
                format!("{:>3}.{gap}", before.setup.fullmove_number),
                WordKind::Punctuation,
                None,
            );
        }
        let column = WHITE_COLUMN + if before.turn() == Color::White { 0 } else { MOVE_WIDTH };
        self.put(column.max(self.end() + 1), self.move_text(node), WordKind::MainMove, Some(node));
    }

    /// The line that starts with `first`, as running text with its own variations in brackets.
    fn variation(&mut self, first: NodeId) {
        enum Task {
            Open(NodeId),
            Continue(NodeId),
            Close,
        }
        self.rows.push(Row::new());
        // A stack and not recursion, since variations may be nested very deeply.
        let mut tasks = vec![Task::Open(first)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Open(node) => {
                    self.side_move(node, "(");
                    tasks.extend([Task::Close, Task::Continue(node)]);
                }
                Task::Continue(parent) => {
                    let [main, others @ ..] = self.tree[parent].children() else { continue };
                    self.side_move(*main, "");
                    tasks.push(Task::Continue(*main));
                    tasks.extend(others.iter().rev().map(|&other| Task::Open(other)));
                }
                Task::Close => {
                    let column = self.place_for(1, 0);
                    self.put(column, ")".to_owned(), WordKind::Punctuation, None);
                }
            }
        }
    }

    fn side_move(&mut self, node: NodeId, mut bracket: &str) {
        let Some(parent) = self.tree[node].parent() else { return };
        let (before, notes) = (self.tree[parent].position(), self.tree[node].annotations());
        if !notes.comments_before.is_empty() {
            self.comment(node, &format!("{bracket}{}", notes.comments_before.join(" ")));
            bracket = "";
        }
        let follows_move = self.last_word().is_some_and(|word| word.kind == WordKind::SideMove);
        let lead = match before.turn() {
            Color::White => format!("{bracket}{}.", before.setup.fullmove_number),
            Color::Black if follows_move && bracket.is_empty() => String::new(),
            Color::Black => format!("{bracket}{}...", before.setup.fullmove_number),
        };
        let text = self.move_text(node);
        // The extra column is for a closing bracket.
        let column = self.place_for(lead.len() + text.width() + 1, 1);
        let after_lead = column + lead.len() as u16;
        self.put(column, lead, WordKind::Punctuation, None);
        self.put(after_lead, text, WordKind::SideMove, Some(node));
        self.comment(node, &notes.prose());
    }

    /// The move that leads to `node`, with its glyphs.
    fn move_text(&self, node: NodeId) -> String {
        let node = &self.tree[node];
        let Some((parent, ply)) = node.parent().zip(node.ply()) else { return String::new() };
        let glyphs = node.annotations().nags.iter().map(|&nag| match nag.symbol() {
            Some(mark) if (Nag::GOOD..=Nag::DUBIOUS).contains(&nag) => mark.to_owned(),
            Some(symbol) => format!(" {symbol}"),
            None => format!(" {nag}"),
        });
        spelled(self.tree[parent].position().san(ply), self.language) + &glyphs.collect::<String>()
    }

    /// A comment on rows of its own.
    fn paragraph(&mut self, node: NodeId, text: &str) {
        if !text.is_empty() {
            self.rows.push(Row::new());
            self.comment(node, text);
        }
    }

    fn comment(&mut self, node: NodeId, text: &str) {
        for word in printable(text).split_whitespace() {
            for part in wrap(word, self.width.saturating_sub(INDENT)) {
                let column = self.place_for(part.width(), 1);
                self.put(column, part, WordKind::Comment, Some(node));
            }
        }
    }

    /// The column for running text of this width, `gap` after the last word or else on a new row.
    fn place_for(&mut self, width: usize, gap: u16) -> u16 {
        if self.last_word().is_some() {
            let column = self.end() + gap;
            if usize::from(column) + width <= usize::from(self.width) {
                return column;
            }
            self.rows.push(Row::new());
        }
        INDENT
    }

    fn put(&mut self, column: u16, text: String, kind: WordKind, node: Option<NodeId>) {
        if let Some(row) = self.rows.last_mut() {
            row.push(Word { column, text, kind, node });
        }
    }

    fn last_word(&self) -> Option<&Word> {
        self.rows.last()?.last()
    }

    /// The first free column of the last row.
    fn end(&self) -> u16 {
        let end = self.last_word().map_or(0, |word| usize::from(word.column) + word.text.width());
        end.min(self.width.into()) as u16
    }
}
