//! NumPy arrays of any integer type and layout, read in place.

use numpy::ndarray::{ArrayView, ArrayView2, Axis, Ix3};
use numpy::{Element, PyReadonlyArrayDyn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use snakepath::Cell;

/// A number other than 0, and where it stands. A number too great to hold is the greatest.
pub type Mark = (i64, Cell);

/// A stack of tables of whole numbers.
pub trait Tables: Sync {
    /// The number of tables, their rows and their columns.
    fn shape(&self) -> [usize; 3];

    /// The marks of table `index`, row by row. `room` is memory to reuse.
    fn marks<'r>(&self, index: usize, room: &'r mut Vec<Mark>) -> &'r [Mark];
}

impl<T: Copy + Sync + TryInto<i64>> Tables for ArrayView<'_, T, Ix3> {
    fn shape(&self) -> [usize; 3] {
        self.dim().into()
    }

    fn marks<'r>(&self, index: usize, room: &'r mut Vec<Mark>) -> &'r [Mark] {
        let table: ArrayView2<'_, T> = self.index_axis(Axis(0), index);
        room.resize(table.len(), Mark::default());
        let mut found = 0;
        for (row, numbers) in table.rows().into_iter().enumerate() {
            let room = &mut room[found..];
            found += match numbers.as_slice() {
                Some(numbers) => mark_row(row as u32, numbers, room),
                None => mark_row(row as u32, numbers, room),
            };
        }
        &room[..found]
    }
}

/// Writes the marks of one row to the start of `room`, and returns how many there are.
fn mark_row<'a, T: Copy + TryInto<i64> + 'a>(
    row: u32,
    numbers: impl IntoIterator<Item = &'a T>,
    room: &mut [Mark],
) -> usize {
    let mut found = 0;
    // Every number is written, and a 0 is then written over, since no branch could predict where a snake lies.
    for (col, &number) in numbers.into_iter().enumerate() {
        let number = number.try_into().unwrap_or(i64::MAX);
        room[found] = (number, Cell { row, col: col as u32 });
        found += usize::from(number != 0);
    }
    found
}

/// An array that stays borrowed while threads read it.
pub trait Borrowed {
    /// Its number of dimensions.
    fn dimensions(&self) -> usize;

    /// An array of two dimensions gets a third, of length 1, as this axis.
    fn tables(&self, new_axis: usize) -> PyResult<Box<dyn Tables + '_>>;
}

impl<T: Element + Copy + Sync + TryInto<i64>> Borrowed for PyReadonlyArrayDyn<'_, T> {
    fn dimensions(&self) -> usize {
        self.as_array().ndim()
    }

    fn tables(&self, new_axis: usize) -> PyResult<Box<dyn Tables + '_>> {
        let view = self.as_array();
        let view = if view.ndim() == 2 { view.insert_axis(Axis(new_axis)) } else { view };
        Ok(Box::new(view.into_dimensionality::<Ix3>().map_err(crate::value::invalid)?))
    }
}

pub fn borrow<'py>(array: &Bound<'py, PyAny>) -> PyResult<Box<dyn Borrowed + 'py>> {
    macro_rules! try_types {
        ($($number:ty),*) => {$(
            if let Ok(array) = array.extract::<PyReadonlyArrayDyn<'py, $number>>() {
                return Ok(Box::new(array));
            }
        )*};
    }
    try_types!(u8, i64, i32, i16, i8, u16, u32, u64);
    Err(PyTypeError::new_err("expected an array of whole numbers"))
}
