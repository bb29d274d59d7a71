//! The files of a set, each read when it is first needed, and the values that they store.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use super::{
    Wdl,
    files::{Found, Metric},
    handles::LazyFile,
    header::{Header, MAX_HEADER_BYTES},
    material::MaterialKey,
    storage::{Cache, Storage},
};
use crate::{Position, Role};

pub(super) struct Tables(BTreeMap<(Metric, MaterialKey), Table>);

struct Table {
    storage: Storage,
    /// Holds `None` once the header has proved damaged.
    header: OnceLock<Option<Header>>,
}

/// What a table of distances has for a position.
pub(super) enum StoredDistance {
    /// This many more plies than the fewest that are possible with the position's result.
    ExtraPlies(u32),
    /// Only the other side to move is stored.
    OtherSide,
}

impl Tables {
    /// Of two files for the same table, takes the first.
    pub(super) fn new(files: Vec<Found>) -> Tables {
        let (open_files, cache) = (Arc::default(), Arc::new(Cache::new()));
        let mut next_page = 0;
        let mut tables = BTreeMap::new();
        for Found { metric, material, path, length } in files {
            let file = LazyFile::new(path, length, Arc::clone(&open_files));
            let storage = Storage::new(file, next_page, Arc::clone(&cache));
            next_page = storage.end_page();
            tables.entry((metric, material)).or_insert(Table { storage, header: OnceLock::new() });
        }
        Tables(tables)
    }

    /// The number of men in the largest table of results.
    pub(super) fn max_men(&self) -> Option<usize> {
        let results = self.0.keys().filter(|(metric, _)| *metric == Metric::Wdl);
        results.map(|(_, material)| material.men()).max()
    }

    /// Ignores en passant, and may be too low where a capture is best.
    pub(super) fn stored_result(&self, position: &Position) -> Option<Wdl> {
        if position.board().occupied() == position.board().by_role(Role::King) {
            return Some(Wdl::Draw);
        }
        let material = MaterialKey::on(position.board());
        let (storage, header) = self.load(Metric::Wdl, material)?;
        let (subtable, view) = header.select(position, material)?;
        subtable.result(storage, view)
    }

    /// Means nothing in a draw, or where a capture or a pawn move wins.
    pub(super) fn stored_distance(
        &self,
        position: &Position,
        result: Wdl,
    ) -> Option<StoredDistance> {
        let material = MaterialKey::on(position.board());
        let (storage, header) = self.load(Metric::Dtz, material)?;
        let (subtable, view) = header.select(position, material)?;
        if material.is_symmetric() || subtable.turn() == view.color(position.turn()) {
            subtable.extra_plies(storage, view, result).map(StoredDistance::ExtraPlies)
        } else {
            Some(StoredDistance::OtherSide)
        }
    }

    fn load(&self, metric: Metric, material: MaterialKey) -> Option<(&Storage, &Header)> {
        let ending = material.normalized();
        let Table { storage, header } = self.0.get(&(metric, ending))?;
        if let Some(header) = header.get() {
            return Some((storage, header.as_ref()?));
        }
        // A failure to read is not remembered, because it may pass.
        let bytes = storage.file.read(0, MAX_HEADER_BYTES)?;
        let header = header.get_or_init(|| {
            Header::read(&bytes, metric, ending)
                .filter(|header| header.data_end <= storage.file.length())
        });
        Some((storage, header.as_ref()?))
    }
}
