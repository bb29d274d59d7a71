//! Expands `*` and `?` in the names of inputs, as the shells of Windows do not.
//!
//! Other arguments are left alone. PowerShell passes `--result '*'` on without its quotes, so the
//! command line as a whole does not tell what was meant as a wildcard.

use std::{
    fs, io, mem,
    path::{Component, Path, PathBuf},
};

use tabiya::toolkit::paths::named;
use wildmatch::WildMatch;

/// Replaces each name that has a wildcard, and is not a file's own, with those that match it.
pub(super) fn expand(inputs: &mut Vec<PathBuf>) -> io::Result<()> {
    for input in mem::take(inputs) {
        if !input.components().any(has_wildcard) || input.symlink_metadata().is_ok() {
            inputs.push(input);
            continue;
        }
        let found = matches(&input)?;
        if found.is_empty() {
            return Err(named(&input, &io::Error::new(io::ErrorKind::NotFound, "no file matches")));
        }
        inputs.extend(found);
    }
    Ok(())
}

/// The prefix `\\?\` has none.
fn has_wildcard(part: Component<'_>) -> bool {
    matches!(part, Component::Normal(name) if name.to_string_lossy().contains(['*', '?']))
}

fn matches(pattern: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = vec![PathBuf::new()];
    for part in pattern.components() {
        if has_wildcard(part) {
            let name = part.as_os_str().to_string_lossy();
            for folder in mem::take(&mut found) {
                found.extend(matches_in(&folder, &name).map_err(|cause| named(pattern, &cause))?);
            }
        } else {
            found.iter_mut().for_each(|path| path.push(part));
        }
    }
    found.retain(|path| path.symlink_metadata().is_ok());
    found.sort_unstable();
    Ok(found)
}

/// As in a Unix shell, only a dot matches the dot that hides a file.
fn matches_in(folder: &Path, name: &str) -> io::Result<Vec<PathBuf>> {
    let wanted =
        if cfg!(windows) { WildMatch::new_case_insensitive(name) } else { WildMatch::new(name) };
    let (listed, mut found) = (folder.join("."), Vec::new());
    if listed.is_dir() {
        for entry in fs::read_dir(listed)? {
            let entry = entry?.file_name();
            let text = entry.to_string_lossy();
            if wanted.matches(&text) && (name.starts_with('.') || !text.starts_with('.')) {
                found.push(folder.join(entry));
            }
        }
    }
    Ok(found)
}
