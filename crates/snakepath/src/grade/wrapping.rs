//! What language models put round an answer. A wrapper is taken off only where it holds all of the text.

use std::borrow::Cow;

use crate::Route;
use crate::format::text;

pub const FENCE: &str = "```";
pub const OPENING_TAG: &str = "<answer>";
pub const CLOSING_TAG: &str = "</answer>";

/// Opening and closing marks. A mark that starts with another comes before it.
const PAIRS: [(&str, &str); 22] = [
    ("\"", "\""),
    ("'", "'"),
    ("“", "”"),
    ("‘", "’"),
    ("**", "**"),
    ("*", "*"),
    ("__", "__"),
    ("_", "_"),
    ("``", "``"),
    ("`", "`"),
    ("$$", "$$"),
    ("$", "$"),
    ("\\(", "\\)"),
    ("\\[", "\\]"),
    ("\\boxed{", "}"),
    ("\\text{", "}"),
    ("\\textbf{", "}"),
    ("\\texttt{", "}"),
    ("\\mathrm{", "}"),
    ("\\mathbf{", "}"),
    ("\\mathtt{", "}"),
    (OPENING_TAG, CLOSING_TAG),
];
const LABELS: [&str; 6] = ["answer", "final answer", "route", "moves", "path", "solution"];
/// Each layer may read all of the text, so there is an end to them.
const MOST_LAYERS: usize = 16;

/// `text` without its wrappers.
pub fn unwrap(text: &str) -> &str {
    let layers = std::iter::successors(Some(text.trim()), |&text| peel(text));
    layers.take(1 + MOST_LAYERS).last().unwrap_or(text)
}

fn peel(text: &str) -> Option<&str> {
    let inner = without_full_stop(text).or_else(|| in_fence(text)).or_else(|| in_pair(text));
    inner.or_else(|| in_round_brackets(text)).or_else(|| after_label(text)).map(str::trim)
}

/// The JSON object that `text` is or wraps.
pub fn object(text: &str) -> Option<Cow<'_, str>> {
    let text =
        if text.starts_with('{') { text.strip_suffix("}.").map_or(text, |_| unwrap(text)) } else { unwrap(text) };
    text.starts_with('{').then(|| quote_constants(text))
}

/// Python writes `NaN` and `Infinity`, which JSON does not have. As strings they harm no field but their own.
fn quote_constants(object: &str) -> Cow<'_, str> {
    const CONSTANTS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];
    if !CONSTANTS[..2].iter().any(|constant| object.contains(constant)) {
        return object.into();
    }
    let (mut quoted, mut rest) = (String::with_capacity(object.len() + 2), object);
    let (mut in_string, mut is_escaped) = (false, false);
    while let Some(mark) = rest.chars().next() {
        if let Some(constant) = CONSTANTS.into_iter().find(|constant| !in_string && rest.starts_with(constant)) {
            quoted.extend(["\"", constant, "\""]);
            rest = &rest[constant.len()..];
            continue;
        }
        in_string ^= mark == '"' && !is_escaped;
        is_escaped = mark == '\\' && !is_escaped;
        quoted.push(mark);
        rest = &rest[mark.len_utf8()..];
    }
    quoted.into()
}

/// More dots than one say that the route is not all there.
fn without_full_stop(text: &str) -> Option<&str> {
    text.strip_suffix('.').filter(|rest| !rest.trim().is_empty() && !rest.trim_end().ends_with('.'))
}

fn in_fence(text: &str) -> Option<&str> {
    let inner = text.strip_prefix(FENCE)?.strip_suffix(FENCE).filter(|inner| !inner.contains(FENCE))?;
    Some(match inner.split_once('\n') {
        Some((first, rest)) if names_a_language(first.trim()) && !rest.trim().is_empty() => rest,
        _ => inner,
    })
}

fn names_a_language(word: &str) -> bool {
    let is_word = word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_word && text::number(word.as_bytes()).is_none() && word.parse::<Route>().is_err()
}

fn in_pair(text: &str) -> Option<&str> {
    PAIRS.into_iter().find_map(|(opening, closing)| {
        let inner = strip_end(strip_start(text, opening)?, closing)?;
        // In `"L", "U"` the first quote and the last are no pair.
        (opening != closing || !inner.contains(opening)).then_some(inner)
    })
}

/// Brackets round numbers are those of a cell.
fn in_round_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('(')?.strip_suffix(')').filter(|inner| !inner.contains(|mark: char| mark.is_ascii_digit()))
}

/// What follows `Answer:`, `**Answer:**`, `**Answer**:` or `## Answer:`.
pub fn after_label(text: &str) -> Option<&str> {
    let text = text.trim_start_matches('#').trim_start();
    let bold = text.strip_prefix("**");
    let rest = LABELS.into_iter().find_map(|label| strip_start(bold.unwrap_or(text), label))?;
    match bold {
        Some(_) => rest.strip_prefix(":**").or_else(|| rest.strip_prefix("**:")),
        None => rest.trim_start_matches(' ').strip_prefix(':'),
    }
}

/// Like `strip_prefix`, in any letter case.
pub fn strip_start<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    let (found, rest) = text.split_at_checked(start.len())?;
    found.eq_ignore_ascii_case(start).then_some(rest)
}

/// Like `strip_suffix`, in any letter case.
fn strip_end<'t>(text: &'t str, end: &str) -> Option<&'t str> {
    let (rest, found) = text.split_at_checked(text.len().checked_sub(end.len())?)?;
    found.eq_ignore_ascii_case(end).then_some(rest)
}
