//! `TestApp`, which drives the real router, and the catalogs and databases that tests run on.

mod member;
pub mod model;
mod shopper;
mod stand_in;

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use aisle_api::agents::VersionSpec;
use aisle_catalog::{Contents, import};
use aisle_language::model::Model;
use aisle_outbound::Guard;
use aisle_protocol::{Json, Message};
use aisle_server::{
    App, Options,
    chat::Timing,
    http,
    search_model::{Hub, SearchModel},
};
use aisle_store::Store;
use aisle_tools::{ToolResult, Toolbox, TurnSetup};
use axum::{
    Router,
    body::{Body, to_bytes},
    http::Request,
    response::Response,
};
pub use member::{Answer, Member, PASSWORD};
use serde_json::{Value, json};
pub use shopper::{Events, Reply, Shopper};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
pub use stand_in::StandIn;
use tempfile::TempDir;
use tokio::sync::OnceCell;
use tower::ServiceExt;
use uuid::Uuid;

pub const OUTFITTERS: &str = include_str!("../outfitters.csv");
pub const ORIGIN: &str = "http://aisle.test:4600";

pub fn outfitters() -> Contents {
    import::read(OUTFITTERS.as_bytes(), Some("USD")).unwrap().contents
}

/// Quick timers, and a guard that lets the tests' own stand-ins be reached and looks up no name.
pub fn options() -> Options {
    let timing = Timing { poll: Duration::from_millis(20), heartbeat: Duration::from_millis(50), ..Timing::default() };
    let no_dns = Arc::new(|_| Box::pin(async { Err(std::io::ErrorKind::NotFound.into()) }) as _);
    Options {
        timing,
        has_rate_limits: false,
        guard: Guard::with_lookup(vec![url::Host::Ipv4([127, 0, 0, 1].into())], no_dns),
        ..Options::default()
    }
}

/// The real model. The first use on a machine fetches it.
pub async fn search_model() -> Arc<Model> {
    static MODEL: OnceCell<Arc<Model>> = OnceCell::const_new();
    let open = async || Model::open(&Hub::from_environment().fetch().await.unwrap()).unwrap().into();
    MODEL.get_or_init(open).await.clone()
}

/// The test harness hides what a passing test prints with `eprintln!`.
pub fn tell_of_skip(why: &str) {
    _ = writeln!(io::stderr(), "skipped: {why}");
}

/// A file of the real data kept beside the repository, if it is there.
pub fn shared_file(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !path.exists() {
        tell_of_skip(&format!("../shared/data/{name} is absent"));
        return None;
    }
    Some(path)
}

/// An empty database. Opening it twice gives what two processes would have.
#[derive(Clone)]
pub enum Database {
    Sqlite(Arc<TempDir>),
    Postgres(String),
}

impl Database {
    pub fn sqlite() -> Self {
        Self::Sqlite(Arc::new(tempfile::Builder::new().prefix("aisle ?#%é ").tempdir().unwrap()))
    }

    /// SQLite, and PostgreSQL if `AISLE_TEST_DATABASE_URL` names a scratch cluster.
    pub async fn each() -> Vec<Self> {
        let Ok(url) = env::var("AISLE_TEST_DATABASE_URL") else { return vec![Self::sqlite()] };
        let schema = format!("test_{}", Uuid::new_v4().simple());
        let mut connection = PgConnection::connect(&url).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(format!("CREATE SCHEMA {schema}"))).execute(&mut connection).await.unwrap();
        let separator = if url.contains('?') { '&' } else { '?' };
        vec![Self::sqlite(), Self::Postgres(format!("{url}{separator}options=-csearch_path%3D{schema}"))]
    }

    /// SQLite, unless `AISLE_TEST_ALL_ON_POSTGRES` is set too.
    pub async fn usual() -> Self {
        match env::var_os("AISLE_TEST_ALL_ON_POSTGRES") {
            Some(_) => Self::each().await.into_iter().nth(1).expect("AISLE_TEST_DATABASE_URL is set"),
            None => Self::sqlite(),
        }
    }

    /// A connection that has migrated nothing.
    pub async fn connect(&self) -> sqlx::AnyConnection {
        sqlx::any::install_default_drivers();
        let url = match self {
            Self::Sqlite(folder) => {
                let file = url::Url::from_file_path(folder.path().join("aisle.db")).unwrap();
                format!("sqlite:{}?mode=rwc", file.path())
            }
            Self::Postgres(url) => url.clone(),
        };
        sqlx::AnyConnection::connect(&url).await.unwrap()
    }

    pub async fn run(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await.unwrap();
    }

    pub async fn count(&self, table: &str) -> i64 {
        sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {table}")))
            .fetch_one(&mut self.connect().await)
            .await
            .unwrap()
    }

    pub async fn open(&self) -> Store {
        match self {
            Self::Sqlite(folder) => Store::sqlite(folder.path()).await.unwrap(),
            Self::Postgres(url) => Store::postgres(url).await.unwrap(),
        }
    }
}

