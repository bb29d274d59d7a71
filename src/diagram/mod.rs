//! A position as text or SVG.
