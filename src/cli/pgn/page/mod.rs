//! `tabiya pgn page`, and the web page that `review` writes too.
//!
//! The page is whole without its script: text, and diagrams where they matter. The script adds a
//! board, for which each move says what it changes. So it needs no rule of chess.

mod document;
mod drawn;
mod game;
mod moves;
mod overview;

use tabiya::{
    analysis::review::Review,
    pgn::{Error, RawGame, Tree},
    toolkit::Format,
};

use self::drawn::Drawn;
pub(super) use self::{
    document::Page,
    game::{Look, Section},
};
use super::{shared::Files, writing::finish};
use crate::cli::status::{Status, counted, diagnose};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn page lesson.pgn -o lesson.html
  tabiya pgn page --player Ada --title 'Spring Open' games.pgn -o ada.html
  tabiya pgn page --puzzles mine.pgn -o sheet.html

The page has the comments, variations and marks, and any review that the games hold. It is one
file, which fetches nothing. On paper, a move with $201, [#] or an arrow gets a diagram.")]
pub(crate) struct Arguments {
    /// Make a sheet of the games that start from a position, with their solutions at the end
    #[arg(long)]
    puzzles: bool,
    /// The page's title [default: from the players, the event or the file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    pub(super) files: Files,
}

impl Arguments {
    fn unreviewed<P: Drawn>(&self, tree: &Tree<P>, look: Look) -> Option<Section> {
        if self.puzzles {
            Section::of_puzzle(tree, look)
        } else {
            Some(Section::of_game(tree, look))
        }
    }

    /// Nothing, for a game that is no puzzle where one is wanted.
    fn section(
        &self,
        game: &RawGame<'_>,
        warn: &mut dyn FnMut(Error),
    ) -> Result<(Option<Section>, Option<Review>), Error> {
        let look = Look { side: self.files.flags.query.side_in(game), language: game.language() };
        if game.is_variant() {
            let tree = game.variant_tree_with_warnings(warn)?;
            return Ok((self.unreviewed(&tree, look), None));
        }
        let tree = game.tree_with_warnings(warn)?;
        Ok(match Review::written_in(&tree).filter(|_| !self.puzzles) {
            Some(review) => (Some(Section::of_review(&review, look)), Some(review)),
            None => (self.unreviewed(&tree, look), None),
        })
    }
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let files = &arguments.files;
    let mut output = files.output_of(Format::Html)?;
    let (mut page, mut left_out) = (Page::new(files, arguments.title.clone()), 0);
    let summary = files.for_each_game(
        !output.is_terminal(),
        |game, warn| arguments.section(game, warn).map(Some),
        |(section, review)| {
            left_out += u64::from(section.is_none());
            section.map_or(Ok(()), |section| page.add(section, review.as_ref()))
        },
    )?;
    if left_out > 0 {
        let cause = "a puzzle starts from a FEN, and `tabiya pgn review --puzzles` finds some";
        anyhow::ensure!(left_out < summary.games, "there is no puzzle: {cause}");
        diagnose(format_args!("warning: {} left out: {cause}", counted(left_out, "game")));
    }
    page.write(&mut output)?;
    finish(output, &summary)
}
