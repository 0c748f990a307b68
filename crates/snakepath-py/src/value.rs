//! Lets serde read Python values, so that a dict goes through the same checks as a line of JSON.

use std::fmt::{self, Write};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyMapping, PySet, PyString, PyTuple};
use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Unexpected, Visitor};
use snakepath::format::front_end::reword;

const MOST_DEPTH: u8 = 127;
/// A value with one of these pairs of fields is a cell that is read by name, never by position.
const NAMED_CELLS: [[&str; 2]; 2] = [["x", "y"], ["row", "col"]];

/// The fields whose order means nothing, and which may therefore be sets.
const UNORDERED: [&str; 5] = ["goals", "food", "closed", "hazards", "rivals"];

#[derive(Debug)]
pub struct Error(Box<(Cause, Vec<String>)>);

#[derive(Debug)]
enum Cause {
    Raised(PyErr),
    Type(String),
    Value(String),
}

impl Error {
    fn new(cause: Cause) -> Self {
        Self(Box::new((cause, Vec::new())))
    }

    /// Notes the step of the path by which it was reached.
    #[cold]
    fn within(mut self, step: fmt::Arguments<'_>) -> Self {
        self.0.1.push(step.to_string());
        self
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::new(Cause::Raised(error))
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match (error.to_string(), error.0.0) {
            (_, Cause::Raised(error)) => error,
            (message, Cause::Type(_)) => PyTypeError::new_err(message),
            (message, Cause::Value(_)) => invalid(message),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut path = String::new();
        self.0.1.iter().rev().try_for_each(|step| path.write_str(step))?;
        match &self.0.0 {
            Cause::Raised(error) => error.fmt(f),
            Cause::Type(message) | Cause::Value(message) => f.write_str(&reword(path.trim_start_matches('.'), message)),
        }
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(Cause::Value(message.to_string()))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = if found == Unexpected::Unit { Unexpected::Other("None") } else { found };
        Self::new(Cause::Type(format!("invalid type: {found}, expected {expected}")))
    }
}

pub fn invalid(message: impl fmt::Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// `ValueError` for a file's contents, and else the `OSError` of its kind.
pub fn file_error(error: std::io::Error) -> PyErr {
    if error.kind() == std::io::ErrorKind::InvalidData { invalid(error) } else { error.into() }
}

/// Whether an exception is about one puzzle or answer, and not about the whole call.
pub fn is_bad_input(py: Python<'_>, error: &PyErr) -> bool {
    error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py)
}

pub fn source<'de>(object: &Bound<'_, PyAny>) -> impl de::Deserializer<'de, Error = Error> {
    Value(object.clone(), 0)
}

pub fn read<T: DeserializeOwned>(object: &Bound<'_, PyAny>) -> PyResult<T> {
    Ok(T::deserialize(source(object))?)
}

/// Reads some entries of a dict.
pub fn read_entries<'de, T: de::Deserialize<'de>>(entries: Vec<Entry<'_>>) -> PyResult<T> {
    Ok(T::deserialize(de::value::MapAccessDeserializer::new(Entries::new(entries, 0)))?)
}

/// What `json.loads` makes of `json`.
pub fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import(intern!(py, "json"))?.call_method1(intern!(py, "loads"), (json,))
}

/// A result as a dict.
pub fn to_dict<'py>(py: Python<'py>, result: &impl serde::Serialize) -> PyResult<Bound<'py, PyAny>> {
    let dict = pythonize::pythonize(py, result)?;
    // An id is kept as JSON text, which arrives as the one value of a dict.
    if let Some(id) = dict.cast::<PyDict>()?.get_item(intern!(py, "id"))? {
        let json = id.cast::<PyDict>()?.values().get_item(0)?;
        dict.set_item(intern!(py, "id"), from_json(py, json.cast::<PyString>()?.to_str()?)?)?;
    }
    Ok(dict)
}

/// An object, and how deep it lies.
struct Value<'py>(Bound<'py, PyAny>, u8);

struct Items<I> {
    items: std::iter::Enumerate<I>,
    depth: u8,
}

impl<I: Iterator> Items<I> {
    fn new(items: I, depth: u8) -> Self {
        Self { items: items.enumerate(), depth: depth + 1 }
    }
}

impl<'de, 'py, I: Iterator<Item = PyResult<Bound<'py, PyAny>>>> SeqAccess<'de> for Items<I> {
    type Error = Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some((index, item)) = self.items.next() else { return Ok(None) };
        seed.deserialize(Value(item?, self.depth)).map(Some).map_err(|error| error.within(format_args!("[{index}]")))
    }
}

type Entry<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

struct Entries<'py> {
    rest: std::vec::IntoIter<Entry<'py>>,
    entry: Option<Entry<'py>>,
    depth: u8,
}

