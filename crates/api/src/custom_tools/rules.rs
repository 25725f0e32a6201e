//! The rules for a tool's fields that need nothing from the server.

use super::*;
use crate::{Problem, at_most, connections::header_name, identifier, line, paragraphs, within};

const MAX_TEMPLATE_LENGTH: usize = 20_000;
const MAX_SCHEMA_BYTES: usize = 20_000;

impl Check for ToolSpec {
    fn check(&mut self) -> Result<(), Problem> {
        line("name", &mut self.name, 100)?;
        line("slug", &mut self.slug, 64)?;
        let is_plain = self.slug.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        if !is_plain || !self.slug.starts_with(|c: char| c.is_ascii_lowercase()) {
            let problem = Problem::new("slug", "Use lowercase letters, digits and underscores, as in order_status.");
            return Err(problem.at("slug").quoting(&self.slug));
        }
        paragraphs("description", &mut self.description, 2000)?;
        required("description", &self.description)?;
        list("tags", &mut self.tags, 20, 40)?;
        list("visible_fields", &mut self.visible_fields, 200, 200)?;
        self.visible_fields.iter().try_for_each(|path| field_path("visible_fields", path))?;
        within("timeout_ms", self.timeout_ms, 100..=MAX_TIMEOUT_MS)?;
        schema("output_schema", self.output_schema.as_ref())?;
        self.question_kinds.sort();
        self.question_kinds.dedup();
        if self.writes && self.allows_direct_call {
            let why = "A tool that writes asks the shopper first, so it cannot be called without a message.";
            return Err(Problem::new("direct-write", why).at("allows_direct_call"));
        }
        self.check_parameters()?;
        self.check_display()?;
        self.check_config()
    }
}

impl ToolSpec {
    fn check_parameters(&mut self) -> Result<(), Problem> {
        let kind = self.config.kind();
        if matches!(kind, ToolKind::DataSource | ToolKind::WebSearch) {
            self.parameters.clear();
        }
        at_most("parameters", self.parameters.len(), 50)?;
        let mut names = Vec::new();
        for (index, parameter) in self.parameters.iter_mut().enumerate() {
            parameter.check(kind, &names).map_err(|problem| problem.in_list("parameters", index))?;
            names.push(parameter.name.clone());
        }
        Ok(())
    }

    fn check_display(&self) -> Result<(), Problem> {
        let Some(roles) = &self.display else { return Ok(()) };
        required("display.title", &roles.title)?;
        required("display.price", &roles.price)?;
        required("display.currency", &roles.currency)?;
        let currency = if roles.fixed_currency().is_some() { "" } else { &roles.currency };
        for (field, role) in [
            ("display.title", roles.title.as_str()),
            ("display.image", &roles.image),
            ("display.price", &roles.price),
            ("display.link", &roles.link),
            ("display.currency", currency),
        ] {
            let path = if roles.records.is_empty() { role.to_owned() } else { format!("{}.{role}", roles.records) };
            if !role.is_empty() && !self.visible_fields.iter().any(|visible| covers(visible, &path)) {
                let problem = Problem::new("hidden-field", format!("A card cannot show {path}, which is not visible."));
                return Err(problem.at(field).quoting(path));
            }
        }
        Ok(())
    }

    fn check_config(&mut self) -> Result<(), Problem> {
        match &mut self.config {
            ToolConfig::Http(http) => http.check(self.writes),
            ToolConfig::Mcp(mcp) => {
                line("config.connection_id", &mut mcp.connection_id, 64)?;
                line("config.tool", &mut mcp.tool, 200)
            }
            ToolConfig::DataSource(source) => within("config.max_results", source.max_results, 1..=MAX_RESULTS),
            ToolConfig::WebSearch(search) => {
                line("config.secret", &mut search.secret, 64)?;
                list("config.include_domains", &mut search.include_domains, 100, 253)?;
                list("config.exclude_domains", &mut search.exclude_domains, 100, 253)?;
                within("config.max_results", search.max_results, 1..=MAX_RESULTS)
            }
            ToolConfig::SmartFunction(function) => {
                paragraphs("config.prompt", &mut function.prompt, MAX_TEMPLATE_LENGTH)?;
                required("config.prompt", &function.prompt)?;
                paragraphs("config.model", &mut function.model, 200)?;
                within("config.temperature", function.temperature.unwrap_or_default(), 0.0..=2.0)?;
                within("config.max_tokens", function.max_tokens.unwrap_or(1), 1..=32_000)
            }
            ToolConfig::Script(script) => {
                paragraphs("config.code", &mut script.code, 50_000)?;
                required("config.code", &script.code)
            }
        }
    }
}

