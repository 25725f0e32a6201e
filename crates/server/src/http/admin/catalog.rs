//! A site's catalog: its state, its imports, and its products.

use std::collections::BTreeMap;

use aisle_api::{
    Problem,
    access::{Area, Level},
    catalog::{
        AddressImport, FieldSummary, Listing, MAX_FILE_BYTES, ProductOrder, ProductPage, ProductQuery, Refresh, Source,
        Status, Upload, ValuePage, ValueQuery,
    },
    catalog_files::FilePreview,
    jobs::{Job, JobKind, JobState},
    paragraphs,
    search::{MeaningState, Placements, Reason, Synonyms},
};
use aisle_catalog::{
    Filter, Hit, OptionFilter, Search, Sort, import,
    import::{FileReader, Refusal, Remote},
};
use aisle_common::text::without_query;
use aisle_outbound::parse_address;
use aisle_tools::built_in::search::CatalogView;
use axum::{
    body::Body,
    http::{HeaderMap, StatusCode},
};
use tokio::task::spawn_blocking;
use utoipa_axum::routes;

use super::{
    Routes,
    json::{Json, Query},
    scope::{Catalog, Edit, Scope, View},
    settings::setting_routes,
};
use crate::{
    http::{
        Error, Result, body,
        caller::{Caller, header},
    },
    jobs,
    jobs::{
        import::{Failure, Task},
        shop_reading,
    },
};

const PAGE_SIZE: usize = 24;
const MAX_PAGE_SIZE: usize = 100;

type Started = Result<(StatusCode, Json<Job>)>;

pub fn routes() -> Routes {
    let imports = Routes::new().routes(routes!(from_address, stop)).routes(routes!(upload)).routes(routes!(refresh));
    let imports = imports.routes(routes!(accept, discard)).routes(routes!(restore)).routes(routes!(preview));
    let reading = Routes::new().routes(routes!(search)).routes(routes!(look_up)).routes(routes!(fields));
    let schedule = setting_routes!(Refresh, Catalog, "/api/sites/{site}/settings/catalog-refresh");
    let synonyms = setting_routes!(Synonyms, Catalog, "/api/sites/{site}/settings/search-synonyms", then refresh);
    let placements = setting_routes!(Placements, Catalog, "/api/sites/{site}/settings/search-placements", then refresh);
    imports
        .merge(reading)
        .merge(schedule)
        .merge(synonyms)
        .merge(placements)
        .routes(routes!(status))
        .routes(routes!(values))
}

/// Read the catalog's counts, source and latest import
#[utoipa::path(get, path = "/api/sites/{site}/catalog", responses((status = 200, body = Status)))]
async fn status(scope: View<Catalog>) -> Result<Json<Status>> {
    let store = scope.store();
    let job = store.job(JobKind::Import).await?;
    if job.as_ref().is_some_and(|job| job.state == JobState::Done) {
        // Another replica may have run it, and a finished job beside the old counts would mislead.
        scope.site.catalog_loader().refresh().await?;
    }
    let failure = match job.as_ref().and_then(|job| job.error.as_ref()) {
        Some(error) => Some(match store.record("").await? {
            Some(Failure(problem)) => problem,
            None => import::problem(&anyhow::anyhow!("{error}")),
        }),
        None => None,
    };
    let held = store.held_catalog().await?.map(|(_, hold)| hold);
    // A person has decided on that import since.
    let failure = failure.filter(|problem| problem.code != "held" || held.is_some());
    let stored = store.stored_catalog().await?.filter(|_| scope.site.catalog_loader().previewed_at().is_none());
    let catalog = scope.site.catalog();
    let products = catalog.products();
    let meaning = scope.site.meaning_state(&scope.app.options().search_model);
    let is_demo = catalog.source().is_none() && !products.is_empty();
    Ok(Json(Status {
        products: products.len(),
        variants: products.iter().map(|product| product.variants.len()).sum(),
        sold_out: products.iter().filter(|product| !product.is_available()).count(),
        view_only: products.iter().filter(|product| !product.can_add_to_cart).count(),
        unlinked: products.iter().filter(|product| !is_demo && !product.url.starts_with("http")).count(),
        currency: catalog.currency().to_owned(),
        cart: catalog.ids(),
        is_demo,
        is_indexing: matches!(meaning, MeaningState::Loading | MeaningState::Indexing),
        meaning,
        source: catalog.source().map(|source| Source { name: visible_address(&scope, &source.name), ..source.clone() }),
        imported_at: stored.map(|stored| stored.imported_at),
        refresh_hours: store.setting::<Refresh>().await?.hours,
        report: job.as_ref().and_then(|job| serde_json::from_value(job.report.clone()?).ok()),
        job,
        failure,
        held,
        previous: store.previous_catalog().await?.map(|(_, previous)| previous),
    }))
}

