//! Builds an HTTP tool's request from its templates, escaping each value for the path, query, header or body.

use aisle_api::custom_tools::{HttpConfig, HttpMethod, NamedTemplate};
use anyhow::{Context, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use reqwest::header::{ACCEPT, HeaderMap, HeaderName, HeaderValue};
use serde_json::{Map, Value};
use url::Url;

use crate::custom::{
    CallError,
    call::Call,
    template::{Filled, Template, plain, reads_parameter},
};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub struct Templates<'a> {
    path: Template,
    query: Vec<(&'a str, Template)>,
    headers: Vec<(&'a str, Template)>,
    pub body: Option<Template>,
    method: HttpMethod,
}

pub(super) struct Parts {
    pub url: Url,
    pub headers: HeaderMap,
    pub body: Option<Value>,
}

impl<'a> Templates<'a> {
    /// An error comes with the field at fault.
    pub fn parse(config: &'a HttpConfig) -> Result<Self, (&'static str, anyhow::Error)> {
        let pairs = |pairs: &'a [NamedTemplate]| -> Result<_> {
            pairs.iter().map(|pair| Ok((pair.name.as_str(), Template::parse(&pair.value)?))).collect()
        };
        let body = (!config.body.is_empty()).then(|| Template::parse(&config.body));
        Ok(Self {
            path: Template::parse_path(&config.path).map_err(|error| ("config.path", error))?,
            query: pairs(&config.query).map_err(|error| ("config.query", error))?,
            headers: pairs(&config.headers).map_err(|error| ("config.headers", error))?,
            body: body.transpose().map_err(|error| ("config.body", error))?,
            method: config.method,
        })
    }

    /// Every template, with the name of its config field.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &Template)> {
        [("config.path", &self.path)]
            .into_iter()
            .chain(self.query.iter().map(|(_, value)| ("config.query", value)))
            .chain(self.headers.iter().map(|(_, value)| ("config.headers", value)))
            .chain(self.body.iter().map(|body| ("config.body", body)))
    }

    /// Returns a function that says whether any template uses a parameter.
    pub fn places(&self) -> Result<impl Fn(&str) -> bool + use<>> {
        let names = self.all().map(|(_, template)| template.names()).collect::<Result<Vec<_>>>()?.concat();
        Ok(move |parameter: &str| reads_parameter(&names, parameter))
    }

    pub(super) fn fill(&self, mut url: Url, call: &Call) -> Result<Parts, CallError> {
        let path = self.path(call)?;
        if !path.is_empty() {
            url.set_path(&format!("{}/{}", url.path().trim_end_matches('/'), path.trim_start_matches('/')));
        }
        let mut query = Vec::new();
        for (name, template) in &self.query {
            query.extend(template.text(call)?.map(|value| (*name, value)));
        }
        let is_placed = self.places()?;
        let others = call.input.iter().filter(|(name, _)| !is_placed(name));
        let body = match &self.body {
            Some(template) => Some(template.json(call)?),
            None if self.method == HttpMethod::Get => {
                for (name, value) in others {
                    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                    query.extend(values.iter().map(|value| (name.as_str(), plain(value))));
                }
                None
            }
            None => {
                let fields: Map<_, _> = others.map(|(name, value)| (name.clone(), value.clone())).collect();
                (!fields.is_empty() || self.method != HttpMethod::Delete).then_some(fields.into())
            }
        };
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        Ok(Parts { url, headers: self.headers(call)?, body })
    }

    fn path(&self, call: &Call) -> Result<String, CallError> {
        let mut path = String::new();
        for piece in self.path.fill(call)? {
            match piece {
                Filled::Text(text) => path += text,
                // An empty value would turn /orders/{id} into the list of every customer's orders.
                Filled::Value(value, source) if plain(&value).trim().is_empty() => {
                    return Err(CallError::BadInput(format!("The address needs a value for {source}.")));
                }
                Filled::Value(value, _) => path.extend(utf8_percent_encode(&plain(&value), RESERVED)),
            }
        }
        // Check the decoded path, since some servers decode a slash before they route, and some ignore what follows a
        // `;`.
        let decoded = percent_decode_str(&path).decode_utf8_lossy();
        if decoded.split(['/', '\\']).any(|segment| matches!(segment.split(';').next(), Some("." | ".."))) {
            return Err(CallError::BadInput(
                "A value in the address cannot hold \".\" or \"..\" as a step.".to_owned(),
            ));
        }
        Ok(path)
    }

    fn headers(&self, call: &Call) -> Result<HeaderMap, CallError> {
        let mut headers = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static("application/json"))]);
        for (name, template) in &self.headers {
            let Some(value) = template.text(call)? else { continue };
            let refusal = |_| CallError::BadInput(format!("The value for the header {name} cannot hold a line break."));
            let mut value = HeaderValue::from_bytes(value.as_bytes()).map_err(refusal)?;
            value.set_sensitive(true);
            headers.insert(name.parse::<HeaderName>().context("A header's name is invalid")?, value);
        }
        Ok(headers)
    }
}
