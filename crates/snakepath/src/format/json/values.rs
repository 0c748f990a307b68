//! The values inside JSON input, with limits and with messages in the user's terms.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A string that borrows from the input where it can.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl AsRef<str> for Text<'_> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

/// A whole number, held to the range of 32 bits. `3.0` counts, since some tools write every number so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Whole(pub i32);

impl<'de> Deserialize<'de> for Whole {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_f64(Self(0))
    }
}

impl Visitor<'_> for Whole {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        number.try_into().map(Self).map_err(|_| too_large(number))
    }

    #[inline]
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        number.try_into().map(Self).map_err(|_| too_large(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        match number.fract() == 0.0 {
            true if !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number) => Err(too_large(number)),
            true => Ok(Self(number as i32)),
            false => Err(E::invalid_value(de::Unexpected::Float(number), &self)),
        }
    }
}

#[cold]
fn too_large<E: de::Error>(number: impl fmt::Debug) -> E {
    E::custom(format!("{number:?} is beyond every limit"))
}

/// `true` or `false`.
pub struct Switch(pub bool);

impl<'de> Deserialize<'de> for Switch {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_bool(Self(false))
    }
}

impl Visitor<'_> for Switch {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true or false")
    }

    fn visit_bool<E: de::Error>(self, is_on: bool) -> Result<Self, E> {
        Ok(Self(is_on))
    }
}

/// Serde's message in the user's words, after the path of the value that it is about.
pub fn reword(path: &str, message: &str) -> String {
    let mismatch = message.strip_prefix("invalid type: ").or_else(|| message.strip_prefix("invalid value: "));
    let cause = match mismatch.and_then(|mismatch| mismatch.rsplit_once(", expected ")) {
        Some((found, expected)) => {
            let found = match found.split_once(' ').unwrap_or((found, "")) {
                ("sequence", "") => "a list".into(),
                ("map", "") => "an object".into(),
                ("unit", "value") => "null".into(),
                ("string", text) => format!("the text {}", crate::format::text::clip(text, 40)),
                ("integer" | "boolean" | "floating", value) => value.trim_start_matches("point ").replace('`', ""),
                _ => found.into(),
            };
            let expected = match expected {
                "a sequence" => "a list",
                "a string" => "text",
                expected => expected,
            };
            format!("expected {expected}, but found {found}")
        }
        None => message.replace("missing field", "there is no").replace("duplicate field", "there is a second"),
    };
    let is_about_a_name = ["unknown field", "the JSON", "the object"].iter().any(|start| cause.starts_with(start));
    if path.len() < 2 || is_about_a_name {
        cause
    } else {
        format!("in `{}`: {cause}", crate::format::text::clip(path, 60))
    }
}

/// A list, or `null`, that is refused as soon as it passes its limit.
pub struct List<T> {
    of: &'static str,
    most: usize,
    item: PhantomData<T>,
}

impl<T> List<T> {
    pub fn new(of: &'static str, most: usize) -> Self {
        Self { of, most, item: PhantomData }
    }
}

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for List<T> {
    type Value = Option<Vec<T>>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_option(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Option<Vec<T>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.of)
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_seq(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::with_capacity(16);
        while let Some(item) = list.next_element()? {
            if items.len() == self.most {
                return Err(de::Error::custom(format!("more than {} {}, the limit", self.most, self.of)));
            }
            items.push(item);
        }
        Ok(Some(items))
    }
}

/// Any value, thrown away. Unlike serde's `IgnoredAny`, it keeps to the parser's limit on nesting.
pub struct Skip;

impl<'de> Deserialize<'de> for Skip {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self)
    }
}

macro_rules! skip_scalars {
    ($($visit:ident($($scalar:ty)?)),*) => {
        $(fn $visit<E: de::Error>(self $(, _: $scalar)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for Skip {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    skip_scalars!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self, A::Error> {
        while object.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}
