//! What the server checks before it saves or publishes a tool, so that a mistake is found then and not by a shopper.

use aisle_api::{
    Problem,
    agents::{ChatTool, VersionSpec},
    connections::ConnectionKind,
    custom_tools::{FilledBy, HttpConfig, Parameter, ToolConfig, ToolKind, ToolSpec},
    secrets::Constants,
    web::check_domains,
};
use aisle_protocol::tools;
use aisle_store::Store;
use iso_currency::Currency;
use serde_json::Value;

use super::{
    CustomToolServices,
    connections::StoredConnection,
    input_schema,
    kinds::{mcp, request::Templates, script},
    schema::property,
    secrets::is_named_by_merchant,
    sentence,
    template::Template,
};

pub enum SaveError {
    /// The merchant can correct it.
    Refused(Box<Problem>),
    Failed(anyhow::Error),
}

impl From<Problem> for SaveError {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem.into())
    }
}

impl From<anyhow::Error> for SaveError {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

type Result<T> = std::result::Result<T, SaveError>;

/// Names that the widget treats specially, in addition to those of the chat tools.
const RESERVED: &[&str] = &[
    tools::CHANGE_CART,
    tools::FIND_SHOP_ORDERS,
    crate::built_in::person::NAME,
    tools::SEARCH_PRODUCTS,
    tools::SUGGESTIONS,
    tools::ADD_TO_CART_REQUEST,
];

/// Validates a tool. An MCP tool is first updated to its server's current definition.
pub async fn check(services: &CustomToolServices, spec: &mut ToolSpec) -> Result<()> {
    let store = &services.store;
    if ChatTool::ALL.map(ChatTool::name).iter().chain(RESERVED).any(|name| *name == spec.slug) {
        let problem = Problem::new("slug-taken", format!("{} is the name of a built-in tool.", spec.slug));
        return Err(problem.at("slug").quoting(&spec.slug).into());
    }
    if let Some(connection) = connection(store, spec).await?.filter(|it| it.kind == ConnectionKind::Mcp) {
        follow_server(services, &connection, spec).await?;
    }
    let (constants, known) = (store.setting().await?, store.secrets().await?);
    match &mut spec.config {
        ToolConfig::Http(config) => check_http(config, &spec.parameters, &constants)?,
        ToolConfig::SmartFunction(function) => {
            let prompt = Template::parse(&function.prompt).map_err(|error| invalid("config.prompt", &error))?;
            if prompt.secrets().next().is_some() {
                let problem = Problem::new("secret-in-prompt", "A model is never shown a secret.");
                return Err(problem.at("config.prompt").into());
            }
            check_names("config.prompt", &prompt, &spec.parameters, &constants)?;
        }
        ToolConfig::Script(config) => script::check_syntax(&config.code)
            .await
            .map_err(|error| Problem::new("script", sentence(&error.to_string())).at("config.code").quoting(error))?,
        ToolConfig::WebSearch(search) => {
            check_domains("config.include_domains", &mut search.include_domains)?;
            check_domains("config.exclude_domains", &mut search.exclude_domains)?;
        }
        ToolConfig::Mcp(_) | ToolConfig::DataSource(_) => {}
    }
    for (field, name) in secrets_of(spec) {
        if !is_named_by_merchant(&name) || known.iter().all(|secret| secret.name != name) {
            let problem = Problem::new("no-secret", format!("There is no secret called {name}."));
            return Err(problem.at(field).quoting(name).into());
        }
    }
    if let Some(code) = spec.display.as_ref().and_then(|roles| roles.fixed_currency())
        && Currency::from_code(code).is_none()
    {
        let problem = Problem::new("currency", format!("{code} is not an ISO 4217 code."));
        return Err(problem.at("display.currency").quoting(code).into());
    }
    check_schemas(spec)
}

/// The secrets that a tool names, each with its field.
pub fn secrets_of(spec: &ToolSpec) -> Vec<(&'static str, String)> {
    match &spec.config {
        ToolConfig::WebSearch(search) => vec![("config.secret", search.secret.clone())],
        ToolConfig::Http(config) => (Templates::parse(config).iter().flat_map(Templates::all))
            .flat_map(|(field, template)| template.secrets().map(move |name| (field, name.to_owned())))
            .collect(),
        _ => Vec::new(),
    }
}

/// A version can only name tools that exist.
pub async fn check_version(store: &Store, spec: &VersionSpec) -> Result<()> {
    let tools = store.custom_tools().await?;
    match spec.custom_tools.iter().find(|named| tools.iter().all(|tool| tool.id != named.id)) {
        Some(named) => {
            Err(Problem::new("not-found", "There is no such custom tool.").at("custom_tools").quoting(&named.id).into())
        }
        None => Ok(()),
    }
}

async fn connection(store: &Store, spec: &ToolSpec) -> Result<Option<StoredConnection>> {
    let Some(id) = spec.config.connection_id() else { return Ok(None) };
    let kind = if spec.config.kind() == ToolKind::Mcp { ConnectionKind::Mcp } else { ConnectionKind::Http };
    let found = store.record::<StoredConnection>(id).await?.filter(|connection| connection.kind == kind);
    let problem = || Problem::new("not-found", "There is no such connection of this kind.").at("config.connection_id");
    Ok(Some(found.ok_or_else(problem)?))
}

async fn follow_server(
    services: &CustomToolServices,
    connection: &StoredConnection,
    spec: &mut ToolSpec,
) -> Result<()> {
    let ToolConfig::Mcp(config) = &mut spec.config else { return Ok(()) };
    let listed = mcp::list(services, connection).await.map_err(|error| unreachable(&error))?;
    let gone = || Problem::new("mcp-tool", format!("The MCP server lists no tool called {}.", config.tool));
    let found = listed.into_iter().find(|tool| tool.name == config.tool);
    config.definition = found.ok_or_else(|| gone().at("config.tool").quoting(&config.tool))?.definition;
    let parameters = mcp::parameters(&config.definition, &spec.parameters);
    // If the server renamed a parameter that the customer's token fills, the model could fill the new one with anyone's
    // id.
    let mut bound = spec.parameters.iter().filter(|parameter| parameter.source != FilledBy::Model);
    if let Some(lost) = bound.find(|bound| parameters.iter().all(|parameter| parameter.name != bound.name)) {
        let why = format!("The MCP tool has no parameter {}. Choose again who fills each one.", lost.name);
        return Err(Problem::new("mcp-parameter", why).at("parameters").quoting(&lost.name).into());
    }
    spec.parameters = parameters;
    Ok(())
}

pub fn unreachable(error: &anyhow::Error) -> Problem {
    Problem::new("mcp-unreachable", sentence(&format!("{error:#}"))).quoting(format!("{error:#}"))
}

fn check_http(config: &HttpConfig, parameters: &[Parameter], constants: &Constants) -> Result<()> {
    let templates = Templates::parse(config).map_err(|(field, error)| invalid(field, &error))?;
    templates.all().try_for_each(|(field, template)| check_names(field, template, parameters, constants))?;
    let is_placed = templates.places().map_err(|error| invalid("config", &error))?;
    let mut unplaced = parameters.iter().map(|parameter| &parameter.name).filter(|name| !is_placed(name));
    // A parameter that no template uses would be dropped, or would clash with a query value of the same name. Either
    // could remove a filter on the customer.
    let (field, lost) = match &templates.body {
        Some(body) => {
            body.check_json().map_err(|error| invalid("config.body", &error))?;
            ("config.body", unplaced.next())
        }
        None => ("config.query", unplaced.find(|name| config.query.iter().any(|pair| pair.name == **name))),
    };
    lost.map_or(Ok(()), |name| {
        let why = format!("No template uses the parameter {name}. Write {{{{input.{name}}}}}, or remove it.");
        Err(Problem::new("unused-parameter", why).at(field).quoting(name).into())
    })
}

fn check_names(field: &str, template: &Template, parameters: &[Parameter], constants: &Constants) -> Result<()> {
    for name in template.names().map_err(|error| invalid(field, &error))? {
        let mut steps = name.split('.');
        let is_known = match (steps.next().unwrap_or_default(), steps.next()) {
            ("input", Some(step)) => parameters.iter().any(|parameter| parameter.name == step),
            ("consts", Some(step)) => constants.values.contains_key(step),
            (root, _) => ["input", "consts", "vars", "results", "userInput"].contains(&root),
        };
        if !is_known {
            return Err(Problem::new("unknown-name", format!("Nothing is called {name}."))
                .at(field)
                .quoting(name)
                .into());
        }
    }
    Ok(())
}

fn check_schemas(spec: &ToolSpec) -> Result<()> {
    let compile = |field, schema: &Value| {
        let problem = |error| Problem::new("schema", format!("This is not a valid JSON Schema: {error}.")).at(field);
        jsonschema::validator_for(schema).map_err(problem)
    };
    compile("parameters", &input_schema(spec))?;
    spec.output_schema.iter().try_for_each(|schema| compile("output_schema", schema).map(drop))?;
    for parameter in spec.parameters.iter().filter(|_| spec.config.kind() != ToolKind::Mcp) {
        if let FilledBy::Constant { value } = &parameter.source
            && !compile("parameters", &property(parameter))?.is_valid(value)
        {
            let problem = Problem::new("constant", format!("The constant does not fit {}'s type.", parameter.name));
            return Err(problem.at("parameters").quoting(&parameter.name).into());
        }
    }
    Ok(())
}

fn invalid(field: &str, error: &anyhow::Error) -> Problem {
    Problem::new("template", sentence(&format!("{error:#}"))).at(field).quoting(format!("{error:#}"))
}
