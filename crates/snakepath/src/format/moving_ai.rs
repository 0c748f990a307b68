//! The `.map` files of the Moving AI benchmarks.

use super::error::{Fault, InputError};
use super::text;
use crate::Grid;

/// Reads a header that ends in the line `map`, then rows in which `.`, `G` and `S` are open and all else is a wall.
///
/// ```
/// let grid = snakepath::format::read_map("type octile\nheight 1\nwidth 3\nmap\n.T@\n").unwrap();
/// assert_eq!(grid.to_rows(), [".##"]);
/// ```
pub fn read_map(text: &str) -> Result<Grid, Box<InputError>> {
    parse(text.as_bytes()).map_err(|fault| InputError::at(text.as_bytes(), 1, fault))
}

fn parse(text: &[u8]) -> Result<Grid, Fault> {
    let mut lines = text::lines(text);
    let (mut rows, mut cols) = (None, None);
    loop {
        let line = lines.next().ok_or_else(|| Fault::new(text.len(), "the file ends before the line `map`"))?;
        let mut words = text::words(&text[line.clone()]).map(|word| &text[line.clone()][word]);
        match (words.next().unwrap_or_default().to_ascii_lowercase().as_slice(), words.next().and_then(text::number)) {
            (b"type", _) => {}
            (b"height", Some(height)) => rows = Some(height),
            (b"width", Some(width)) => cols = Some(width),
            (b"map", _) => break,
            // The line is not quoted: a puzzle can name any file, and must not get to read it.
            _ => return Err(Fault::new(line.start, "expected `type`, `height N`, `width N` or `map`")),
        }
    }
    let (rows, cols) = rows.zip(cols).ok_or_else(|| Fault::new(0, "the header lacks `height` or `width`"))?;
    let mut grid = Grid::open(rows, cols).map_err(|error| Fault::new(0, error))?;
    let mut marks = Vec::new();
    for row in 0..rows {
        let line = lines
            .next()
            .ok_or_else(|| Fault::new(text.len(), format!("the map ends after {row} of its {rows} rows")))?;
        if line.len() != cols {
            return Err(Fault::new(
                line.start,
                format!("the rows are ragged: this one has {} cells, not {cols}", line.len()),
            ));
        }
        marks.clear();
        marks.extend(
            text[line].iter().map(|mark| if matches!(mark, b'.' | b'G' | b'S' | b'g' | b's') { b'.' } else { b'#' }),
        );
        grid.draw_row(row as u32, &marks, |_| {});
    }
    lines.next().map_or(Ok(grid), |line| Err(Fault::new(line.start, format!("the map has more than its {rows} rows"))))
}
