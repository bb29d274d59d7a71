//! Which game a session starts with: the saved one, a new one, or one from a file.

use std::time::Duration;

use anyhow::{Context, bail};
use tabiya::play::VariantMatch;

use super::{Reply, Session};
use crate::cli::play::{
    Arguments, StartError,
    archive::Shelved,
    autosave::Autosave,
    computer::Opponent,
    options::engine_of,
    record::{self, Saved},
    sides, wording,
};
use crate::cli::{
    saves::{Copies, default_save},
    status::invalid,
};

impl Session {
    /// Takes hold of the save, and starts or resumes a game.
    pub(crate) fn start(arguments: &Arguments) -> anyhow::Result<Session> {
        let Arguments { engine, book, elo, save, language, .. } = arguments;
        let opponent = Opponent::open(engine.as_deref(), book.as_deref(), *elo)?;
        let path = save.clone().or_else(default_save);
        let path = path.context("there is no home directory to save in; use --save FILE")?;
        let (mut game, mut notes) = arguments.new_game(&path, opponent.outside_name())?;
        record::stamp(&mut game);
        let mut autosave = Autosave::open(&path)?;
        if let Some(saved) = game_to_resume(arguments, &mut autosave, opponent.outside_name())? {
            let summary = wording::summary(&saved, *language);
            (game, notes) =
                (saved, vec![format!("Resumed the {summary}. Type new to start afresh.")]);
            sides::wait_for_players(&mut game);
        }
        if game.plies() == 0 {
            notes.extend(wording::rules(game.position().rules));
        }
        let mut session = Session {
            game,
            autosave,
            is_unsaved: false,
            unsaved_time: Duration::ZERO,
            archived: None,
            copies: Copies::default(),
            promotion: None,
            resigning: None,
            thought: None,
            opponent,
            looks_back_to: None,
            flipped: false,
            auto_flip: arguments.auto_flip,
            language: *language,
            has_quit: false,
            replies: notes.into_iter().map(Reply::Note).collect(),
        };
        session.record_engine();
        session.commit();
        Ok(session)
    }
}

/// The saved game, if it goes on. Otherwise what is worth keeping of it is queued for the archive.
fn game_to_resume(
    arguments: &Arguments,
    autosave: &mut Autosave,
    engine: Option<&str>,
) -> anyhow::Result<Option<VariantMatch>> {
    let (path, text) = (autosave.path().to_owned(), autosave.contents().to_vec());
    let (name, resumes, is_named) = (path.display(), arguments.resumes(), arguments.save.is_some());
    let saved = match record::read_save(&path, &text) {
        // A file that the user named may be anything at all, and is never moved.
        Err(StartError::Damaged { .. }) if !resumes && !is_named => {
            autosave.shelve(Shelved::damaged(text));
            return Ok(None);
        }
        Err(StartError::Damaged { cause, .. }) => {
            let flag = match is_named {
                true => "--save with another file",
                false => "--new, which moves it to the archive",
            };
            return Err(invalid(format_args!(
                "the save {name} is damaged, and has been left untouched: {cause}\n\
                 Mend it, or use {flag}."
            )));
        }
        saved => saved?,
    };
    let Some(Saved { game, is_ours }) = saved else { return Ok(None) };
    let difference = arguments.difference_from(&game, engine);
    if is_ours && sides::is_blank(&game) {
        let is_as_asked = resumes && difference.is_none() && engine_of(&game) == engine;
        Ok((is_as_asked && sides::has_terms(&game)).then_some(game))
    } else if resumes && game.outcome().is_none() {
        match (difference, engine_of(&game).filter(|_| engine.is_none())) {
            (Some(difference), _) => bail!(
                "the unfinished game in {name} {difference}; use --new to archive it and start \
                 afresh, or leave that option out to resume it"
            ),
            (_, Some(engine)) => bail!(
                "the unfinished game in {name} is against {engine}; give its program with \
                 --engine to resume it, or use --new to archive it and start afresh"
            ),
            _ => Ok(Some(game)),
        }
    } else if is_ours {
        autosave.shelve(Shelved::new(&game, text));
        Ok(None)
    } else {
        bail!(StartError::WouldDrop { path, what: "another game" })
    }
}
