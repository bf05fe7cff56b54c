//! A matrix of distances that somebody else computed: a manifest with one more column for each of its rows.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use paraph::table::Table;
use paraph::{Error, Place, Result};

use super::manifest::PATH;

/// Printed tables are rounded, so the two halves may differ by this share.
const ROUNDING: f64 = 1e-3;

#[derive(Clone, Debug)]
pub(crate) struct DistanceTable {
    /// By name, so that it outlives a choice of split.
    positions: HashMap<PathBuf, usize>,
    rows: Vec<Vec<f64>>,
}

impl DistanceTable {
    /// `None` if the table is a plain manifest: no row's name is also a heading.
    pub(super) fn read(table: &Table) -> Result<Option<Self>> {
        let Some(name) = table.column(PATH)? else { return Ok(None) };
        let written = table.header().iter().map(|heading| heading.text());
        // As written, else in any letter case.
        let folded = written.clone().map(str::to_lowercase).zip(0..);
        let headings: HashMap<String, usize> = folded.chain(written.map(str::to_owned).zip(0..)).collect();
        let find = |name: &str| headings.get(name).or_else(|| headings.get(&name.to_lowercase())).copied();
        if !table.rows().any(|row| find(row.cell(name)).is_some()) {
            return Ok(None);
        }
        let column_of = |row: paraph::table::Row<'_>| {
            let fault = || {
                Error::at(Place::Line(row.line()), format!("{:?} has a row but no column", row.cell(name)))
            };
            find(row.cell(name)).ok_or_else(fault)
        };
        let columns = table.rows().map(column_of).collect::<Result<Vec<_>>>()?;
        let given = table.sparse_numbers(&columns)?;

        let mut rows = Vec::new();
        for (a, row) in table.rows().enumerate() {
            // Papers print one triangle.
            let distance = |b: usize| {
                let fault = |cause| {
                    let other = table.header()[columns[b]].text();
                    Err(Error::at(Place::Line(row.line()), format!("the distance to {other:?} {cause}")))
                };
                match (given[b][a], given[a][b]) {
                    (Some(one), _) if one < 0.0 => fault("is negative"),
                    (Some(one), Some(other)) if (one - other).abs() > ROUNDING * one.max(other) => {
                        fault("differs from the distance back")
                    }
                    (Some(distance), _) | (None, Some(distance)) => Ok(distance),
                    (None, None) if a == b => Ok(0.0),
                    (None, None) => fault("is missing"),
                }
            };
            rows.push((0..columns.len()).map(distance).collect::<Result<_>>()?);
        }
        let positions =
            table.rows().map(|row| PathBuf::from(row.cell(name).replace('\\', "/"))).zip(0..).collect();
        Ok(Some(Self { positions, rows }))
    }

    pub fn between(&self, a: &Path, b: &Path) -> Result<f64> {
        let position = |name: &Path| {
            self.positions.get(name).ok_or_else(|| Error::invalid("it is not in the matrix").in_file(name))
        };
        Ok(self.rows[*position(a)?][*position(b)?])
    }
}
