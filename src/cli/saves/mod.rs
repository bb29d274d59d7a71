//! Where `play` and `view` keep games.

mod copies;
pub(super) mod files;

use std::{fs, io, path::PathBuf};

use etcetera::BaseStrategy;
use tabiya::{pgn::VariantTree, toolkit::paths::resolved};

pub(super) use self::{copies::Copies, files::is_autosave};

/// The file of the last game played: the default save, or the archive's newest if that has no move.
pub(super) fn last_game() -> Option<PathBuf> {
    let save = default_save()?;
    let text = save.is_file().then(|| fs::read_to_string(&save).ok())?.unwrap_or_default();
    if !text.parse::<VariantTree>().is_ok_and(|tree| tree.end() == VariantTree::ROOT) {
        return Some(save);
    }
    let archive = fs::read_dir(files::archive_folder(&resolved(&save))).ok()?.flatten();
    let games = archive.map(|file| file.path()).filter(|it| it.extension() == Some("pgn".as_ref()));
    games.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
}

/// Puts an edited game beside the default save, when nobody can be asked where it should go.
pub(super) fn keep_unsaved(game: &str) -> io::Result<PathBuf> {
    let folder = default_save()
        .ok_or(io::Error::other("there is no home folder"))?
        .with_file_name("unsaved");
    files::archive(&folder, "edited", game.as_bytes())
}

pub(super) fn default_save() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.data_dir().join("tabiya").join("game.pgn"))
}
