//! The one-way streets of an open board.
//!
//! Even rows run left, odd rows right, even columns down and odd columns up. Two cells that lie diagonally then share
//! their two exits, which makes a junction; at the rim, one cell has one exit. So the cells are the edges of a planar
//! graph in which as many edges leave each junction as enter it.
//!
//! An odd side leaves a last line, whose cells hang on the rim in pairs. Two odd sides also leave the corner, which
//! stands in for its diagonal neighbour: the snake is never on both.

use crate::{Cell, Direction};

/// No cell. It is the index of a spare entry in tables.
pub const NOWHERE: u32 = 0;

#[derive(Clone, Copy, Default)]
pub struct Street {
    /// Exit 0 stays in the cell's aligned square of four, and exit 1 leaves it. One of them may be [`NOWHERE`].
    pub exits: [u32; 2],
    /// The cells that lead here, by the same numbering.
    pub entries: [u32; 2],
    /// The faces of the graph on its two sides: what a walk that always takes exit 0, or exit 1, goes round. They are
    /// numbered after the cells.
    pub faces: [u32; 2],
    /// Whether its exits are two edges, and not the corner and its stand-in.
    pub is_fork: bool,
    /// The next cell round each face. Unlike an exit, it may turn back in a pair of the last line.
    pub turns: [u32; 2],
    /// The cell that counts as taken along with it; mostly itself.
    pub double: u32,
}

/// Cells are numbered by rows, inside a frame of one spare cell on each side.
#[derive(Default)]
pub struct Layout {
    pub size: (u32, u32),
    pub streets: Vec<Street>,
    /// The cells, spare ones included, and the faces.
    pub places: usize,
}

/// One of the four ways to lay the streets on a board.
#[derive(Clone, Copy)]
pub struct Mirror(bool, bool);

impl Mirror {
    pub const ALL: [Self; 4] = [Self(false, false), Self(false, true), Self(true, false), Self(true, true)];
}

impl Layout {
    pub fn new(rows: u32, cols: u32) -> Self {
        let streets = vec![Street::default(); ((rows + 2) * (cols + 2)) as usize];
        let mut layout = Self { size: (rows, cols), places: streets.len(), streets };
        let (even_rows, even_cols) = (rows & !1, cols & !1);
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let here = layout.number(Cell::new(row, col), Mirror::ALL[0]);
            let along_row = if row % 2 == 0 { here - 1 } else { here + 1 };
            let along_col = if col % 2 == 0 { here + layout.pitch() } else { here - layout.pitch() };
            let on_board = |exit: u32| if layout.contains(exit) { exit } else { NOWHERE };
            let (exits, turn) = match (row < even_rows, col < even_cols) {
                (true, true) if (row + col) % 2 == 0 => ([along_col, on_board(along_row)], along_col),
                (true, true) => ([along_row, on_board(along_col)], along_row),
                (true, false) if row % 2 == 0 => ([NOWHERE, along_row], along_col),
                (true, false) => ([NOWHERE, here - layout.pitch()], here - layout.pitch()),
                (false, true) if col % 2 == 1 => ([NOWHERE, along_col], along_row),
                (false, true) => ([NOWHERE, here + 1], here + 1),
                (false, false) => continue,
            };
            let turns = [turn, if exits[1] == NOWHERE { turn } else { exits[1] }];
            layout.streets[here as usize] =
                Street { exits, is_fork: !exits.contains(&NOWHERE), turns, double: here, ..Street::default() };
        }
        layout.number_faces();
        if rows % 2 == 1 && cols % 2 == 1 {
            layout.add_corner();
        }
        for here in 0..layout.streets.len() {
            for (way, exit) in layout.streets[here].exits.into_iter().enumerate().filter(|&(_, exit)| exit != NOWHERE) {
                layout.streets[exit as usize].entries[way] = here as u32;
            }
        }
        layout
    }

    fn number_faces(&mut self) {
        for (first, way) in (0..self.streets.len()).flat_map(|first| [(first, 0), (first, 1)]) {
            let (mut cell, face) = (first, self.places as u32);
            while self.streets[cell].turns[way] != NOWHERE && self.streets[cell].faces[way] == NOWHERE {
                (self.streets[cell].faces[way], self.places) = (face, face as usize + 1);
                cell = self.streets[cell].turns[way] as usize;
            }
        }
    }

    /// The way from the last row through the diagonal neighbour to the last column may go through the corner instead.
    fn add_corner(&mut self) {
        let corner = self.number(Cell::new(self.size.0 - 1, self.size.1 - 1), Mirror::ALL[0]);
        let (before, after, diagonal) = (corner - 1, corner - self.pitch(), corner - self.pitch() - 1);
        self.streets[before as usize].exits[0] = corner;
        self.streets[diagonal as usize].double = corner;
        let faces = self.streets[diagonal as usize].faces;
        self.streets[corner as usize] =
            Street { exits: [after, NOWHERE], faces, double: diagonal, ..Street::default() };
    }

    /// The difference between the numbers of two cells, one above the other.
    #[inline]
    pub fn pitch(&self) -> u32 {
        self.size.1 + 2
    }

    pub fn contains(&self, cell: u32) -> bool {
        (1..=self.size.0).contains(&(cell / self.pitch())) && (1..=self.size.1).contains(&(cell % self.pitch()))
    }

    /// The cells that a snake can be on at once.
    pub fn capacity(&self) -> u32 {
        (self.size.0 * self.size.1) & !1
    }

    /// Two routes between the same cells differ in length by a multiple of this.
    pub fn period(&self) -> i32 {
        if (self.size.0 | self.size.1).is_multiple_of(2) { 4 } else { 2 }
    }

    #[inline]
    pub fn at(&self, cell: u32) -> &Street {
        &self.streets[cell as usize]
    }

    #[inline]
    pub fn number(&self, cell: Cell, Mirror(flips_rows, flips_cols): Mirror) -> u32 {
        let row = if flips_rows { self.size.0 - cell.row } else { cell.row + 1 };
        row * self.pitch() + if flips_cols { self.size.1 - cell.col } else { cell.col + 1 }
    }

    /// The moves along `cells`, on the real board.
    pub fn directions(
        &self,
        cells: impl Iterator<Item = u32> + Clone,
        Mirror(flips_rows, flips_cols): Mirror,
    ) -> Vec<Direction> {
        let direction = |(from, to): (u32, u32)| match from.abs_diff(to) == 1 {
            true if (to > from) != flips_cols => Direction::Right,
            true => Direction::Left,
            false if (to > from) != flips_rows => Direction::Down,
            false => Direction::Up,
        };
        cells.clone().zip(cells.skip(1)).map(direction).collect()
    }
}
