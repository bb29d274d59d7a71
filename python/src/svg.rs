//! The native half of `tabiya.chess.svg`.

#[pyo3::pymodule(submodule)]
pub mod svg {
    use std::collections::BTreeMap;

    use pyo3::prelude::*;
    use tabiya::diagram::{self, Coordinates, FramedDiagram, Palette, Tint};

    use crate::chess::{
        Line,
        values::{At, Mask, PieceType, Side},
    };

    fn named(palette: &mut Palette) -> [(&'static str, &mut String); 8] {
        [
            ("square light", &mut palette.light),
            ("square dark", &mut palette.dark),
            ("square light lastmove", &mut palette.light_moved),
            ("square dark lastmove", &mut palette.dark_moved),
            ("margin", &mut palette.margin),
            ("coord", &mut palette.coordinates),
            ("inner border", &mut palette.inner_border),
            ("outer border", &mut palette.outer_border),
        ]
    }

    #[pyfunction]
    fn default_colors() -> BTreeMap<String, String> {
        let mut palette = Palette::default();
        let parts = named(&mut palette).map(|(name, color)| (name.to_owned(), color.clone()));
        let arrows = [Tint::Green, Tint::Red, Tint::Yellow, Tint::Blue]
            .map(|tint| (format!("arrow {}", tint.name()), format!("{}cc", tint.rgb())));
        parts.into_iter().chain(arrows).collect()
    }

    /// The arguments of `svg.board`, after Python has settled their forms.
    #[derive(FromPyObject)]
    #[pyo3(from_item_all)]
    struct Drawing {
        board: Option<Line>,
        description: Option<String>,
        flipped: bool,
        moved: Mask,
        check: Option<At>,
        arrows: Vec<(At, At, String)>,
        fills: Vec<(At, String)>,
        crosses: Mask,
        size: Option<String>,
        /// Whether they are inside, if there are any.
        coordinates: Option<bool>,
        colors: BTreeMap<String, String>,
        borders: bool,
        style: Option<String>,
    }

    #[pyfunction]
    fn board(drawing: &Bound<'_, PyAny>) -> PyResult<String> {
        // The outer error would only name a field of ours.
        let cause = |error: PyErr| error.cause(drawing.py()).unwrap_or(error);
        let drawing: Drawing = drawing.extract().map_err(cause)?;
        let Drawing { board, arrows, fills, mut colors, .. } = drawing;
        let mut it = FramedDiagram::default();
        it.board = board.map(|line| *line.position.board()).unwrap_or(it.board);
        (it.flipped, it.description) = (drawing.flipped, drawing.description);
        it.coordinates = match drawing.coordinates {
            Some(true) => Coordinates::Inside,
            Some(false) => Coordinates::Outside,
            None => Coordinates::Hidden,
        };
        (it.borders, it.size, it.style) = (drawing.borders, drawing.size, drawing.style);
        (it.moved, it.crosses) = (drawing.moved.0, drawing.crosses.0);
        it.check = drawing.check.map(|square| square.0);
        it.arrows = arrows.into_iter().map(|(from, to, color)| (from.0, to.0, color)).collect();
        it.fills = fills.into_iter().map(|(square, color)| (square.0, color)).collect();
        for (name, color) in named(&mut it.palette) {
            *color = colors.remove(name).unwrap_or_default();
        }
        Ok(it.to_string())
    }

    #[pyfunction]
    fn piece(piece_type: PieceType, color: Side, size: Option<&str>) -> String {
        diagram::piece_picture(tabiya::Piece::new(color.0, piece_type.0), size).to_string()
    }
}
