//! A grade as a line of `verify --json`.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{Answer, Grade, wrapping};
use crate::Verdict;
use crate::format::{Case, text};

/// A grade with its case. It serializes as a line of `verify --json`.
#[derive(Clone, Copy, Debug)]
pub struct GradeReport<'a>(pub &'a Case, pub &'a Grade);

/// What tells one answer to a puzzle from another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin<'a> {
    /// Its place among the answers to its puzzle, from 1.
    pub answer: Option<usize>,
    /// From [`own_fields`].
    pub extra: Option<&'a RawValue>,
}

/// The fields of an answer in JSON that are not read, such as `model`, as one object. `None` if there are none.
pub fn own_fields(answer: &str) -> Option<Box<RawValue>> {
    let object = wrapping::object(answer.trim())?;
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(&object).ok()?;
    // A value that a strict reader would refuse, such as half of a surrogate pair, is passed on as its text.
    let value = |json: &RawValue| serde_json::from_str(json.get()).unwrap_or_else(|_| Value::from(json.get()));
    let own = fields.into_iter().filter(|(name, _)| !Answer::reads_field(name));
    let own: Map<_, _> = own.map(|(name, json)| (name, value(json))).collect();
    let json = serde_json::to_string(&own).ok().filter(|_| !own.is_empty())?;
    RawValue::from_string(text::printable(&json).into_owned()).ok()
}

impl GradeReport<'_> {
    /// The same line, with what tells its answer from others.
    pub fn with_origin(self, origin: Origin<'_>) -> impl Serialize {
        Line(self, origin)
    }
}

struct Line<'a, 'o>(GradeReport<'a>, Origin<'o>);

impl Serialize for GradeReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_origin(Origin::default()).serialize(serializer)
    }
}

impl Serialize for Line<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(GradeReport(case, Grade { verdict, moves, optimum, legal_moves, eaten }), origin) = self;
        let mut object = serializer.serialize_map(None)?;
        match &case.id {
            Some(id) => object.serialize_entry("id", id)?,
            None => object.serialize_entry("case", &case.number)?,
        }
        if let Some(answer) = origin.answer {
            object.serialize_entry("answer", &answer)?;
        }
        object.serialize_entry("verdict", verdict.name())?;
        object.serialize_entry("moves", moves)?;
        if let Some(optimum) = optimum {
            object.serialize_entry("optimum", optimum)?;
        }
        object.serialize_entry("legal_moves", legal_moves)?;
        object.serialize_entry("eaten", eaten)?;
        if *verdict != Verdict::Right {
            object.serialize_entry("message", &text::printable(&verdict.to_string()))?;
        }
        if let Some(meta) = &case.meta {
            object.serialize_entry("meta", meta)?;
        }
        if let Some(extra) = origin.extra {
            object.serialize_entry("extra", extra)?;
        }
        object.end()
    }
}
