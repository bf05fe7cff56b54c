use maud::{Markup, Render, html};

/// A table of figures, ready to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// What it shows.
    pub title: String,
    /// The first column names the rows.
    pub header: Vec<String>,
    /// One cell a heading.
    pub rows: Vec<Vec<String>>,
}

/// Stands in a cell whose figure does not exist.
pub(super) const NONE: &str = "-";

impl Grid {
    /// Without the columns that hold nothing; `None` if no figure is left.
    pub(super) fn new(
        title: impl Into<String>,
        header: &[&str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Option<Self> {
        let rows: Vec<_> = rows.into_iter().filter(|row| row[1..].iter().any(|cell| cell != NONE)).collect();
        let filled: Vec<usize> =
            (0..header.len()).filter(|&column| rows.iter().any(|row| row[column] != NONE)).collect();
        (!rows.is_empty()).then(|| Self {
            title: title.into(),
            header: filled.iter().map(|&column| header[column].to_owned()).collect(),
            rows: rows.iter().map(|row| filled.iter().map(|&column| row[column].clone()).collect()).collect(),
        })
    }

    /// The title, and the rows with their columns lined up.
    pub fn lines(&self) -> Vec<String> {
        let all = || [&self.header].into_iter().chain(&self.rows);
        let width = |column: usize| all().map(|row| row[column].chars().count()).max().unwrap_or_default();
        let widths: Vec<usize> = (0..self.header.len()).map(width).collect();
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
            0 => format!("  {text:width$}"),
            _ => format!("  {text:>width$}"),
        };
        let rows = all().map(|row| row.iter().zip(&widths).enumerate().map(cell).collect());
        [self.title.clone()].into_iter().chain(rows).collect()
    }
}

impl Render for Grid {
    fn render(&self) -> Markup {
        html! {
            div.grid { table {
                caption { (self.title) }
                thead { tr { @for heading in &self.header { th scope="col" { (heading) } } } }
                tbody { @for row in &self.rows {
                    tr { th scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } }
                } }
            } }
        }
    }
}