/// Import from a shop's address or a feed's, and again on a schedule
#[utoipa::path(post, path = "/api/sites/{site}/catalog/import", responses((status = 202, body = Job)))]
async fn from_address(scope: Edit<Catalog>, Json(given): Json<AddressImport>) -> Started {
    let refuse = |code, why| Problem::new(code, format!("{why}.")).at("address").quoting(&given.address);
    let address = parse_address(&given.address).map_err(|why| refuse("address", why))?;
    scope.app.outbound().guard().check(&address).map_err(|why| refuse("private-address", why))?;
    let currency = checked_currency(given.currency)?;
    let remote = Remote { address, currency, shop_url: String::new(), is_operators: false };
    start(&scope, Task::Fetch { remote, is_accepted: given.accept }).await
}

/// Stop the running import. The catalog stays as it is, unless the import was already being served
#[utoipa::path(delete, path = "/api/sites/{site}/catalog/import", responses((status = 204)))]
async fn stop(scope: Edit<Catalog>) -> Result<StatusCode> {
    scope.store().ask_job_to_stop(JobKind::Import).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Import the file that is the request's body
#[utoipa::path(
    post,
    path = "/api/sites/{site}/catalog/upload",
    params(Upload),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 202, body = Job))
)]
async fn upload(scope: Edit<Catalog>, Query(file): Query<Upload>, headers: HeaderMap, body: Body) -> Started {
    let mut name = file.name.clone();
    paragraphs("name", &mut name, 255)?;
    checked_currency(file.currency.clone())?;
    let (reader, bytes) = receive(&scope, &file, &headers, body).await?;
    let read = spawn_blocking(move || reader.read(&bytes)).await.map_err(anyhow::Error::from)?;
    let import = shop_reading::remember(scope.store(), read.map_err(|error| import::problem(&error))?).await?;
    let import = import.described(|source| source.name = name).into();
    start(&scope, Task::File { import, is_accepted: file.accept }).await
}

