//! Lets serde read Python values, so that a dict goes through the same checks as a line of JSON.

use std::fmt;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, SeqAccess, Unexpected, Visitor};

const MOST_DEPTH: u8 = 127;

#[derive(Debug)]
pub struct Error(pub Box<PyErr>);

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error.into())
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        *error.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        invalid(message).into()
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = if found == Unexpected::Unit { Unexpected::Other("None") } else { found };
        PyTypeError::new_err(format!("invalid type: {found}, expected {expected}")).into()
    }
}

pub fn invalid(message: impl fmt::Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub fn read<T: DeserializeOwned>(object: &Bound<'_, PyAny>) -> PyResult<T> {
    Ok(T::deserialize(Value(object.clone(), 0))?)
}

/// Reads some entries of a dict.
pub fn read_entries<'de, 'py, T: de::Deserialize<'de>>(
    entries: impl Iterator<Item = (Bound<'py, PyAny>, Bound<'py, PyAny>)>,
) -> PyResult<T> {
    Ok(T::deserialize(MapDeserializer::<_, Error>::new(entries.map(|(key, value)| (Value(key, 1), Value(value, 1)))))?)
}

/// What `json.loads` makes of `json`.
pub fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import(intern!(py, "json"))?.call_method1(intern!(py, "loads"), (json,))
}

pub fn to_python<'py>(py: Python<'py>, value: &impl serde::Serialize) -> PyResult<Bound<'py, PyAny>> {
    from_json(py, &serde_json::to_string(value).map_err(invalid)?)
}

/// An object, and how deep it lies.
struct Value<'py>(Bound<'py, PyAny>, u8);

impl IntoDeserializer<'_, Error> for Value<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Items<I>(I, u8);

impl<'de, 'py, I: Iterator<Item = PyResult<Bound<'py, PyAny>>>> SeqAccess<'de> for Items<I> {
    type Error = Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|item| seed.deserialize(Value(item?, self.1))).transpose()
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
                Err(_) => object.extract().map_err(de::Error::custom).and_then(|number| visitor.visit_u64(number)),
            }
        } else if let Ok(list) = object.cast_exact::<PyList>() {
            visitor.visit_seq(Items(list.iter().map(Ok), depth + 1))
        } else if let Ok(tuple) = object.cast_exact::<PyTuple>() {
            visitor.visit_seq(Items(tuple.iter().map(Ok), depth + 1))
        } else {
            Self(object, depth).deserialize_rest(visitor)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct seq
        tuple tuple_struct map struct enum identifier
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
            let entries: Vec<_> =
                dict.iter().map(|(key, value)| (Self(key, depth + 1), Self(value, depth + 1))).collect();
            visitor.visit_map(MapDeserializer::new(entries.into_iter()))
        } else if let Ok(flag) = object.cast::<PyBool>() {
            visitor.visit_bool(flag.is_true())
        } else if let Ok(number) = object.cast::<PyFloat>() {
            visitor.visit_f64(number.value())
        } else if object.is_none() {
            visitor.visit_unit()
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            visitor.visit_bytes(bytes.as_bytes())
        } else if object.hasattr(intern!(py, "tolist"))? {
            // NumPy's arrays and scalars.
            instead(object.call_method0(intern!(py, "tolist"))?, visitor)
        } else if object.hasattr(intern!(py, "__fspath__"))? {
            instead(object.call_method0(intern!(py, "__fspath__"))?, visitor)
        } else if let Ok(number) = object.extract() {
            visitor.visit_i64(number)
        } else if let Ok(items) = object.try_iter() {
            visitor.visit_seq(Items(items, depth + 1))
        } else {
            Err(de::Error::invalid_type(Unexpected::Other(object.get_type().name()?.to_str()?), &visitor))
        }
    }
}