#[derive(Clone)]
pub struct TestApp {
    pub app: App,
    router: Router,
    pub database: Database,
}

impl TestApp {
    pub async fn new() -> Self {
        Self::selling(outfitters()).await
    }

    pub async fn selling(contents: Contents) -> Self {
        Self::start(&Database::usual().await, Some(contents), options()).await
    }

    /// With its catalog and pages ready to search by meaning, which takes some seconds.
    pub async fn with_meaning(contents: Contents) -> Self {
        let model = search_model().await;
        let options = Options { search_model: SearchModel::ready(model.clone()), ..options() };
        let app = Self::start(&Database::usual().await, Some(contents), options).await;
        app.app.first_site().index_meaning(model).await.unwrap();
        app
    }

    pub async fn start(database: &Database, preview: Option<Contents>, options: Options) -> Self {
        let app = App::start(database.open().await, preview, options).await.unwrap();
        Self { router: http::router(app.clone()), app, database: database.clone() }
    }

    /// One app for each kind of database.
    pub async fn on_each_database() -> Vec<Self> {
        let mut apps = Vec::new();
        for database in Database::each().await {
            apps.push(Self::start(&database, Some(outfitters()), options()).await);
        }
        apps
    }

    /// Makes a changed copy of the live version live.
    pub async fn configure(&self, change: impl FnOnce(&mut VersionSpec)) {
        let store = self.app.store();
        let mut agent = store.answering_agent().await.unwrap().unwrap();
        change(&mut agent.live.spec);
        let live_version_id = Some(store.add_version(&agent.id, &agent.live.spec).await.unwrap().id);
        store
            .update_agent(&agent, &aisle_api::agents::AgentEdit { live_version_id, ..Default::default() })
            .await
            .unwrap();
    }

    /// The live version's tools, for a turn that follows `history`.
    pub async fn toolbox(&self, history: Vec<Message>) -> Toolbox {
        aisle_tools::offer(self.tool_resources(), self.turn_setup().await, String::new(), history).await.unwrap()
    }

    pub async fn turn_setup(&self) -> TurnSetup {
        let version = self.app.store().answering_agent().await.unwrap().unwrap().live;

        TurnSetup { version, origin: ORIGIN.to_owned(), is_playground: false, customer: None, visitor: None }
    }

    pub fn tool_resources(&self) -> aisle_tools::ToolResources {
        self.app.tool_resources(self.app.first_site())
    }

    pub fn shopper(&self) -> Shopper {
        Shopper::new(self.clone())
    }

    pub async fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: String) -> Response {
        let request = Request::builder().method(method).uri(path).header("host", ORIGIN.trim_start_matches("http://"));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        self.router.clone().oneshot(request.body(Body::from(body)).unwrap()).await.unwrap()
    }

    pub async fn get(&self, path: &str) -> Response {
        self.request("GET", path, &[], String::new()).await
    }

    pub async fn post(&self, body: &Value) -> Response {
        self.request("POST", "/api/chat", &[("content-type", "application/json")], body.to_string()).await
    }
}

/// Calls a tool as a model would. A call that awaits the browser gives `null`.
pub async fn call(tools: &Toolbox, name: &str, input: Value) -> Result<Value, String> {
    Ok(match tools.call(name, &Json::of(&input)).await? {
        ToolResult::Output(output) => json!(output),
        ToolResult::AwaitsClient => Value::Null,
    })
}

pub async fn text_of(response: Response) -> String {
    String::from_utf8_lossy(&to_bytes(response.into_body(), usize::MAX).await.unwrap()).into_owned()
}

#[track_caller]
pub fn assert_contains(text: &str, expected: &str) {
    assert!(text.contains(expected), "expected {expected:?} in {text:?}");
}

/// Stores and serves a catalog with none of an import's checks.
pub async fn replace_catalog(store: &Store, contents: &Contents) -> anyhow::Result<()> {
    serve_generation(store, store.claim_generation().await?, contents).await
}

pub async fn serve_generation(store: &Store, generation: i64, contents: &Contents) -> anyhow::Result<()> {
    let catalog = aisle_store::NewCatalog { generation, contents, fingerprint: "" };
    store.write_catalog(catalog, &indicatif::ProgressBar::hidden()).await?;
    store.serve_catalog(generation, None).await
}
