//! Python objects as answers.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use snakepath::format::Case;
use snakepath::grade::{Answer, Key, own_fields};

use crate::result::Solution;
use crate::value::{self, invalid, is_bad_input};

/// What cannot be read is an unreadable answer, and raises nothing.
pub fn answer_of(object: &Bound<'_, PyAny>) -> PyResult<Answer> {
    let answer = if object.is_none() {
        Ok(Answer::missing())
    } else if let Ok(result) = object.cast::<Solution>() {
        Ok(Answer::read(&serde_json::to_string(&result.get().report()).map_err(invalid)?))
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(Answer::read(&text.to_string_lossy()))
    } else if let Some(fields) = value::as_dict(object)? {
        Answer::from_object(value::source(select(&fields, true)?.as_any()))
    } else {
        Answer::from_value(value::source(object))
    };
    answer.map_err(PyErr::from).or_else(|error| match is_bad_input(object.py(), &error) {
        true => Ok(Answer::unreadable(error.value(object.py()).to_string())),
        false => Err(error),
    })
}

/// The answer's own fields.
pub fn extra_of<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
    let py = object.py();
    if let Ok(text) = object.cast::<PyString>() {
        let Some(fields) = own_fields(&text.to_string_lossy()) else { return Ok(PyDict::new(py)) };
        return Ok(value::from_json(py, fields.get())?.cast_into()?);
    }
    value::as_dict(object)?.map_or_else(|| Ok(PyDict::new(py)), |fields| select(&fields, false))
}

/// The fields that are read, or else the others.
fn select<'py>(fields: &Bound<'py, PyDict>, is_read: bool) -> PyResult<Bound<'py, PyDict>> {
    let selected = PyDict::new(fields.py());
    for entry in fields.items() {
        let (name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = entry.extract()?;
        if name.extract().is_ok_and(Answer::reads_field) == is_read {
            selected.set_item(name, value)?;
        }
    }
    Ok(selected)
}

pub fn key_of_id(id: Option<Bound<'_, PyAny>>) -> PyResult<Key<'static>> {
    let id = id.map(|id| value::read::<Option<serde_json::Value>>(&id)).transpose()?.flatten();
    let Some(id) = id else { return Ok(Key::None) };
    Ok(Key::of(&Case::default().with_id(&id).map_err(invalid)?).into_owned())
}

fn key_of(answer: &Bound<'_, PyAny>) -> PyResult<Key<'static>> {
    if let Ok(result) = answer.cast::<Solution>() {
        Ok(Key::of(result.get().case()).into_owned())
    } else if let Ok(line) = answer.cast::<PyString>() {
        Ok(Key::of_line(line.to_string_lossy().trim()).into_owned())
    } else if let Some(fields) = value::as_dict(answer)? {
        key_of_id(fields.get_item(intern!(answer.py(), "id"))?)
    } else {
        Ok(Key::None)
    }
}

/// All answers of a call, one after the other.
#[derive(Default)]
pub struct Handed<'py> {
    pub objects: Vec<Bound<'py, PyAny>>,
    /// What each says about the puzzle that it is for.
    pub keys: Vec<Key<'static>>,
    /// For each, the item of the caller's list or dict that it is or is in.
    pub items: Vec<usize>,
    /// If the answers go by their places alone, the number of puzzles that they are for.
    pub places: Option<usize>,
}

impl<'py> Handed<'py> {
    /// Reads a list, or a dict from ids. With `several`, a list or a tuple inside holds the answers to one puzzle.
    pub fn read(answers: &Bound<'py, PyAny>, several: bool) -> PyResult<Self> {
        let mut handed = Self::default();
        let group = |item: &Bound<'py, PyAny>| {
            let is_list = item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>();
            if several && is_list { item.extract() } else { Ok(vec![item.clone()]) }
        };
        if let Some(by_id) = value::as_dict(answers)? {
            for (place, (id, item)) in by_id.iter().collect::<Vec<_>>().into_iter().enumerate() {
                handed.add(place, &key_of_id(Some(id))?, group(&item)?);
            }
            return Ok(handed);
        } else if answers.is_instance_of::<PyString>() || value::is_set(answers) {
            return Err(PyTypeError::new_err("expected a list of answers, or a dict from ids to answers"));
        }
        let (items, mut has_keys) = (answers.try_iter()?.collect::<PyResult<Vec<_>>>()?, false);
        for (place, item) in items.iter().enumerate() {
            for answer in group(item)? {
                let own_key = key_of(&answer)?;
                has_keys |= own_key != Key::None;
                let key = if several && own_key == Key::None { Key::Number(place as u64 + 1) } else { own_key };
                handed.add(place, &key, vec![answer]);
            }
        }
        handed.places = Some(items.len()).filter(|&places| places > 0 && !has_keys);
        Ok(handed)
    }

    fn add(&mut self, item: usize, key: &Key<'static>, answers: Vec<Bound<'py, PyAny>>) {
        self.objects.extend(answers);
        self.keys.resize(self.objects.len(), key.clone());
        self.items.resize(self.objects.len(), item);
    }
}
