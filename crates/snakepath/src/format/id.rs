//! A puzzle's `id` and its `meta`: any JSON values, kept as they were written.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::json::values::Skip;
use super::text;

const MAX_BYTES: usize = 1 << 16;

/// Why a value cannot be a puzzle's `id` or its `meta`.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
pub enum LabelError {
    #[error("the `id` is longer than {MAX_BYTES} bytes, the limit")]
    TooLong,
    #[error("the JSON is nested more than 127 deep, the limit")]
    TooDeep,
    #[error(transparent)]
    NoJson(#[from] serde_json::Error),
}

/// An id as it goes into results.
pub fn tidy(id: &RawValue) -> Result<Box<RawValue>, LabelError> {
    if id.get().len() > MAX_BYTES { Err(LabelError::TooLong) } else { on_one_line(id) }
}

/// The same value on one line, and safe to print.
pub fn on_one_line(value: &RawValue) -> Result<Box<RawValue>, LabelError> {
    let mut json = Cow::from(value.get());
    if json.starts_with(['[', '{']) {
        if let Err(error) = serde_json::from_str::<Skip>(&json) {
            return Err(if error.to_string().starts_with("recursion") { LabelError::TooDeep } else { error.into() });
        }
        json = json.replace(['\n', '\r', '\t'], "").into();
    }
    match text::printable(&json) {
        Cow::Borrowed(same) if same.len() == value.get().len() => Ok(value.to_owned()),
        tidy => Ok(RawValue::from_string(tidy.into_owned())?),
    }
}

/// One spelling for all ways to write the same id.
pub fn canonical(id: &RawValue) -> Cow<'_, str> {
    let json = id.get();
    if json.starts_with(['[', '{']) || json.contains('\\') {
        return serde_json::from_str::<serde_json::Value>(json).map_or(json.into(), |value| value.to_string().into());
    }
    json.into()
}

/// An id in a drawing is JSON if it parses as that, and else a string.
pub fn from_text(text: &str) -> Option<Box<RawValue>> {
    let parsed = serde_json::from_str(text).ok().and_then(|id| tidy(id).ok());
    parsed.or_else(|| tidy(&serde_json::value::to_raw_value(text).ok()?).ok())
}

pub fn to_text(id: &RawValue) -> String {
    let bare = id.get().trim_matches('"').trim();
    if from_text(bare).is_some_and(|same| same.get() == id.get()) { bare } else { id.get() }.to_owned()
}