/// Show the first rows and the first product of the file that is the request's body, and store nothing
#[utoipa::path(
    post,
    path = "/api/sites/{site}/catalog/preview",
    params(Upload),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = FilePreview))
)]
async fn preview(
    scope: Edit<Catalog>,
    Query(file): Query<Upload>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<FilePreview>> {
    let (reader, bytes) = receive(&scope, &file, &headers, body).await?;
    Ok(Json(spawn_blocking(move || reader.preview(&bytes)).await.map_err(anyhow::Error::from)?))
}

async fn receive(scope: &Scope, file: &Upload, headers: &HeaderMap, body: Body) -> Result<(FileReader, Vec<u8>)> {
    let reader = shop_reading::file_reader(scope.store(), file.choices()?, "").await?;
    if header(headers, "content-length").and_then(|length| length.parse().ok()) > Some(MAX_FILE_BYTES) {
        return Err(Error::new(StatusCode::PAYLOAD_TOO_LARGE, import::problem(&Refusal::TooLarge.into())));
    }
    Ok((
        FileReader { asks_about_tax: file.ask_tax, ..reader },
        body::read_file(&scope.app, body, MAX_FILE_BYTES).await?,
    ))
}

/// Read the live source again now
#[utoipa::path(post, path = "/api/sites/{site}/catalog/refresh", responses((status = 202, body = Job)))]
async fn refresh(scope: Edit<Catalog>) -> Started {
    if jobs::import::live_source(&scope.site).await?.is_none() {
        return Err(Error::conflict("not-live", "This catalog was not imported from an address."));
    }
    start(&scope, Task::Refresh { is_scheduled: false }).await
}

/// Serve the import that is held
#[utoipa::path(post, path = "/api/sites/{site}/catalog/held", responses((status = 204)))]
async fn accept(scope: Edit<Catalog>) -> Result<StatusCode> {
    let (generation, _) = scope.store().held_catalog().await?.ok_or_else(|| Error::not_found("held import"))?;
    jobs::import::serve_stored(&scope.site, generation).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Discard the import that is held, and keep the live catalog
#[utoipa::path(delete, path = "/api/sites/{site}/catalog/held", responses((status = 204)))]
async fn discard(scope: Edit<Catalog>) -> Result<StatusCode> {
    scope.store().held_catalog().await?.ok_or_else(|| Error::not_found("held import"))?;
    scope.store().keep_served_catalog(false).await?;
    scope.store().withdraw_refresh_failure(JobKind::Import).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Bring back the previous catalog. The current one becomes the previous one
#[utoipa::path(post, path = "/api/sites/{site}/catalog/restore", responses((status = 204)))]
async fn restore(scope: Edit<Catalog>) -> Result<StatusCode> {
    let (generation, _) =
        scope.store().previous_catalog().await?.ok_or_else(|| Error::not_found("previous catalog"))?;
    jobs::import::serve_stored(&scope.site, generation).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// A source's query can hold a token, which only those who can import may see.
pub(super) fn visible_address(scope: &Scope, address: &str) -> String {
    if scope.role.level(Area::Catalog) == Level::Edit { address.to_owned() } else { without_query(address) }
}

fn checked_currency(code: String) -> Result<Option<String>> {
    if code.trim().is_empty() {
        return Ok(None);
    }
    import::parse_currency(&code).map_err(|refusal| import::problem(&refusal.into()))?;
    Ok(Some(code))
}

async fn start(scope: &Scope, task: Task) -> Started {
    let job = jobs::import::start(&scope.app, &scope.site, task).await?;
    Ok((
        StatusCode::ACCEPTED,
        Json(job.ok_or_else(|| Error::conflict("job-running", "An import is already running."))?),
    ))
}

/// Search the products, sold out or not
#[utoipa::path(
    get,
    path = "/api/sites/{site}/catalog/products",
    params(ProductQuery),
    responses((status = 200, body = ProductPage))
)]
async fn search(scope: View<Catalog>, caller: Caller, Query(asked): Query<ProductQuery>) -> Result<Json<ProductPage>> {
    let ProductQuery { query, product_type, min_price, max_price, option, in_stock, on_sale, sort, offset, limit } =
        asked;
    let given = |value: String| Some(value).filter(|value| !value.is_empty());
    let options = given(option).map(|value| OptionFilter { any_of: vec![value], ..OptionFilter::default() });
    let (product_types, options) = (Vec::from_iter(given(product_type)), Vec::from_iter(options));
    let filter = Filter { min_price, max_price, product_types, options, on_sale, in_stock };
    let sort = match sort {
        ProductOrder::Relevance => Sort::Relevance,
        ProductOrder::PriceAscending => Sort::PriceAscending,
        ProductOrder::PriceDescending => Sort::PriceDescending,
        ProductOrder::Newest => Sort::Newest,
        ProductOrder::BestSelling => Sort::BestSelling,
        ProductOrder::TopRated => Sort::TopRated,
    };
    let catalog = scope.site.catalog();
    let limit = limit.unwrap_or(PAGE_SIZE).min(MAX_PAGE_SIZE);
    let found = catalog.explain_search(&Search { query, filter, sort }, offset, limit);
    let products = found.hits.into_iter().zip(found.reasons).map(|(hit, reason)| listing(hit, Some(reason), &caller));
    let corrections = found.corrections.into_iter().map(|correction| [correction.typed, correction.read_as]);
    Ok(Json(ProductPage { total: found.total, products: products.collect(), corrections: corrections.collect() }))
}

/// Look a product up by its id or a variant's
#[utoipa::path(get, path = "/api/sites/{site}/catalog/products/{id}", responses((status = 200, body = Listing)))]
async fn look_up(scope: View<Catalog>, caller: Caller) -> Result<Json<Listing>> {
    let catalog = scope.site.catalog();
    Ok(Json(listing(catalog.look_up(scope.param("id")).ok_or_else(|| Error::not_found("product"))?, None, &caller)))
}

fn listing(Hit { product, variant }: Hit, reason: Option<Reason>, caller: &Caller) -> Listing {
    let mut codes = BTreeMap::<_, Vec<_>>::new();
    for (variant_id, code) in product.details.codes() {
        codes.entry(variant_id.to_owned()).or_default().push(code.to_owned());
    }
    Listing {
        product: product.for_card(&caller.origin),
        variant_id: variant.id.clone(),
        can_add_to_cart: product.can_add_to_cart,
        description: product.description.clone(),
        product_type: product.product_type.clone(),
        vendor: product.vendor.clone(),
        tags: product.tags.clone(),
        codes,
        reason,
    }
}

/// List the fields that products can be told apart by
#[utoipa::path(get, path = "/api/sites/{site}/catalog/fields", responses((status = 200, body = Vec<FieldSummary>)))]
async fn fields(scope: View<Catalog>) -> Json<Vec<FieldSummary>> {
    Json(CatalogView::whole(&scope.site.catalog()).fields().fields)
}

/// List a field's values
#[utoipa::path(
    get,
    path = "/api/sites/{site}/catalog/values",
    params(ValueQuery),
    responses((status = 200, body = ValuePage))
)]
async fn values(scope: View<Catalog>, Query(asked): Query<ValueQuery>) -> Result<Json<ValuePage>> {
    let request =
        aisle_tools::built_in::search::ValuesRequest { field: asked.field, offset: asked.offset, limit: asked.limit };
    let page = CatalogView::whole(&scope.site.catalog()).values(&request);
    Ok(Json(page.map_err(|why| Problem::new("no-field", why).at("field").quoting(&request.field))?))
}
