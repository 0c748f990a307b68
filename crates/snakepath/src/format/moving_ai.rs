//! The `.map` files of the Moving AI benchmarks.

use super::error::{Fault, InputError};
use super::text;
use crate::Grid;

/// For each letter, `.` if it is open, `#` if it is a wall, and else 0. Swamps (`S`) can be walked on, as can the
/// stations (`E`, `S`) of the MAPF competition's warehouses; water cannot be entered from land.
const MARKS: [u8; 256] = {
    let (mut marks, mut letter) = ([0; 256], 0);
    while letter < marks.len() {
        marks[letter] = match (letter as u8).to_ascii_uppercase() {
            b'.' | b'G' | b'S' | b'E' => b'.',
            b'@' | b'O' | b'T' | b'W' | b'#' => b'#',
            _ => 0,
        };
        letter += 1;
    }
    marks
};

/// Reads a header that ends in the line `map`, then rows in which `.`, `G`, `S` and `E` are open and `@`, `O`, `T`, `W`
/// and `#` are walls. Any other letter is refused.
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
        let (name, value) = (words.next().unwrap_or_default().to_ascii_lowercase(), words.next().unwrap_or_default());
        match (name.as_slice(), text::number(value)) {
            (b"type", _) if value.eq_ignore_ascii_case(b"octile-corner") => {
                return Err(Fault::new(
                    line.start,
                    "an `octile-corner` map is a terrain with heights; only flat maps can be read",
                ));
            }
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
        marks.clear();
        marks.extend(text[line.clone()].iter().map(|&letter| MARKS[usize::from(letter)]));
        if let Some(at) = memchr::memchr(0, &marks).map(|col| line.start + col) {
            let cause = format!(
                "{:?} is no letter of a map; . G S E are open, and @ O T W # are walls",
                text::char_at(text, at)
            );
            return Err(Fault::new(at, cause));
        } else if line.len() != cols {
            let cause = format!("the rows are ragged: this one has {} cells, not {cols}", line.len());
            return Err(Fault::new(line.start, cause));
        }
        grid.draw_row(row as u32, &marks, |_| {});
    }
    lines.next().map_or(Ok(grid), |line| Err(Fault::new(line.start, format!("the map has more than its {rows} rows"))))
}
