//! A node's clock, evaluation and arrows, which stand as commands in its comment.

use std::ops::Range;

use pyo3::prelude::*;

use super::{Handle, Node};
use crate::pgn::{
    commands::{self, Eval},
    text,
};

/// The first valid command of this name.
fn command<T>(
    node: &Handle<'_>,
    name: &str,
    read: fn(&str) -> Option<T>,
) -> PyResult<Option<(Range<usize>, T)>> {
    let comment = Node::comment(node)?;
    Ok(commands::find(&text::bytes(&comment)?, &[name], read).next())
}

fn edit_comment(node: &Handle<'_>, edit: impl FnOnce(&[u8]) -> Vec<u8>) -> PyResult<()> {
    let edited = edit(&text::bytes(&Node::comment(node)?)?);
    Node::set_comment(node, &text::string(node.py(), &edited)?)
}

fn set_command<T>(
    node: &Handle<'_>,
    name: &str,
    read: fn(&str) -> Option<T>,
    new: Option<&str>,
) -> PyResult<()> {
    edit_comment(node, |comment| {
        let old = commands::find(comment, &[name], read).next();
        commands::replaced(comment, old.map(|(place, _)| place), new)
    })
}

fn set_time(node: &Handle<'_>, name: &str, seconds: Option<f64>) -> PyResult<()> {
    let new = seconds.map(|seconds| commands::time_command(name, seconds)).transpose()?;
    set_command(node, name, commands::time, new.as_deref())
}

#[pymethods]
impl Node {
    /// The seconds that the mover had left, from `[%clk]`.
    fn clock(this: &Bound<'_, Self>) -> PyResult<Option<f64>> {
        Ok(command(this, "clk", commands::time)?.map(|(_, seconds)| seconds))
    }

    /// Sets or removes `[%clk]`.
    fn set_clock(this: &Bound<'_, Self>, seconds: Option<f64>) -> PyResult<()> {
        set_time(this, "clk", seconds)
    }

    /// The seconds that the move took, from `[%emt]`.
    fn emt(this: &Bound<'_, Self>) -> PyResult<Option<f64>> {
        Ok(command(this, "emt", commands::time)?.map(|(_, seconds)| seconds))
    }

    /// Sets or removes `[%emt]`.
    fn set_emt(this: &Bound<'_, Self>, seconds: Option<f64>) -> PyResult<()> {
        set_time(this, "emt", seconds)
    }

    fn _eval(this: &Bound<'_, Self>) -> PyResult<Option<Eval>> {
        Ok(command(this, "eval", commands::eval)?.map(|(_, eval)| eval))
    }

    fn _set_eval(this: &Bound<'_, Self>, command: Option<&str>) -> PyResult<()> {
        set_command(this, "eval", commands::eval, command)
    }

    fn _arrows(this: &Bound<'_, Self>) -> PyResult<Vec<String>> {
        let comment = Node::comment(this)?;
        let comment = text::bytes(&comment)?;
        let lists = commands::find(&comment, &commands::ARROWS, commands::arrows);
        Ok(lists.flat_map(|(_, list)| list.split(',')).map(str::to_owned).collect())
    }

    fn _set_arrows(this: &Bound<'_, Self>, new: &str) -> PyResult<()> {
        edit_comment(this, |comment| {
            let old = commands::find(comment, &commands::ARROWS, commands::arrows);
            let rest = commands::without(comment, old.map(|(place, _)| place));
            let is_apart = new.is_empty() || matches!(rest[..], [] | [b' ' | b'\n', ..]);
            [new.as_bytes(), if is_apart { b"" } else { b" " }, &rest].concat()
        })
    }
}
