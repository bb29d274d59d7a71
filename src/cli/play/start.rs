//! Which game a session starts with: the saved one, a new one, or one from a file.

use tabiya::play::VariantMatch;

use super::{
    Opponent, Session, StartError,
    archive::Shelved,
    autosave::Autosave,
    options::{Options, Start, engine_of},
    record::{self, Saved},
    sides, wording,
};
use crate::cli::saves::default_save;

impl Session {
    /// Takes hold of the save, and starts or resumes a game.
    pub(crate) fn start(options: &Options, opponent: Opponent) -> Result<Session, StartError> {
        let path = options.save.clone().or_else(default_save).ok_or(StartError::NoHome)?;
        let mut autosave = Autosave::open(&path)?;
        let path = autosave.path().to_owned();
        let resumes = matches!(options.start, Start::Resume);
        let (mut game, notes) = options.new_game(&path, opponent.outside_name())?;
        match record::read_save(&path, autosave.contents()) {
            Ok(None) => {}
            Ok(Some(Saved { game: saved, is_ours })) => {
                let (asked, engine) = (opponent.outside_name(), engine_of(&saved));
                let difference = options.difference_from(&saved, asked);
                if resumes && saved.outcome().is_none() && !(is_ours && sides::is_blank(&saved)) {
                    if let Some(difference) = difference {
                        return Err(StartError::Differs { path, difference });
                    } else if let Some(engine) = engine.filter(|_| asked.is_none()) {
                        return Err(StartError::NeedsEngine { path, engine: engine.to_owned() });
                    }
                    return Ok(resume(saved, autosave, opponent, options));
                } else if !is_ours {
                    return Err(StartError::WouldDrop { path, what: "another game" });
                } else if !sides::is_blank(&saved) {
                    autosave.shelve(Shelved::new(&saved, autosave.contents().to_vec()));
                } else if resumes
                    && difference.is_none()
                    && engine == asked
                    && sides::has_terms(&saved)
                {
                    return Ok(resume(saved, autosave, opponent, options));
                }
            }
            // A file that the user named may be anything at all, and is never moved.
            Err(StartError::Damaged { .. }) if !resumes && options.save.is_none() => {
                autosave.shelve(Shelved::damaged(autosave.contents().to_vec()));
            }
            Err(StartError::Damaged { path, cause }) => {
                return Err(StartError::DamagedSave { path, cause, named: options.save.is_some() });
            }
            Err(other) => return Err(other),
        }
        record::stamp(&mut game);
        Ok(Session::new(game, autosave, opponent, options, notes))
    }
}

fn resume(
    mut game: VariantMatch,
    autosave: Autosave,
    opponent: Opponent,
    options: &Options,
) -> Session {
    let summary = wording::summary(&game, options.language);
    let note = format!("Resumed the {summary}. Type new to start afresh.");
    sides::wait_for_players(&mut game);
    Session::new(game, autosave, opponent, options, vec![note])
}
