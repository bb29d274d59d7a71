//! Notices when a walk goes round nodes that a program has linked in a circle.

use pyo3::prelude::*;

use super::node::Handle;
use crate::errors;

/// The way that a walk has come, of which it keeps the 256th, 512th, 1024th node and so on. In a
/// circle the walk meets the last of those again, once the gaps are longer than the circle.
#[derive(Default)]
pub struct Trail<'py> {
    depth: usize,
    marks: Vec<Handle<'py>>,
}

impl<'py> Trail<'py> {
    /// A power of two. Most games are shorter, and so need no mark.
    const FREE_STEPS: usize = 256;

    #[inline]
    pub fn enter(&mut self, node: &Handle<'py>) -> PyResult<()> {
        self.depth += 1;
        let Some(level) = (self.depth / Self::FREE_STEPS).checked_ilog2() else { return Ok(()) };
        if self.depth.is_power_of_two() {
            self.marks.truncate(level as usize);
            self.marks.push(node.clone());
        } else if node.is(&self.marks[level as usize]) {
            return Err(errors::input("a node is its own ancestor"));
        }
        Ok(())
    }

    /// Takes the last step back.
    pub fn leave(&mut self) {
        self.depth -= 1;
    }
}
