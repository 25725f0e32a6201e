//! JSON that is kept as it came and read only where it is needed.

mod level;
mod object;
mod reader;
pub(crate) mod scalar;

use std::sync::Arc;

pub use object::Object;
pub use reader::Invalid;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

/// Any JSON value, as its exact text. Cloning is cheap, and a backend gets back what it sent.
#[derive(Clone, Debug)]
pub struct Json(Arc<RawValue>);

impl Json {
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        serde_json::from_str::<&RawValue>(text).map(Self::from).map_err(|_| Invalid::Syntax)
    }

    /// # Panics
    /// If `value` is no JSON, such as a map whose keys are not strings.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        match serde_json::value::to_raw_value(value) {
            Ok(raw) => Self(raw.into()),
            Err(_) => panic!("not JSON"),
        }
    }

    /// Reads a typed value. A `null` field counts as absent, and a number is accepted as an id.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Invalid> {
        T::deserialize(reader::Reader(&self.0))
    }

    pub fn as_str(&self) -> &str {
        self.0.get()
    }
}

impl From<&RawValue> for Json {
    fn from(raw: &RawValue) -> Self {
        Self(raw.to_owned().into())
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.as_str() == other.as_str()
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::<RawValue>::deserialize(deserializer).map(|raw| Self(raw.into()))
    }
}

/// Reads a list whose entries stand alone, so that one which cannot be read costs only itself.
pub(crate) fn readable_entries<'de, D: Deserializer<'de>, T: DeserializeOwned>(list: D) -> Result<Vec<T>, D::Error> {
    let mut entries = Vec::new();
    for entry in Vec::<Json>::deserialize(list)? {
        if let Ok(entry) = entry.read() {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// Reads an optional field, so that a mistake in it costs only itself.
pub(crate) fn if_readable<'de, D: Deserializer<'de>, T: DeserializeOwned>(field: D) -> Result<Option<T>, D::Error> {
    Ok(Json::deserialize(field)?.read().ok())
}
