//! Shows findings: the same tables as text and on a page, and the page's charts.

mod adaptation;
mod charts;
mod curves;
mod grid;
mod heat_map;
mod page;
mod tables;

pub(crate) use curves::Curves;
pub use grid::Grid;
