//! The web tools, against stand-ins on loopback that a made-up DNS gives names to.

use std::sync::{Arc, Mutex};

use aisle_api::{
    agents::ChatTool,
    web::{DomainPolicy, Mode},
};
use aisle_outbound::Guard;
use aisle_server::Options;
use aisle_tools::{
    Toolbox,
    web::{SearchProvider, Web, find_chromium},
};
use axum::{
    Json, Router,
    extract::Request,
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
};
use serde_json::{Value, json};
use url::Host;

use crate::support::{Database, Member, StandIn, TestApp, assert_contains, call, options, outfitters, tell_of_skip};

const HOSTS: [&str; 4] = ["news.example", "www.news.example", "rival.example", "cdn.example"];
const PROSE: &str = "Merino keeps its warmth when it is wet, and needs washing far less often than cotton does. ";

/// Every name leads to the same stand-in, but only `HOSTS` are allowed to be on loopback.
struct Fixture {
    app: TestApp,
    owner: Member,
    web: StandIn,
    /// Each request as its host and path, its authorization, and its body.
    seen: Arc<Mutex<Vec<(String, String, Value)>>>,
}

fn respond(path: &str, port: &str) -> Response {
    let hit = |url: &str| json!({ "title": "Wool", "url": url, "content": PROSE, "score": 0.9 });
    let script = |code: String| Html(format!("<title>App</title><main></main><script>{code}</script>")).into_response();
    match path {
        "/search" => {
            let urls = ["http://rival.example./a", "javascript:alert(1)", "http://notrival.example/b"];
            let ours = format!("http://www.news.example:{port}/article");
            Json(json!({ "results": urls.into_iter().chain([&*ours]).map(hit).collect::<Value>() })).into_response()
        }
        "/spent/search" => {
            let error = json!({ "detail": { "error": "This request exceeds your plan's set usage limit." } });
            (StatusCode::from_u16(432).unwrap(), Json(error)).into_response()
        }
        "/html-only/search" => StatusCode::FORBIDDEN.into_response(),
        "/article" => Html(format!("<nav>Menu</nav><main><h1>Wool</h1><p>{}</p></main>", PROSE.repeat(4))).into_response(),
        "/to-rival" => Redirect::to(&format!("http://rival.example:{port}/article")).into_response(),
        "/to-private" => Redirect::to(&format!("http://intranet.example:{port}/article")).into_response(),
        "/manual.pdf" => ([("content-type", "application/pdf")], "%PDF").into_response(),
        "/huge" => "x".repeat(6_000_000).into_response(),
        "/data" => ([("access-control-allow-origin", "*")], PROSE).into_response(),
        "/app" => script(format!(
            "for (const host of ['rival.example', 'intranet.example', '127.0.0.1', 'cdn.example'])
               fetch(`http://${{host}}:{port}/data`).then((reply) => reply.text()).then((text) =>
                 document.querySelector('main').append(Object.assign(document.createElement('p'), {{ textContent: host + ' ' + text }})));"
        )),
        "/leaves" => script(format!("location = 'http://rival.example:{port}/article'")),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

impl Fixture {
    async fn new(set_up: impl FnOnce(&StandIn) -> Web) -> Self {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let web = StandIn::serve(Router::new().fallback(move |request: Request| async move {
            let (head, body) = request.into_parts();
            let header = |name| head.headers.get(name).map_or("", |value| value.to_str().unwrap()).to_owned();
            // SearXNG's limiter takes such a request for a bot's.
            let is_bare = header("accept-language").is_empty() || !header("accept-encoding").contains("gzip");
            if is_bare && head.uri.query().is_some_and(|query| query.contains("format=json")) {
                return StatusCode::TOO_MANY_REQUESTS.into_response();
            }
            let (host, body) = (header("host"), axum::body::to_bytes(body, usize::MAX).await.unwrap());
            let (name, port) = host.split_once(':').unwrap();
            let body = serde_json::from_slice(&body).unwrap_or_default();
            log.lock().unwrap().push((format!("{name}{}", head.uri), header("authorization"), body));
            respond(head.uri.path(), port)
        }))
        .await;
        let loopback = Arc::new(|_| Box::pin(async { Ok(vec![[127_u8, 0, 0, 1].into()]) }) as _);
        let guard = Guard::with_lookup(HOSTS.map(|host| Host::parse(host).unwrap()).into(), loopback);
        let options = Options { guard, web: set_up(&web), ..options() };
        let app = TestApp::start(&Database::sqlite(), Some(outfitters()), options).await;
        app.configure(|spec| spec.tools = vec![ChatTool::WebSearch, ChatTool::WebPageReading]).await;
        Self { owner: app.owner().await, app, web, seen }
    }

    async fn with_tavily() -> Self {
        Self::new(|web| Web {
            search: Some(SearchProvider::tavily(&web.url(""), "tvly-key").unwrap()),
            ..Web::default()
        })
        .await
    }

    fn address(&self, host: &str, path: &str) -> String {
        self.web.origin.replace("127.0.0.1", host) + path
    }

    async fn after(&self, text: &str) -> Toolbox {
        let asked = serde_json::from_value(self.app.shopper().message(text)).unwrap();
        self.app.toolbox(vec![asked, aisle_protocol::Message::assistant("reply")]).await
    }

    async fn search(&self, query: &str) -> Result<Vec<String>, String> {
        let found = call(&self.after("hello").await, "web_search", json!({ "query": query })).await?;
        let host = |hit: &Value| hit["url"].as_str().unwrap().split([':', '/']).nth(3).unwrap().to_owned();
        Ok(found["results"].as_array().unwrap().iter().map(host).collect())
    }

    /// Reads an address that the shopper has just written.
    async fn read(&self, host: &str, path: &str) -> Result<Value, String> {
        let url = self.address(host, path);
        call(&self.after(&format!("What does ({url}) say?")).await, "web_page_reading", json!({ "url": url })).await
    }

    async fn set(&self, name: &str, setting: Value) -> Value {
        self.owner.put(&format!("settings/{name}"), setting).await.ok()
    }

    fn requests(&self) -> Vec<String> {
        self.seen.lock().unwrap().iter().map(|(address, ..)| address.clone()).collect()
    }
}

#[tokio::test]
async fn a_policy_takes_bare_host_names_only() {
    let fixture = Fixture::new(|_| Web::default()).await;
    let saved = fixture
        .set("web-fetch-policy", json!({ "mode": "block", "domains": [" A.example", "a.example", "Bücher.example"] }));
    assert_eq!(saved.await["domains"], json!(["a.example", "bücher.example"]));
    assert_eq!(fixture.owner.get("settings/web-search-policy").await.ok(), json!({ "mode": "open", "domains": [] }));

    let save = async |domains: Value| {
        fixture.owner.put("settings/web-fetch-policy", json!({ "mode": "allow", "domains": domains })).await
    };
    for entry in
        ["https://a.example", "a.example/path", "a.example:80", "*.a.example", "a example", "10.0.0.1", "a", ""]
    {
        assert_eq!(save(json!([entry])).await.refused(400, &format!("\"{entry}\""))["field"], "domains");
    }
    let many = |count| (0..count).map(|number| format!("d{number}.example")).collect();
    save(many(100)).await.ok();
    save(many(101)).await.refused(400, "100 at most");

    let mut policy = DomainPolicy { mode: Mode::Allow, domains: vec!["a.example".to_owned()] };
    policy.set_mode(Mode::Block);
    assert!(policy.domains.is_empty());
}

#[tokio::test]
async fn a_policy_goes_to_tavily_and_is_applied_again_to_its_results() {
    let fixture = Fixture::with_tavily().await;
    fixture.set("web-search-policy", json!({ "mode": "allow", "domains": [] })).await;
    assert_eq!(fixture.search("wool").await.unwrap(), ["rival.example.", "notrival.example", "www.news.example"]);
    fixture.set("web-search-policy", json!({ "mode": "allow", "domains": ["news.example"] })).await;
    assert_eq!(fixture.search("wool").await.unwrap(), ["www.news.example"]);
    fixture.set("web-search-policy", json!({ "mode": "block", "domains": ["rival.example"] })).await;
    fixture.set("web-search", json!({ "depth": "advanced", "results": 1 })).await;
    assert_eq!(fixture.search("wool").await.unwrap(), ["notrival.example"]);
    fixture.owner.put("settings/web-search", json!({ "results": 21 })).await.refused(400, "1 to 20");

    let seen = fixture.seen.lock().unwrap();
    assert_eq!((&*seen[1].1, &seen[1].2["include_domains"]), ("Bearer tvly-key", &json!(["news.example"])));
    let expected = json!({
        "query": "wool", "search_depth": "advanced", "max_results": 1,
        "include_domains": [], "exclude_domains": ["rival.example"],
    });
    assert_eq!(seen[2].2, expected);
}

#[tokio::test]
async fn searxng_needs_no_key_and_takes_no_commands_from_the_query() {
    let fixture =
        Fixture::new(|web| Web { search: Some(SearchProvider::searxng(&web.url("/")).unwrap()), ..Web::default() })
            .await;
    fixture.set("web-search-policy", json!({ "mode": "block", "domains": ["rival.example"] })).await;
    assert_eq!(fixture.search("!!g wool & silk").await.unwrap(), ["notrival.example", "www.news.example"]);
    assert_eq!(
        fixture.requests(),
        ["127.0.0.1/search?q=g+wool+%26+silk+-site%3Arival.example&format=json&safesearch=1"]
    );
}

#[tokio::test]
async fn searxng_is_sent_an_allow_list_whole_or_not_at_all_and_the_start_of_a_block_list() {
    let fixture =
        Fixture::new(|web| Web { search: Some(SearchProvider::searxng(&web.url("/")).unwrap()), ..Web::default() })
            .await;
    for (count, sent) in [(2, 2), (10, 10), (11, 0)] {
        let domains = (1..count).map(|number| format!("d{number}.example")).chain(["news.example".to_owned()]);
        fixture.set("web-search-policy", json!({ "mode": "allow", "domains": Vec::from_iter(domains) })).await;
        assert_eq!(fixture.search("wool").await.unwrap(), ["www.news.example"]);
        assert_eq!(fixture.requests().last().unwrap().matches("site%3A").count(), sent);
    }
    assert_contains(&fixture.requests()[0], "q=wool+site%3Ad1.example+OR+site%3Anews.example&");

    let domains = Vec::from_iter((0..11).map(|number| format!("d{number}.example")));
    fixture.set("web-search-policy", json!({ "mode": "block", "domains": domains })).await;
    fixture.search("wool").await.unwrap();
    assert_eq!(fixture.requests().last().unwrap().matches("-site%3A").count(), 10);
}

#[tokio::test]
async fn a_providers_refusal_names_its_cause_and_no_provider_means_no_tool() {
    let with = |search: fn(&StandIn) -> SearchProvider| {
        Fixture::new(move |web| Web { search: Some(search(web)), ..Web::default() })
    };
    let spent = with(|web| SearchProvider::tavily(&web.url("/spent"), "key").unwrap()).await;
    assert_contains(&spent.search("wool").await.unwrap_err(), "432: This request exceeds");
    let html_only = with(|web| SearchProvider::searxng(&web.url("/html-only")).unwrap()).await;
    assert_contains(&html_only.search("wool").await.unwrap_err(), "search.formats");
    assert!(!Fixture::new(|_| Web::default()).await.after("hello").await.has("web_search"));
}

#[tokio::test]
async fn a_page_is_read_only_where_the_shopper_or_a_search_pointed_and_the_two_share_three_calls() {
    let fixture = Fixture::with_tavily().await;
    let (article, found) =
        (fixture.address("news.example", "/article"), fixture.address("www.news.example", "/article"));
    let read = async |tools: &Toolbox, url: &str| call(tools, "web_page_reading", json!({ "url": url })).await;
    for invented in
        [format!("{article}?leak=1"), format!("{article}/more"), fixture.address("news.example", "/"), found.clone()]
    {
        assert_contains(&read(&fixture.after(&article).await, &invented).await.unwrap_err(), "only an address");
    }
    assert!(fixture.requests().is_empty());
    for written in [
        format!("see {article}."),
        format!("[this]({article})"),
        format!("見て{article}。"),
        article.replace("http://", ""),
    ] {
        assert_eq!(read(&fixture.after(&written).await, &article).await.unwrap()["title"], "Wool", "{written}");
    }

    let tools = fixture.after("Is wool warm?").await;
    call(&tools, "web_search", json!({ "query": "wool" })).await.unwrap();
    let text = read(&tools, &found).await.unwrap()["text"].to_string();
    assert!(text.contains(PROSE.trim()) && !text.contains("Menu"), "{text}");
    read(&tools, &found).await.unwrap();
    assert_contains(
        &call(&tools, "web_search", json!({ "query": "more" })).await.unwrap_err(),
        "Answer from what you have",
    );
    assert!(tools.offered().iter().filter(|tool| tool.name.starts_with("web_")).all(|tool| tool.is_untrusted));
}

#[tokio::test]
async fn a_blocked_or_private_host_is_refused_before_any_request_even_after_a_redirect() {
    let fixture = Fixture::new(|_| Web::default()).await;
    fixture.set("web-fetch-policy", json!({ "mode": "block", "domains": ["rival.example"] })).await;
    for (host, path, why) in [
        ("rival.example", "/article", "does not allow"),
        ("shop.rival.example", "/article", "does not allow"),
        ("news.example", "/to-rival", "does not allow"),
        ("intranet.example", "/article", "private network"),
        ("127.0.0.1", "/article", "private network"),
        ("news.example", "/to-private", "private network"),
    ] {
        assert_contains(&fixture.read(host, path).await.unwrap_err(), why);
    }
    assert_eq!(fixture.requests(), ["news.example/to-rival", "news.example/to-private"]);
}

#[tokio::test]
async fn what_cannot_be_read_says_why() {
    let fixture = Fixture::new(|_| Web::default()).await;
    for (path, why) in [("/gone", "404"), ("/manual.pdf", "application/pdf"), ("/huge", "larger than the limit")] {
        assert_contains(&fixture.read("news.example", path).await.unwrap_err(), why);
    }
    assert_contains(&fixture.read("news.example", "/app").await.unwrap()["notes"].to_string(), "has no Chromium");
}

#[tokio::test]
async fn a_nearly_empty_page_is_rendered_and_its_own_requests_are_guarded() {
    let Some(chromium) = std::env::var_os("CHROMIUM").map(Into::into).or_else(find_chromium) else {
        return tell_of_skip("rendering needs a Chromium on PATH, or in CHROMIUM");
    };
    let fixture = Fixture::new(|_| Web { chromium: Some(chromium), ..Web::default() }).await;
    fixture.set("web-fetch-policy", json!({ "mode": "block", "domains": ["rival.example"] })).await;
    let count = |address| fixture.requests().iter().filter(|seen| *seen == address).count();
    assert_contains(&fixture.read("news.example", "/app").await.unwrap()["text"].to_string(), "cdn.example Merino");
    assert_eq!(count("news.example/app"), 2);

    fixture.set("web-rendering", json!({ "always": true })).await;
    assert_contains(&fixture.read("news.example", "/to-rival").await.unwrap_err(), "could not be loaded");
    assert_eq!(count("news.example/to-rival"), 1);
    assert!(fixture.read("news.example", "/leaves").await.is_err());
    let is_allowed = |address: &String| address.starts_with("news.example/") || address.starts_with("cdn.example/");
    assert!(fixture.requests().iter().all(is_allowed), "{:?}", fixture.requests());
}