impl<'py> Entries<'py> {
    fn new(entries: Vec<Entry<'py>>, depth: u8) -> Self {
        Self { rest: entries.into_iter(), entry: None, depth: depth + 1 }
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.entry = self.rest.next();
        self.entry.as_ref().map(|(key, _)| seed.deserialize(Value(key.clone(), self.depth))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (key, value) = self.entry.take().expect("serde asks for a key before its value");
        let may_be_set = || key.extract::<&str>().is_ok_and(|name| UNORDERED.contains(&name));
        let value = if is_set(&value) && may_be_set() { value.try_iter()?.into_any() } else { value };
        seed.deserialize(Value(value, self.depth)).map_err(|error| error.within(format_args!(".{key}")))
    }
}

impl<'de> de::Deserializer<'de> for Value<'_> {
    type Error = Error;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self(object, depth) = self;
        if depth > MOST_DEPTH {
            Err(de::Error::custom(format!("the value is nested more than {MOST_DEPTH} deep, the limit")))
        } else if object.is_exact_instance_of::<PyInt>() {
            match object.extract() {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => match object.extract() {
                    Ok(number) => visitor.visit_u64(number),
                    Err(_) => Err(de::Error::custom("the number is beyond every limit")),
                },
            }
        } else if let Ok(list) = object.cast_exact::<PyList>() {
            visitor.visit_seq(Items::new(list.iter().map(Ok), depth))
        } else if let Ok(tuple) = object.cast_exact::<PyTuple>() {
            visitor.visit_seq(Items::new(tuple.iter().map(Ok), depth))
        } else {
            Self(object, depth).deserialize_rest(visitor)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(de::value::StringDeserializer::new(self.0.extract()?))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct seq
        tuple tuple_struct map struct identifier
    }
}

impl Value<'_> {
    #[inline(never)]
    fn deserialize_rest<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let (py, Self(object, depth)) = (self.0.py(), self);
        let instead = |plain, visitor| de::Deserializer::deserialize_any(Self(plain, depth + 1), visitor);
        if let Ok(text) = object.cast::<PyString>() {
            visitor.visit_str(text.to_str()?)
        } else if let Ok(dict) = object.cast::<PyDict>() {
            visitor.visit_map(Entries::new(dict.iter().collect(), depth))
        } else if let Ok(flag) = object.cast::<PyBool>() {
            visitor.visit_bool(flag.is_true())
        } else if let Ok(number) = object.cast::<PyFloat>() {
            visitor.visit_f64(number.value())
        } else if object.is_none() {
            visitor.visit_unit()
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            visitor.visit_bytes(bytes.as_bytes())
        } else if let Some(fields) = named_cell(&object)? {
            visitor.visit_map(Entries::new(fields, depth))
        } else if object.hasattr(intern!(py, "tolist"))? && record_names(&object).is_none() {
            // NumPy's arrays and scalars.
            instead(object.call_method0(intern!(py, "tolist"))?, visitor)
        } else if object.hasattr(intern!(py, "__fspath__"))? {
            instead(object.call_method0(intern!(py, "__fspath__"))?, visitor)
        } else if let Ok(number) = object.extract() {
            visitor.visit_i64(number)
        } else if is_set(&object) {
            Err(de::Error::invalid_type(Unexpected::Other("a set, which has no order"), &visitor))
        } else if let Some(dict) = as_dict(&object)? {
            visitor.visit_map(Entries::new(dict.iter().collect(), depth))
        } else if let Ok(items) = object.try_iter() {
            visitor.visit_seq(Items::new(items, depth))
        } else {
            Err(de::Error::invalid_type(Unexpected::Other(object.get_type().name()?.to_str()?), &visitor))
        }
    }
}

/// A dict, or a copy of any other mapping.
pub fn as_dict<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyDict>>> {
    if let Ok(dict) = object.cast::<PyDict>() {
        return Ok(Some(dict.clone()));
    }
    let Ok(mapping) = object.cast::<PyMapping>() else { return Ok(None) };
    let dict = PyDict::new(object.py());
    dict.update(mapping)?;
    Ok(Some(dict))
}

pub fn is_set(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PySet>() || object.is_instance_of::<PyFrozenSet>()
}

/// The field names of a NumPy record, or of an array of them.
fn record_names<'py>(object: &Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>> {
    let dtype = object.getattr_opt(intern!(object.py(), "dtype")).ok()??;
    dtype.getattr(intern!(object.py(), "names")).ok().filter(|names| !names.is_none())
}

/// The fields of a named tuple, a record or any other object that names its coordinates.
fn named_cell<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Entry<'py>>>> {
    let py = object.py();
    let is_record = record_names(object).is_some();
    if object.hasattr(intern!(py, "ndim"))? && !(is_record && object.getattr(intern!(py, "ndim"))?.eq(0)?) {
        return Ok(None);
    }
    let field = |name: &str| {
        let value = if is_record { object.get_item(name).ok() } else { object.getattr_opt(name).ok()? };
        Some((PyString::new(py, name).into_any(), value?))
    };
    let pair = NAMED_CELLS.into_iter().find_map(|names| names.into_iter().map(field).collect::<Option<Vec<_>>>());
    let Some(mut fields) = pair else { return Ok(None) };
    // A tuple may give its third number under any name, and is then told the right one.
    match object.getattr_opt(intern!(py, "_fields"))?.or_else(|| record_names(object)) {
        Some(names) => fields = names.extract::<Vec<String>>()?.iter().filter_map(|name| field(name)).collect(),
        None => fields.extend(["opens", "rank", "damage"].into_iter().filter_map(field)),
    }
    Ok(Some(fields))
}
