//! Tables, and the grid that their cells cover.

use std::fmt;

use super::{View, view};
use crate::base::error::Error;
use crate::base::limits::Limit;
use crate::dtd::Kind;
use crate::tree::arena::{Id, NONE};
use crate::tree::{Document, Edge, Node};

// HTML's bounds on a cell's spans.
const MOST_COLUMNS: i64 = 1000;
const MOST_ROWS: i64 = 65534;

view! {
    /// A table.
    Table: Kind::Table
}

impl<'a> Table<'a> {
    /// Its caption.
    pub fn caption(self) -> Option<Node<'a>> {
        self.0
            .parts(|kind| kind == Kind::Caption, |kind| matches!(kind, Kind::Row | Kind::Table))
            .next()
    }

    /// Its rows, in document order, without those of the tables inside it.
    pub fn rows(self) -> impl Iterator<Item = Node<'a>> {
        self.0.parts(|kind| kind == Kind::Row, |kind| kind == Kind::Table)
    }

    /// Lays out its cells. One with `rowspan` or `colspan` stands in each place that it covers.
    ///
    /// ```
    /// let doc = pleach::parse("<table><tr><td rowspan=2>Tea<td>hot<tr><td>iced</table>")?;
    /// let grid = doc.all::<pleach::Table>().next().unwrap().grid()?;
    /// assert_eq!((grid.height(), grid.width()), (2, 2));
    /// assert_eq!(grid.get(1, 0).unwrap().text(), "Tea");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has more places than [`Limit::Cells`].
    pub fn grid(self) -> Result<Grid<'a>, Error> {
        self.lay_out(self.grouped_rows(), |_| true, &mut 0)
    }

    /// The grid of some rows, each with whether it starts a group, and of those cells that have a
    /// place. Many grids can share the limit: `spent` counts their places that have no cell of
    /// their own, which are what a small page can multiply.
    pub(crate) fn lay_out(
        self,
        rows: impl Iterator<Item = (Node<'a>, bool)>,
        has_place: impl Fn(Node<'a>) -> bool,
        spent: &mut u64,
    ) -> Result<Grid<'a>, Error> {
        let mut cells = 0;
        let store = &self.document.store;
        let most = store.limits().get(Limit::Cells);
        let mut grid =
            Grid { document: self.document, width: 0, places: Vec::new(), ends: Vec::new() };
        // For each column: the cell that last covered it, and the row at which that one ends.
        let mut columns: Vec<(Id, usize)> = Vec::new();
        for (number, (row, starts_group)) in rows.enumerate() {
            if starts_group {
                columns.clear();
            }
            let mut column = 0;
            let check = |width: usize| {
                if (width as u64).saturating_mul(number as u64 + 1) <= most.saturating_sub(*spent) {
                    return Ok(());
                }
                Err(store.locate(Error::limit(Limit::Cells, most), self.data().extent))
            };
            let own = row.parts(is_cell, |kind| matches!(kind, Kind::Row | Kind::Table));
            for cell in own.filter(|&cell| has_place(cell)) {
                column += columns[column..].iter().take_while(|(_, end)| *end > number).count();
                let (width, height) =
                    (column_span(cell, "colspan"), row_span(cell).unwrap_or(usize::MAX));
                check(column + width)?;
                columns.resize(columns.len().max(column + width), (NONE, 0));
                // Where two cells overlap, the earlier keeps the place.
                let free = columns[column..][..width].iter_mut().filter(|(_, end)| *end <= number);
                free.for_each(|place| *place = (cell.id, number.saturating_add(height)));
                (column, cells) = (column + width, cells + 1);
            }
            grid.width = grid.width.max(columns.len());
            check(grid.width)?;
            grid.places
                .extend(columns.iter().map(|&(id, end)| if end > number { id } else { NONE }));
            grid.ends.push(grid.places.len());
        }
        *spent += (grid.width as u64 * grid.height() as u64).saturating_sub(cells);
        Ok(grid)
    }

    /// Each row, and whether it is the first of a group such as `tbody`, which no span leaves.
    fn grouped_rows(self) -> impl Iterator<Item = (Node<'a>, bool)> {
        let mut walk = self.shown();
        walk.next();
        std::iter::from_fn(move || {
            let mut starts_group = false;
            loop {
                let edge = walk.next()?;
                let (Edge::Enter(node) | Edge::Leave(node)) = edge;
                match (node.kind(), edge) {
                    (Some(Kind::Row), Edge::Enter(_)) => {
                        walk.skip_children();
                        return Some((node, starts_group));
                    }
                    (Some(Kind::Table), _) => walk.skip_children(),
                    (Some(Kind::Composite), _) => starts_group |= !node.is_htext(),
                    _ => {}
                }
            }
        })
    }
}

fn is_cell(kind: Kind<'_>) -> bool {
    matches!(kind, Kind::Cell | Kind::HeaderCell)
}

/// How many columns a cell or a column covers, by this attribute.
pub(crate) fn column_span(element: Node<'_>, attribute: &str) -> usize {
    element.integer(attribute).unwrap_or(1).clamp(1, MOST_COLUMNS) as usize
}

/// How many rows a cell covers. It is `None` if the cell reaches to the end of its group.
pub(crate) fn row_span(cell: Node<'_>) -> Option<usize> {
    let rows = cell.integer("rowspan").unwrap_or(1);
    (rows != 0).then(|| rows.clamp(1, MOST_ROWS) as usize)
}

/// The cells of a [`Table`], by row and column. See [`Table::grid`].
#[derive(Clone)]
pub struct Grid<'a> {
    document: &'a Document,
    width: usize,
    /// Row after row, each only as wide as the table was by then.
    places: Vec<Id>,
    ends: Vec<usize>,
}

impl<'a> Grid<'a> {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.ends.len()
    }

    /// The cell that covers a place, counted from 0. A short row has none at its end.
    pub fn get(&self, row: usize, column: usize) -> Option<Node<'a>> {
        let end = *self.ends.get(row)?;
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above]);
        self.document.node(*self.places[start..end].get(column)?)
    }

    /// Each row, with [`Grid::width`] places.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Option<Node<'a>>>> {
        (0..self.height()).map(move |row| (0..self.width).map(move |column| self.get(row, column)))
    }
}

impl fmt::Debug for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows().map(Vec::from_iter)).finish()
    }
}
