//! The catalog's four operations, each as a tool of its own.

use aisle_api::custom_tools::{CatalogOperation, DataSourceConfig, EVERY_FIELD, ToolConfig, ToolSpec, TrialResult};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    built_in::search::{CatalogView, FIELDS, LOOK_UP, LookUpRequest, SEARCH, SearchRequest, VALUES, ValuesRequest},
    custom::{CallError, call::Call},
    schema_of,
};

pub fn generated() -> [ToolSpec; 4] {
    CatalogOperation::ALL.map(|operation| {
        let (name, slug, description) = match operation {
            CatalogOperation::Search => ("Search the catalog", "catalog_search", SEARCH),
            CatalogOperation::Lookup => ("Look up products", "catalog_lookup", LOOK_UP),
            CatalogOperation::Inspect => ("Inspect the catalog's fields", "catalog_fields", FIELDS),
            CatalogOperation::Enumerate => ("List a field's values", "catalog_values", VALUES),
        };
        let config = ToolConfig::DataSource(DataSourceConfig { operation, ..DataSourceConfig::default() });
        ToolSpec { visible_fields: vec![EVERY_FIELD.to_owned()], ..ToolSpec::new(name, slug, description, config) }
    })
}

pub fn input_schema(operation: CatalogOperation) -> Value {
    match operation {
        CatalogOperation::Search => schema_of::<SearchRequest>(),
        CatalogOperation::Lookup => schema_of::<LookUpRequest>(),
        CatalogOperation::Inspect => json!({ "type": "object", "properties": {} }),
        CatalogOperation::Enumerate => schema_of::<ValuesRequest>(),
    }
}

pub(super) fn run(config: &DataSourceConfig, call: &Call<'_>, trace: &mut TrialResult) -> Result<(), CallError> {
    let (catalog, most) = (&call.services.catalog, usize::from(config.max_results));
    let (view, capped) =
        (CatalogView::new(catalog, call.turn), |limit: Option<usize>| Some(limit.unwrap_or(most).min(most)));
    let result = match config.operation {
        CatalogOperation::Search => {
            let request: SearchRequest = read(call)?;
            view.search(&SearchRequest { limit: capped(request.limit), ..request }).map(|found| json!(found))
        }
        CatalogOperation::Lookup => match read::<LookUpRequest>(call)? {
            request if request.ids.len() > most => Err(format!("Give {most} ids at most.")),
            request => view.look_up(&request).map(|found| json!(found)),
        },
        CatalogOperation::Inspect => Ok(json!(view.fields())),
        CatalogOperation::Enumerate => {
            let request: ValuesRequest = read(call)?;
            view.values(&ValuesRequest { limit: capped(request.limit), ..request }).map(|found| json!(found))
        }
    };
    trace.raw = Some(result.map_err(CallError::BadInput)?);
    Ok(())
}

fn read<Request: DeserializeOwned>(call: &Call) -> Result<Request, CallError> {
    Request::deserialize(&call.input).map_err(|error| CallError::BadInput(format!("The input is invalid: {error}.")))
}
