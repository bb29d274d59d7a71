//! The board that steps through a game, and the moves beside it.
//!
//! Each ply is a radio button, followed by the frame that shows while it is checked. The browser
//! then steps by the arrow keys, and by a click on any label of a button, with no script.

use std::io::{self, Write};

use tabiya::{
    Color,
    diagram::{Mark, SvgDiagram},
    pgn::{GameTree, Node, Ply},
};

use super::{Section, escaped, verdict, with_arrows};

impl Section<'_> {
    /// The id of a ply's button, and the class of its labels in the moves and on the graph.
    pub(super) fn button(&self, ply: usize) -> String {
        format!("g{}-{ply}", self.number)
    }

    pub(super) fn write_board(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "<div class=\"game\">")?;
        let root = &self.review.tree()[GameTree::ROOT];
        let advice = "<span class=\"faint\">Press ← and →, or click a move or the graph.</span>";
        self.write_frame(out, 0, "Start", diagram_of(root), advice)?;
        for (ply, step) in self.steps() {
            let diagram = diagram_of(&self.review.tree()[step.node()]);
            let (diagram, caption) = match step.fault() {
                Some(fault) => (with_arrows(diagram, step), verdict(step, fault)),
                None => (
                    diagram,
                    format!("<b>{step}</b> <span class=\"faint\">{}</span>", step.after()),
                ),
            };
            self.write_frame(out, ply, &step.to_string(), diagram, &caption)?;
        }
        writeln!(out, "<div class=\"beside\">")?;
        self.write_graph(out)?;
        self.write_moves(out)?;
        self.write_sides(out)?;
        writeln!(out, "</div>\n</div>\n<style>")?;
        for button in self.steps().map(|(ply, _)| self.button(ply)) {
            writeln!(out, "#{button}:checked~* .{button}{{background:var(--current)}}")?;
        }
        writeln!(out, "</style>")
    }

    fn write_frame(
        &self,
        out: &mut dyn Write,
        ply: usize,
        name: &str,
        diagram: SvgDiagram,
        caption: &str,
    ) -> io::Result<()> {
        let (button, last) = (self.button(ply), self.review.steps().len());
        let state = match (ply, self.number) {
            (0, 1) => " checked autofocus",
            (0, _) => " checked",
            _ => "",
        };
        // A click on the board gives the keys to this game.
        write!(
            out,
            "<input type=\"radio\" name=\"game{}\" id=\"{button}\" aria-label=\"{name}\"{state}>\
             <div class=\"frame\"><label for=\"{button}\">{}</label><nav>",
            self.number,
            diagram.flipped(self.flipped).with_shared_parts()
        )?;
        for (target, symbol) in
            [(0, "«"), (ply.saturating_sub(1), "‹"), (last.min(ply + 1), "›"), (last, "»")]
        {
            write!(out, "<label for=\"{}\">{symbol}</label>", self.button(target))?;
        }
        writeln!(out, "</nav><p>{caption}</p></div>")
    }

    fn write_moves(&self, out: &mut dyn Write) -> io::Result<()> {
        let tree = self.review.tree();
        let comment = |node: &Node| match node.annotations().prose() {
            prose if prose.is_empty() => prose,
            prose => format!("<i>{}</i> ", escaped(&prose)),
        };
        write!(out, "<p class=\"moves\">{}", comment(&tree[GameTree::ROOT]))?;
        let mut needs_number = true;
        for (ply, step) in self.steps() {
            let (button, fault, comment) =
                (self.button(ply), step.fault(), comment(&tree[step.node()]));
            let text = if needs_number || step.position().turn() == Color::White {
                step.to_string()
            } else {
                format!("{}{}", step.ply().san(step.position()), fault.map_or("", |it| it.symbol()))
            };
            let class = fault.map_or(String::new(), |fault| format!(" {fault}"));
            write!(
                out,
                "<label for=\"{button}\" class=\"{button}{class}\">{text}</label> {comment}"
            )?;
            needs_number = !comment.is_empty();
        }
        writeln!(out, "<span>{}</span></p>", tree.result())
    }
}

/// A node's position, with the last move and the annotator's marks.
fn diagram_of(node: &Node) -> SvgDiagram {
    let diagram = SvgDiagram::of_moment(node.position(), node.ply().and_then(Ply::to_move));
    let marks = Mark::all_in(node.annotations()).flatten();
    marks.fold(diagram.title(node.position().to_string()), SvgDiagram::mark)
}
