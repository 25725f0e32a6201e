//! What follows from an edit of a tool, so that its parameters stay as their author set them.

use serde_json::json;

use super::*;
use crate::identifier;

impl ToolSpec {
    /// Keeps the parameters in step with the path or the prompt: `{number}` needs no second mention, a name that is
    /// changed in either place changes in the other, and one that is gone from the path is gone from the list.
    pub fn follow_template(&mut self, before: &Self) {
        self.rename_in_path(before);
        let (earlier, names) = (before.names_in_template(), self.names_in_template());
        let is_declared = |name: &String| self.parameters.iter().any(|known| known.name == *name);
        let mut undeclared = Vec::from_iter(names.iter().filter(|name| !is_declared(name))).into_iter();
        let gone = Vec::from_iter(earlier.iter().filter(|name| !names.contains(name) && !self.is_in_a_template(name)));
        self.parameters.retain_mut(|parameter| {
            !gone.contains(&&parameter.name) || undeclared.next().map(|name| parameter.name.clone_from(name)).is_some()
        });
        let declare = |name: &String| Parameter { name: name.clone(), is_required: true, ..Parameter::default() };
        self.parameters.extend(undeclared.map(declare));
    }

    /// Turns to another of an MCP server's tools. What the author changed in the `earlier` suggestion stays, as does who
    /// fills each parameter that is in `known`.
    pub fn pick_mcp_tool(&mut self, suggested: Self, earlier: Option<&Self>, known: &[Parameter]) {
        let follow = |own: &mut String, new: String, part: fn(&Self) -> &String| {
            if own.is_empty() || earlier.is_some_and(|earlier| part(earlier) == own) {
                *own = new;
            }
        };
        follow(&mut self.name, suggested.name, |spec| &spec.name);
        follow(&mut self.slug, suggested.slug, |spec| &spec.slug);
        follow(&mut self.description, suggested.description, |spec| &spec.description);
        self.writes = suggested.writes || (self.writes && earlier.is_none_or(|earlier| !earlier.writes));
        (self.config, self.parameters) = (suggested.config, suggested.parameters);
        for parameter in &mut self.parameters {
            if let Some(known) = known.iter().rfind(|known| known.name == parameter.name) {
                parameter.source = known.source.clone();
            }
        }
    }

    /// For each parameter that was renamed in the list.
    fn rename_in_path(&mut self, before: &Self) {
        let ToolConfig::Http(http) = &mut self.config else { return };
        let has = |list: &[Parameter], name: &str| list.iter().any(|known| known.name == name);
        for (old, new) in before.parameters.iter().zip(&self.parameters) {
            if !has(&self.parameters, &old.name) && !has(&before.parameters, &new.name) {
                for start in ["{", "{input."] {
                    http.path = http.path.replace(&format!("{start}{}}}", old.name), &format!("{start}{}}}", new.name));
                }
            }
        }
    }

    fn names_in_template(&self) -> Vec<String> {
        let (template, is_path) = match &self.config {
            ToolConfig::Http(http) => (&http.path, true),
            ToolConfig::SmartFunction(function) => (&function.prompt, false),
            _ => return Vec::new(),
        };
        let mut names = Vec::new();
        for (inside, _) in template.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            let name =
                inside.trim().strip_prefix("input.").or(is_path.then_some(inside)).unwrap_or_default().to_owned();
            if name != "userInput" && identifier("", &name).is_ok() && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn is_in_a_template(&self, name: &str) -> bool {
        let (templates, mention) = (json!(self.config).to_string(), format!("input.{name}"));
        templates.split(&mention).skip(1).any(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A name that starts with `my_` is filled by the customer.
    fn tool(path: &str, body: &str, names: &[&str]) -> ToolSpec {
        let config = ToolConfig::Http(HttpConfig { path: path.into(), body: body.into(), ..HttpConfig::default() });
        let parameter = |name: &&str| {
            let source =
                if name.starts_with("my_") { FilledBy::Customer { claim: "sub".into() } } else { FilledBy::Model };
            Parameter { name: (*name).to_owned(), is_required: true, source, ..Parameter::default() }
        };
        ToolSpec { parameters: names.iter().map(parameter).collect(), ..ToolSpec::new("", "", "", config) }
    }

    #[track_caller]
    fn check(mut edited: ToolSpec, expected: ToolSpec) {
        edited.follow_template(&tool("/{my_id}/{order}", "", &["my_id", "order"]));
        assert_eq!(edited, expected);
    }

    #[test]
    fn parameters_follow_the_path() {
        let both = ["my_id", "order"];
        check(tool("/{my_key}/{order}", "", &both), tool("/{my_key}/{order}", "", &["my_key", "order"]));
        check(tool("/{my_id}/{order}", "", &["my_key", "order"]), tool("/{my_key}/{order}", "", &["my_key", "order"]));
        check(tool("/{my_id}", "", &both), tool("/{my_id}", "", &["my_id"]));
        check(tool("/{my_id}", "{{input.order}}", &both), tool("/{my_id}", "{{input.order}}", &both));
        check(tool("/{my_id}/{order}/{n}", "", &both), tool("/{my_id}/{order}/{n}", "", &["my_id", "order", "n"]));
    }

    #[test]
    fn another_mcp_tool_keeps_what_its_author_set() {
        let suggested = |name: &str| {
            let parameters = vec![Parameter { name: "my_id".into(), ..Parameter::default() }];
            ToolSpec { parameters, ..ToolSpec::new(name, name, name, ToolConfig::Mcp(McpConfig::default())) }
        };
        let mut spec = ToolSpec { name: "Own".into(), visible_fields: vec!["status".into()], ..suggested("first") };
        spec.pick_mcp_tool(suggested("second"), Some(&suggested("first")), &tool("", "", &["my_id"]).parameters);
        assert_eq!([&spec.name, &spec.description, &spec.visible_fields[0]], ["Own", "second", "status"]);
        assert_eq!(Vec::from_iter(spec.customer_claims()), ["sub"]);
    }
}
