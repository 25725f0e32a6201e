//! Reads typed values from JSON text, with serde_json parsing one level at a time.
//!
//! Going through serde_json's own deserializer would compile its parser and error messages again for
//! every type, and would refuse the `null`s that Python backends write for absent fields.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde_json::value::RawValue;

use super::level::Level;

/// Why some JSON could not be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Invalid {
    Syntax,
    Missing(&'static str),
    Value,
}

impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Syntax => formatter.write_str("it is not JSON"),
            Self::Missing(field) => write!(formatter, "`{field}` is missing"),
            Self::Value => formatter.write_str("a field has a value of the wrong kind"),
        }
    }
}

impl std::error::Error for Invalid {}

impl de::Error for Invalid {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Value
    }

    /// How a struct read as a list says that a field is missing; [`Fields`] knows which.
    fn invalid_length(_: usize, _: &dyn de::Expected) -> Self {
        Self::Missing("")
    }
}

/// Past this, a number is no longer exact in a browser.
const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a RawValue);

impl<'a> Reader<'a> {
    fn level(self) -> Result<Level<'a>, Invalid> {
        Level::of(self.0).ok_or(Invalid::Syntax)
    }

    fn is_null(self) -> bool {
        self.0.get() == "null"
    }

    fn text(self) -> Result<String, Invalid> {
        match self.level()? {
            Level::Text(text) => Ok(text),
            Level::Number(_) => Ok(self.0.get().to_owned()),
            _ => Err(Invalid::Value),
        }
    }

    fn number(self) -> Result<f64, Invalid> {
        let Level::Number(number) = self.level()? else { return Err(Invalid::Value) };
        Ok(number)
    }

    fn integer(self) -> Result<i64, Invalid> {
        let number = self.number()?;
        (number.trunc() == number && number.abs() <= MAX_SAFE_INTEGER).then_some(number as i64).ok_or(Invalid::Value)
    }

    fn items(self) -> Result<Items<'a>, Invalid> {
        let Level::List(items) = self.level()? else { return Err(Invalid::Value) };
        Ok(Items(items.into_iter()))
    }

    fn members(self) -> Result<Members<'a>, Invalid> {
        let Level::Map(members) = self.level()? else { return Err(Invalid::Value) };
        Ok(Members { rest: members.into_iter(), value: self })
    }

    fn fields(self, names: &'static [&'static str]) -> Result<Fields<'a>, Invalid> {
        Ok(Fields { members: self.members()?, names, current: "" })
    }

    /// An enum is its variant's name, or an object with that one member.
    fn variant(self) -> Result<Variant<'a>, Invalid> {
        match self.level()? {
            Level::Text(name) => Ok(Variant(name, self)),
            Level::Map(mut members) => {
                members.pop().map(|(name, value)| Variant(name, Reader(value))).ok_or(Invalid::Value)
            }
            _ => Err(Invalid::Value),
        }
    }
}

macro_rules! read_as {
    ($visit:ident, $read:ident: $($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
            visitor.$visit(self.$read()?)
        }
    )+};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Invalid;

    read_as!(visit_string, text: deserialize_str deserialize_string);
    read_as!(visit_f64, number: deserialize_f64);
    read_as!(visit_i64, integer: deserialize_i64 deserialize_u32 deserialize_u64);
    read_as!(visit_seq, items: deserialize_seq);

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 f32 char bytes byte_buf unit unit_struct tuple tuple_struct identifier
    }

    /// Wire types say what they expect, so no other kind of value is read.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Invalid> {
        Err(Invalid::Value)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        let Level::Bool(value) = self.level()? else { return Err(Invalid::Value) };
        visitor.visit_bool(value)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        visitor.visit_map(self.members()?)
    }

    /// A derived type's code for a list of its fields is half the size of its code for a map.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Invalid> {
        let mut fields = self.fields(names)?;
        let value = visitor.visit_seq(&mut fields).map_err(|invalid| fields.explain(invalid))?;
        fields.assert_all_read();
        Ok(value)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Invalid> {
        visitor.visit_enum(self.variant()?)
    }

    /// This is how a nested [`super::Json`] asks serde_json for its text.
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Invalid> {
        self.0.deserialize_newtype_struct(name, visitor).map_err(|_| Invalid::Value)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        visitor.visit_unit()
    }
}

struct Items<'a>(std::vec::IntoIter<&'a RawValue>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Invalid;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Invalid> {
        self.0.next().map(|item| seed.deserialize(Reader(item))).transpose()
    }
}

struct Members<'a> {
    rest: std::vec::IntoIter<(String, &'a RawValue)>,
    value: Reader<'a>,
}

impl<'de> MapAccess<'de> for Members<'de> {
    type Error = Invalid;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Invalid> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.value = Reader(value);
        seed.deserialize(StrDeserializer::new(&key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Invalid> {
        seed.deserialize(self.value)
    }
}

/// An object's members in the order of a struct's fields.
struct Fields<'a> {
    members: Members<'a>,
    names: &'static [&'static str],
    current: &'static str,
}

impl<'a> Fields<'a> {
    fn advance(&mut self) -> Reader<'a> {
        (self.current, self.names) = self.names.split_first().map_or(("", self.names), |(name, rest)| (name, rest));
        let member = self.members.rest.as_slice().iter().rfind(|(name, _)| name == self.current);
        Reader(member.map_or(RawValue::NULL, |(_, value)| value))
    }

    /// serde lists a field's aliases among the names, which leaves some over and gives later fields the wrong values.
    fn assert_all_read(&self) {
        assert!(self.names.is_empty(), "a type with a serde alias cannot be read as a list");
    }

    fn explain(&self, invalid: Invalid) -> Invalid {
        if invalid == Invalid::Missing("") { Invalid::Missing(self.current) } else { invalid }
    }
}

impl<'de> SeqAccess<'de> for Fields<'de> {
    type Error = Invalid;

    /// An absent field that is no `Option` is reported as the list's end, which gives it its default.
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Invalid> {
        let field = self.advance();
        seed.deserialize(field).map(Some).or_else(|invalid| if field.is_null() { Ok(None) } else { Err(invalid) })
    }
}

struct Variant<'a>(String, Reader<'a>);

impl<'de> EnumAccess<'de> for Variant<'de> {
    type Error = Invalid;
    type Variant = Reader<'de>;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Reader<'de>), Invalid> {
        Ok((seed.deserialize(StrDeserializer::new(&self.0))?, self.1))
    }
}

impl<'de> VariantAccess<'de> for Reader<'de> {
    type Error = Invalid;

    fn unit_variant(self) -> Result<(), Invalid> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Invalid> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Invalid> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value, Invalid> {
        self.deserialize_struct("", names, visitor)
    }
}