impl Parameter {
    fn check(&mut self, kind: ToolKind, earlier_names: &[String]) -> Result<(), Problem> {
        if kind != ToolKind::Mcp {
            identifier("name", &self.name)?;
            paragraphs("description", &mut self.description, 1000)?;
            schema("schema", self.schema.as_ref())?;
        }
        if let FilledBy::Customer { claim } = &mut self.source {
            line("source", claim, 100)?;
        }
        if earlier_names.contains(&self.name) {
            let problem = Problem::new("repeated", format!("Two parameters are called {}.", self.name));
            return Err(problem.at("name").quoting(&self.name));
        }
        Ok(())
    }
}

impl HttpConfig {
    fn check(&mut self, writes: bool) -> Result<(), Problem> {
        line("config.connection_id", &mut self.connection_id, 64)?;
        paragraphs("config.path", &mut self.path, 2000)?;
        paragraphs("config.body", &mut self.body, MAX_TEMPLATE_LENGTH)?;
        for (field, pairs) in [("config.query", &mut self.query), ("config.headers", &mut self.headers)] {
            at_most(field, pairs.len(), 30)?;
            for (index, pair) in pairs.iter_mut().enumerate() {
                let name = match field {
                    "config.headers" => header_name("name", &mut pair.name),
                    _ => line("name", &mut pair.name, 100),
                };
                name.and_then(|()| line("value", &mut pair.value, 2000)).map_err(|why| why.in_list(field, index))?;
            }
        }
        self.answer_statuses.sort_unstable();
        self.answer_statuses.dedup();
        self.answer_statuses.iter().try_for_each(|status| within("config.answer_statuses", *status, 400..=499))?;
        within("config.retries", self.retries, 0..=MAX_RETRIES)?;
        let is_get = self.method == HttpMethod::Get;
        let refusal = if self.retries > 0 && (writes || !is_get) {
            Problem::new("unsafe-retry", "Only a GET that does not write is safe to repeat.").at("config.retries")
        } else if is_get && !self.body.is_empty() {
            Problem::new("get-body", "A GET has no body.").at("config.body")
        } else if !is_get && self.method != HttpMethod::Post && !writes {
            Problem::new("must-write", "PUT, PATCH and DELETE change things. Mark the tool as writing.").at("writes")
        } else {
            return Ok(());
        };
        Err(refusal)
    }
}

/// Whether showing one field shows `path` too.
pub fn covers(visible: &str, path: &str) -> bool {
    let is_inside = |rest: &str| rest.is_empty() || rest.starts_with(['.', '[']);
    visible == EVERY_FIELD || path.strip_prefix(visible).is_some_and(is_inside)
}

fn field_path(field: &str, path: &str) -> Result<(), Problem> {
    let is_step = |(index, step): (usize, &str)| {
        let name = step.trim_end_matches("[]");
        !name.contains(['[', ']', '*']) && (!name.is_empty() || (index == 0 && !step.is_empty()))
    };
    if path != EVERY_FIELD && !path.split('.').enumerate().all(is_step) {
        let problem =
            Problem::new("field-path", format!("\"{path}\" is not a field such as eta.date or items[].name."));
        return Err(problem.at(field).quoting(path));
    }
    Ok(())
}

fn required(field: &str, text: &str) -> Result<(), Problem> {
    if text.is_empty() { Err(Problem::new("required", "This cannot be empty.").at(field)) } else { Ok(()) }
}

/// Drops blank entries and repeats.
fn list(field: &str, entries: &mut Vec<String>, max_count: usize, max_length: usize) -> Result<(), Problem> {
    let mut seen = std::collections::BTreeSet::new();
    entries.retain(|entry| !entry.trim().is_empty() && seen.insert(entry.trim().to_owned()));
    at_most(field, entries.len(), max_count)?;
    entries.iter_mut().try_for_each(|entry| line(field, entry, max_length))
}

fn schema(field: &str, schema: Option<&Value>) -> Result<(), Problem> {
    if schema.is_some_and(|schema| !schema.is_object() || schema.to_string().len() > MAX_SCHEMA_BYTES) {
        let why = format!("A JSON Schema must be an object of {MAX_SCHEMA_BYTES} bytes at most.");
        return Err(Problem::new("schema", why).at(field));
    }
    Ok(())
}
