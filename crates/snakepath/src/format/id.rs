//! A puzzle's `id`: any JSON value, kept as it was written.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::text;

const MAX_BYTES: usize = 1 << 16;

/// An id as it goes into results: on one line, and safe to print.
pub fn tidy(id: &RawValue) -> Result<Box<RawValue>, String> {
    let mut json = Cow::from(id.get());
    if json.len() > MAX_BYTES {
        return Err(format!("the `id` is longer than {MAX_BYTES} bytes, the limit"));
    }
    if json.starts_with(['[', '{']) {
        serde_json::from_str::<serde_json::Value>(&json)
            .map_err(|_| "the `id` is nested more than 127 deep, the limit")?;
        json = json.replace(['\n', '\r', '\t'], "").into();
    }
    match text::printable(&json) {
        Cow::Borrowed(same) if same.len() == id.get().len() => Ok(id.to_owned()),
        tidy => RawValue::from_string(tidy.into_owned()).map_err(|error| error.to_string()),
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
