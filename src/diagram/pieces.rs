//! The outlines of the pieces, as SVG path data on a square of 100 units.

use crate::Role;

/// How to draw one kind of piece.
pub(super) struct Shape {
    /// Filled with the piece's colour and outlined, from back to front.
    pub(super) solids: &'static [&'static str],
    /// Lines on top, in the colour that contrasts with the piece.
    pub(super) details: &'static str,
}

const BASE: &str = "M23 87v-5q0-6 7-6h40q7 0 7 6v5z";

pub(super) fn shape(role: Role) -> Shape {
    match role {
        Role::Pawn => Shape {
            solids: &["M27 87v-4q0-6 7-9q9-7 10-21h-7q-2-6 6-9a12.5 12.5 0 1 1 14 0\
                 q8 3 6 9h-7q1 14 10 21q7 3 7 9v4z"],
            details: "",
        },
        Role::Knight => Shape {
            solids: &[
                "M31 76q0-10 9-17q8-6 9-13q-6 5-14 6l-7 7q-3 2-6 0l-5-4q-2-3 0-6l13-19\
                 q2-5 7-7l1-11l9 8q28 3 27 38q0 9-3 18z",
                BASE,
            ],
            details: "M36 35l2-2M55 30q12 9 11 34M33 76h34",
        },
        Role::Bishop => Shape {
            solids: &[
                "M50 22a5.5 5.5 0 1 1 .1 0z",
                "M41 65h18q1 7 7 11h-32q6-4 7-11z",
                "M50 22q19 13 19 26q0 8-7 13v5h-24v-5q-7-5-7-13q0-13 19-26z",
                BASE,
            ],
            details: "M50 37v16M43 44h14M42 61h16M36 76h28",
        },
        Role::Rook => Shape {
            solids: &["M27 18h11v8h7v-8h10v8h7v-8h11v17l-8 7l2 28l4 6h-42l4-6l2-28l-8-7z", BASE],
            details: "M38 41h24M37 68h26M33 76h34",
        },
        Role::Queen => Shape {
            solids: &[
                "M30 76l-2-12l-13-32l18 19l-2-28l13 25l6-29l6 29l13-25l-2 28l18-19l-13 32l-2 12z",
                "M15 34a4.5 4.5 0 1 1 .1 0zM31 25a4.5 4.5 0 1 1 .1 0z\
                 M50 21a4.5 4.5 0 1 1 .1 0zM69 25a4.5 4.5 0 1 1 .1 0z\
                 M85 34a4.5 4.5 0 1 1 .1 0z",
                BASE,
            ],
            details: "M33 65q17-5 34 0M33 76h34",
        },
        Role::King => Shape {
            solids: &[
                "M47 8h6v7h7v6h-7v12h-6v-12h-7v-6h7z",
                "M41 42q0-12 9-12t9 12l-9 14z",
                "M31 76l-1-10q-14-9-14-18q0-11 13-11q12 0 21 13q9-13 21-13q13 0 13 11\
                 q0 9-14 18l-1 10z",
                BASE,
            ],
            details: "M50 51v12M34 66q16-4 32 0M33 76h34",
        },
    }
}
