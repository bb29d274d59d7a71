//! The native half of `tabiya.chess.syzygy`.

#[pyo3::pymodule(submodule)]
pub mod syzygy {
    use std::{collections::HashMap, path::PathBuf};

    use pyo3::{exceptions::PyKeyError, prelude::*};
    use tabiya::{
        Position,
        syzygy::{Tablebases, Wdl},
    };

    use crate::chess::{Line, fen};

    const MOST_PIECES: usize = 7;

    /// The position, or a `KeyError` that says why no table has it.
    fn admitted(board: &Line) -> PyResult<Position> {
        let (position, pieces) = (&board.position, board.position.board().occupied().count());
        let cause = if position.setup.castling_rooks.any() {
            "do not contain positions with castling rights".to_owned()
        } else if pieces > MOST_PIECES + 1 {
            format!("support up to {MOST_PIECES} pieces, not {pieces}")
        } else if let Some(position) = position.to_standard() {
            return Ok(position);
        } else {
            "do not contain illegal positions".to_owned()
        };
        let fen = fen::write(position, fen::Options::default());
        Err(PyKeyError::new_err(format!("syzygy tables {cause}: {fen}")))
    }

    fn number(result: Wdl) -> i8 {
        result as i8 - Wdl::Draw as i8
    }

    /// Open tables. A probe gives `None` if one that it needs is missing or damaged.
    #[pyclass(frozen, module = "tabiya._native.syzygy")]
    struct Tables(Tablebases, HashMap<PathBuf, String>);

    #[pymethods]
    impl Tables {
        #[new]
        fn new(paths: Vec<PathBuf>) -> Tables {
            let mut faults = HashMap::new();
            let tables = Tablebases::from_files(&paths, |path, cause| {
                faults.insert(path.to_owned(), cause.to_string());
            });
            Tables(tables, faults)
        }

        /// Why a file was left out, if it was.
        fn fault(&self, path: PathBuf) -> Option<&String> {
            self.1.get(&path)
        }

        fn wdl(&self, board: Line) -> PyResult<Option<i8>> {
            Ok(self.0.probe_wdl(&admitted(&board)?).map(number))
        }

        fn stored_wdl(&self, board: Line) -> PyResult<Option<i8>> {
            Ok(self.0.stored_wdl(&admitted(&board)?).map(number))
        }

        fn dtz(&self, board: Line) -> PyResult<Option<i32>> {
            let position = admitted(&board)?;
            // For python-chess only a draw is 0, and even a mate needs its table.
            Ok(match position.is_checkmate() {
                true => self.0.probe_wdl(&position).map(|_| -1),
                false => self.0.probe_dtz(&position),
            })
        }
    }
}
