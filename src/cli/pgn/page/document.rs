//! The page as a whole: its title, its list of games or sheet of puzzles, and the games.

use std::{
    fmt,
    io::{self, Write},
    path::Path,
};

use tabiya::{
    analysis::review::{Fault, Review, Summary},
    diagram::shared_parts,
};

use super::{super::shared::Files, Section};
use crate::cli::{
    faults,
    html::{Document, escaped},
    status::counted,
};

/// A browser takes several seconds to open a page of this size.
const MOST_GAMES: usize = 10_000;
const MOST_MEGABYTES: usize = 100;

/// The games wait here, since their list comes before them.
#[derive(Default)]
pub(crate) struct Page {
    title: Option<String>,
    /// Whom the games were chosen for, and from which file.
    player: Option<String>,
    file: Option<String>,
    sections: Vec<Section>,
    bytes: usize,
    summary: Summary,
    /// Whether the summary holds the moves of both sides of some game.
    has_both_sides: bool,
}

impl Page {
    pub(crate) fn new(files: &Files, title: Option<String>) -> Page {
        let file = match &files.inputs[..] {
            [path] if path != Path::new("-") => path.file_prefix(),
            _ => None,
        };
        let file = file.map(|name| name.to_string_lossy().into_owned());
        let player = files.flags.query.players().first().map(|&name| name.to_owned());
        Page { title, player, file, ..Page::default() }
    }

    /// Refuses a page of so many games, if they are too many.
    pub(crate) fn has_room_for(&self, games: usize) -> io::Result<()> {
        if games <= MOST_GAMES && self.bytes <= MOST_MEGABYTES * 1_000_000 {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "a page holds at most {MOST_GAMES} games and {MOST_MEGABYTES} MB, so that a browser \
             can open it; choose fewer, as with --player or --limit"
        )))
    }

    /// Adds a game. Of its review, only the moves of the player whom the page is for are summed up.
    pub(crate) fn add(&mut self, section: Section, review: Option<&Review>) -> io::Result<()> {
        if let Some(review) = review {
            self.summary.add(review, section.side);
            self.has_both_sides |= section.side.is_none();
        }
        self.bytes += section.size();
        self.sections.push(section);
        self.has_room_for(self.sections.len())
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let title = &self.title.clone().unwrap_or_else(|| self.usual_title());
        let body = fmt::from_fn(|f| self.write_body(f, title));
        let (style, script) = (include_str!("style.css"), include_str!("script.js"));
        write!(out, "{}", Document { title, style, script, body })
    }

    fn is_sheet(&self) -> bool {
        self.sections.first().is_some_and(|it| it.task.is_some())
    }

    fn usual_title(&self) -> String {
        let [first, others @ ..] = &self.sections[..] else { return "No games".to_owned() };
        let event =
            first.event.as_ref().filter(|_| others.iter().all(|it| it.event == first.event));
        let noun = if self.is_sheet() { "puzzle" } else { "game" };
        let count = counted(self.sections.len() as u64, noun);
        let source = event.or(self.file.as_ref());
        match first.name.as_ref().filter(|_| !self.is_sheet()) {
            Some(name) if others.is_empty() => match source.filter(|&it| it != name) {
                Some(source) => format!("{name}, {source}"),
                None => name.clone(),
            },
            _ if let Some(source) = self.player.as_ref().or(source) => format!("{source}: {count}"),
            Some(name) => format!("{name} and {} more", others.len()),
            None => count,
        }
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &Section)> {
        (1..).zip(&self.sections)
    }

    fn write_body(&self, f: &mut fmt::Formatter<'_>, title: &str) -> fmt::Result {
        writeln!(f, "{}", shared_parts())?;
        let is_alone = self.sections.len() == 1 && !self.is_sheet();
        if !is_alone || self.title.is_some() {
            writeln!(f, "<h1 id=\"top\">{}</h1>", escaped(title))?;
        }
        if self.is_sheet() {
            self.write_sheet(f)?;
        } else if self.sections.len() > 1 {
            self.write_list(f)?;
            self.write_summary(f)?;
        }
        for (number, section) in self.numbered().filter(|(_, it)| it.is_shown()) {
            let class = if self.is_sheet() { " class=\"solution\"" } else { "" };
            let back = match self.is_sheet() {
                true => format!("<a href=\"#puzzle-{number}\">{number}.</a> "),
                false if is_alone => String::new(),
                false => format!("<a href=\"#top\" title=\"The list of games\">{number}.</a> "),
            };
            let (heading, body) = (section.heading(), &section.body);
            writeln!(
                f,
                "<section id=\"game-{number}\"{class}>\n<h2>{back}{heading}</h2>\n{body}</section>"
            )?;
        }
        Ok(())
    }

    fn write_list(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "<nav aria-label=\"Games\"><ol>")?;
        for (number, section) in self.numbered() {
            let (heading, place) = (section.heading(), escaped(&section.place));
            writeln!(
                f,
                "<li><a href=\"#game-{number}\">{heading}</a> <small>{place}</small></li>"
            )?;
        }
        writeln!(f, "</ol></nav>")
    }

    fn write_sheet(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "<div class=\"sheet\">")?;
        for (number, section) in self.numbered() {
            let Some(task) = &section.task else { continue };
            let link = format!(" <a href=\"#game-{number}\">Solution</a>");
            writeln!(
                f,
                "<figure id=\"puzzle-{number}\">{}<figcaption><b>{number}.</b> {}{}</figcaption></figure>",
                task.diagram,
                task.question,
                if section.is_shown() { &link } else { "" }
            )?;
        }
        writeln!(f, "</div>")?;
        if self.sections.iter().any(Section::is_shown) {
            writeln!(f, "<h1 class=\"solutions\">Solutions</h1>")?;
        }
        Ok(())
    }

    fn write_summary(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, moves) = (self.summary.games(), self.summary.total().moves);
        if games < 2 {
            return Ok(());
        }
        let whose = if self.has_both_sides { "both sides'" } else { "the player's" };
        writeln!(f, "<aside>\n<h2>Mistakes in {games} games</h2>")?;
        writeln!(f, "<p class=\"faint\">Of {whose} {moves} moves</p>")?;
        for table in faults::tables(&self.summary).iter().filter(|table| table.len() > 1) {
            f.write_str("<table>\n<tr>")?;
            for text in &table[0] {
                match Fault::ALL.iter().find(|&&it| faults::plural(it) == text) {
                    // A narrow window has room only for the mark.
                    Some(fault) => write!(f, "<th><span>{text}</span> {}</th>", fault.symbol())?,
                    None => write!(f, "<th>{text}</th>")?,
                }
            }
            for row in &table[1..] {
                write!(f, "</tr>\n<tr><td>{}</td>", row.join("</td><td>"))?;
            }
            f.write_str("</tr>\n</table>\n")?;
        }
        writeln!(f, "</aside>")
    }
}
