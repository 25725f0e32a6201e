use std::{
    collections::HashMap,
    io::Write,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use aisle_api::pages::{CrawlSettings, PageFilter, SkipReason, StoredPages};
use aisle_outbound::{Guard, Lookup, Outbound};
use aisle_pages::crawl::Source;
use aisle_server::jobs::crawl::crawl;
use axum::{
    Router,
    body::Body,
    extract::Request,
    http::{HeaderName, Response},
};
use indicatif::ProgressBar;

use crate::support::{Database, StandIn, TestApp, assert_contains, options};

#[derive(Clone)]
struct Answer(u16, Vec<(&'static str, String)>, Vec<u8>);

/// A site whose paths give their answers in turn, and then the last one again.
pub struct Shop {
    pub server: StandIn,
    answers: Arc<Mutex<HashMap<String, Vec<Answer>>>>,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Shop {
    pub async fn open() -> Self {
        let (answers, asked) = (Arc::<Mutex<HashMap<String, Vec<Answer>>>>::default(), Arc::<Mutex<Vec<_>>>::default());
        let (known, log) = (answers.clone(), asked.clone());
        let router = Router::new().fallback(async move |request: Request| {
            let path = request.uri().to_string();
            let host = request.headers()["host"].to_str().unwrap();
            log.lock().unwrap().push(path.clone());
            let Answer(status, headers, body) = match known.lock().unwrap().get_mut(&path) {
                _ if host.starts_with("shop.test") => {
                    Answer(301, vec![("location", format!("http://www.{host}{path}"))], vec![])
                }
                Some(answers) if answers.len() > 1 => answers.remove(0),
                Some(answers) => answers[0].clone(),
                None => Answer(404, vec![], vec![]),
            };
            let response = Response::builder().status(status);
            let response = headers
                .into_iter()
                .fold(response, |all, (name, value)| all.header(HeaderName::from_static(name), value));
            response.body(Body::from(body)).unwrap()
        });
        Self { server: StandIn::serve(router).await, answers, asked }
    }

    fn set(&self, path: &str, status: u16, header: (&'static str, &str), body: impl Into<Vec<u8>>) {
        let answer = Answer(status, vec![(header.0, header.1.to_owned())], body.into());
        self.answers.lock().unwrap().insert(path.to_owned(), vec![answer]);
    }

    fn file(&self, path: &str, body: impl Into<Vec<u8>>) {
        self.set(path, 200, ("content-type", "text/plain"), body);
    }

    pub fn page(&self, path: &str, head: &str, links: &str) {
        let links: String = links.split_whitespace().map(|link| format!("<a href='{link}'>Link</a>")).collect();
        self.set(path, 200, ("content-type", "text/html"), format!("{head}<nav>{links}</nav><p>Text of {path}"));
    }

    pub fn status(&self, path: &str, status: u16) {
        self.set(path, status, ("content-type", "text/html"), "");
    }

    fn times_asked(&self, path: &str) -> usize {
        self.asked.lock().unwrap().iter().filter(|asked| *asked == path).count()
    }

    pub async fn crawl(&self, app: &TestApp, path: &str) -> Result<StoredPages, String> {
        let (source, start) = (Source::Web(app.app.outbound().clone()), self.server.url(path));
        crawl(app.app.store(), source, &start, false, &ProgressBar::hidden())
            .await
            .map_err(|error| format!("{error:#}"))
    }
}

async fn paths(app: &TestApp) -> String {
    let pages = app.app.store().list_pages(&PageFilter::default()).await.unwrap().pages;
    let mut paths: Vec<_> = pages.iter().map(|page| format!("/{}", page.url.splitn(4, '/').last().unwrap())).collect();
    paths.sort();
    paths.join(" ")
}

fn skipped(stored: &StoredPages, reason: SkipReason) -> u64 {
    stored.report.skipped.iter().find(|group| group.reason == reason).map_or(0, |group| group.count)
}

#[tokio::test]
async fn it_follows_links_and_every_kind_of_sitemap_on_the_one_site() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    let origin = &shop.server.origin;
    shop.file("/robots.txt", format!("Sitemap: {origin}/index.xml"));
    let index = format!(
        "<sitemapindex><sitemap><loc>{origin}/a.xml.gz</loc></sitemap><sitemap><loc>{origin}/index.xml</loc></sitemap></sitemapindex>"
    );
    shop.file("/index.xml", index);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(packed, "<urlset><url><loc> {origin}/p?a=1&amp;b=2 </loc><image:loc>{origin}/photo</image:loc></url>")
        .unwrap();
    write!(packed, "<url><loc><![CDATA[{origin}/cdata]]></loc></url></urlset>").unwrap();
    shop.file("/a.xml.gz", packed.finish().unwrap());
    shop.file("/sitemap.xml", format!("{origin}/plain\n"));
    shop.page("/", "", "linked https://other.example/x mailto:a@b.example /photo.jpg");
    for path in ["/linked", "/p?a=1&b=2", "/cdata", "/plain"] {
        shop.page(path, "", "/");
    }
    assert_eq!(shop.crawl(&app, "/").await.unwrap().report.skipped, []);
    assert_eq!(paths(&app).await, "/ /cdata /linked /p?a=1&b=2 /plain");
    assert_eq!(app.app.store().site().await.unwrap().unwrap().address, *origin);
}

#[tokio::test]
async fn it_obeys_robots_and_noindex_and_keeps_out_of_traps() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    shop.file(
        "/robots.txt",
        "\u{feff}User-agent: aislebot\nDisallow: /private\nAllow: /private/open$\n\nUser-agent: *\nDisallow: /",
    );
    let never =
        "/private/x /cart /en/account/login /search?q=a /all?sort_by=price /all?filter.v.size=m /p?add-to-cart=1";
    shop.page("/", "", &format!("{never} /private/open /hidden /by-header /products/cart /to-private"));
    shop.file("/sitemap.xml", "<sitemapindex><sitemap><loc>/private/map.xml</loc></sitemap></sitemapindex>");
    shop.page("/hidden", "<meta name=ROBOTS content='NOINDEX, follow'>", "/behind");
    shop.set("/by-header", 200, ("x-robots-tag", "noindex"), "<p>Text");
    shop.set("/to-private", 302, ("location", "/private/x"), "");
    shop.page("/behind", "<meta name=robots content='nofollow, max-image-preview:none'>", "/unfollowed");
    ["/private/open", "/products/cart"].iter().for_each(|path| shop.page(path, "", ""));
    let stored = shop.crawl(&app, "/").await.unwrap();
    assert_eq!(paths(&app).await, "/ /behind /private/open /products/cart");
    let reasons = [SkipReason::Robots, SkipReason::NotContent, SkipReason::Noindex];
    assert_eq!(reasons.map(|reason| skipped(&stored, reason)), [1, 6, 2]);
    assert!(never.split(' ').chain(["/unfollowed", "/private/map.xml"]).all(|path| shop.times_asked(path) == 0));
}

#[tokio::test]
async fn a_failing_or_forbidding_robots_file_keeps_it_out() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    shop.page("/", "", "");
    shop.status("/robots.txt", 500);
    assert_contains(&shop.crawl(&app, "/").await.unwrap_err(), "keep out");
    shop.file("/robots.txt", "User-agent: *\nDisallow: /");
    assert_contains(&shop.crawl(&app, "/").await.unwrap_err(), "robots.txt forbids");
    assert_eq!(shop.times_asked("/"), 0);
}

#[tokio::test]
async fn it_waits_as_long_as_the_site_asks() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    shop.file("/robots.txt", "User-agent: *\nCrawl-delay: 0.1");
    shop.page("/", "", "/a /b");
    ["/a", "/b"].iter().for_each(|path| shop.page(path, "", ""));
    let busy = Answer(429, vec![("retry-after", "1".to_owned())], vec![]);
    shop.answers.lock().unwrap().get_mut("/a").unwrap().insert(0, busy);
    let began = Instant::now();
    shop.crawl(&app, "/").await.unwrap();
    assert!(began.elapsed() >= Duration::from_millis(1400));
    assert_eq!((&*paths(&app).await, shop.times_asked("/a")), ("/ /a /b", 2));
}

#[tokio::test]
async fn a_page_is_stored_once_however_it_is_addressed() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    shop.page("/", "", "/a?utm_source=x /a?variant=1#top /a/ /old /copy /dir /away /loop.html /lost /logo /huge");
    shop.page("/a", "", "");
    shop.set("/old", 301, ("location", "/a"), "");
    shop.page("/copy", "<link rel=canonical href=/a>", "");
    shop.set("/dir", 301, ("location", "/dir/"), "");
    shop.page("/dir/", "<link rel=canonical href=/>", "");
    shop.set("/away", 302, ("location", "https://other.example/"), "");
    shop.page("/loop.html", "<link rel=canonical href=/loop>", "");
    shop.set("/loop", 301, ("location", "/loop.html"), "");
    shop.set("/logo", 200, ("content-type", "image/png"), "");
    shop.set("/huge", 200, ("content-type", "text/html"), vec![b' '; 5_000_001]);
    let stored = shop.crawl(&app, "/").await.unwrap();
    assert_eq!((&*paths(&app).await, shop.times_asked("/a")), ("/ /a /dir/ /loop.html", 1));
    let reasons = [SkipReason::Elsewhere, SkipReason::NotFound, SkipReason::NotHtml, SkipReason::TooLarge];
    assert_eq!(reasons.map(|reason| skipped(&stored, reason)), [1; 4]);
    assert_contains(&shop.crawl(&app, "/away").await.unwrap_err(), "Read https://other.example/ instead");
}

#[tokio::test]
async fn a_bare_domain_that_redirects_to_www_is_the_same_site() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    let port = shop.server.url("/").port().unwrap();
    shop.page("/", "", &format!("http://shop.test:{port}/a"));
    shop.set("/a", 200, ("content-type", "text/html; charset=windows-1252"), &b"<h1>Caf\xe9</h1>Text"[..]);
    let hosts = ["shop.test", "www.shop.test"].map(|host| url::Host::parse(host).unwrap());
    let to_stand_in: Lookup = Arc::new(|_| Box::pin(async { Ok(vec![[127_u8, 0, 0, 1].into()]) }) as _);
    let source = Source::Web(Outbound::new(Guard::with_lookup(hosts.into(), to_stand_in)).unwrap());
    let start = format!("http://shop.test:{port}").parse().unwrap();
    crawl(app.app.store(), source, &start, false, &ProgressBar::hidden()).await.unwrap();
    let listed = app.app.store().list_pages(&PageFilter::default()).await.unwrap().pages.remove(1);
    assert_eq!((listed.url, &*listed.title), (format!("http://www.shop.test:{port}/a"), "Café"));
}

#[tokio::test]
async fn a_start_path_and_a_page_limit_bound_it() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    shop.page("/fr", "", "/ /fry /fr/a /fr/b /fr/c");
    ["/", "/fry", "/fr/a", "/fr/b", "/fr/c"].iter().for_each(|path| shop.page(path, "", ""));
    app.app.store().save_setting(&CrawlSettings { max_pages: 3, ..CrawlSettings::default() }).await.unwrap();
    assert_eq!(skipped(&shop.crawl(&app, "/fr").await.unwrap(), SkipReason::OverLimit), 1);
    assert_eq!(paths(&app).await, "/fr /fr/a /fr/b");
}

#[tokio::test]
async fn gone_pages_go_failing_ones_stay_a_while_and_a_failed_crawl_changes_nothing() {
    for app in TestApp::on_each_database().await {
        let shop = Shop::open().await;
        shop.page("/", "", "/gone /flaky");
        shop.page("/flaky", "", "/behind");
        ["/gone", "/behind"].iter().for_each(|path| shop.page(path, "", ""));
        shop.crawl(&app, "/").await.unwrap();
        shop.status("/gone", 404);
        shop.status("/flaky", 500);
        let report = shop.crawl(&app, "/").await.unwrap().report;
        assert_eq!((&*paths(&app).await, report.read, report.kept, report.removed), ("/ /behind /flaky", 2, 1, 1));

        let named = |name, count| (0..count).map(|number| format!("/{name}{number}")).collect::<Vec<_>>();
        let (good, bad) = (named("new", 30), named("broken", 105));
        good.iter().for_each(|path| shop.page(path, "", ""));
        bad.iter().for_each(|path| shop.status(path, 502));
        shop.page("/", "", &[good, bad].concat().join(" "));
        let home = shop.answers.lock().unwrap()["/"][0].clone();
        shop.answers.lock().unwrap().insert("/".to_owned(), vec![home.clone(), home, Answer(502, vec![], vec![])]);
        assert_contains(&shop.crawl(&app, "/").await.unwrap_err(), "stopped answering");
        assert_eq!(paths(&app).await, "/ /behind /flaky");
        assert_eq!(app.app.store().pages_after(3, "").await.unwrap(), []);

        shop.page("/", "", "/flaky");
        shop.crawl(&app, "/").await.unwrap();
        shop.crawl(&app, "/").await.unwrap();
        assert_eq!(paths(&app).await, "/ /behind");
    }
}

#[tokio::test]
async fn another_replica_takes_up_a_finished_crawl_and_never_a_killed_one() {
    for database in Database::each().await {
        let (app, shop) = (TestApp::start(&database, None, options()).await, Shop::open().await);
        let replica = TestApp::start(&database, None, options()).await.app.first_site().clone();
        shop.page("/", "", "");
        shop.crawl(&app, "/").await.unwrap();
        let killed = app.app.store().claim_pages().await.unwrap();
        app.app.store().add_pages(killed, &[("/half".to_owned(), super::page("/half", "Half"))]).await.unwrap();
        replica.refresh().await.unwrap();
        assert!(replica.pages().by_path("/").is_some() && replica.pages().by_path("/half").is_none());
        shop.crawl(&app, "/").await.unwrap();
        assert_eq!(app.app.store().pages_after(killed, "").await.unwrap(), []);
        assert!(!app.app.store().serve_pages(killed, None).await.unwrap());
        let stale = replica.pages();
        assert!(stale.read(&[stale.by_path("/").unwrap()]).await.unwrap()[0].is_some());
    }
}

#[tokio::test]
async fn a_crawl_that_finds_a_placeholder_is_held_until_a_person_decides() {
    for app in TestApp::on_each_database().await {
        let (shop, owner, all) = (Shop::open().await, app.owner().await, "/a /b /c /d /e");
        let open = || {
            shop.page("/", "", all);
            all.split(' ').for_each(|path| shop.page(path, &format!("<title>{path}</title>"), ""));
        };
        open();
        shop.crawl(&app, "/").await.unwrap();

        all.split(' ').for_each(|path| shop.page(path, "<title>Coming soon</title>", ""));
        assert_contains(&shop.crawl(&app, "/").await.unwrap_err(), "5 of 6 pages would lose their text");
        owner.delete("pages/held").await.ok();
        assert_eq!(app.database.count("pages").await, 6);

        shop.page("/", "<title>Back soon</title>", "");
        assert_contains(&shop.crawl(&app, "/").await.unwrap_err(), "5 of 6 pages would be removed");
        assert_eq!(paths(&app).await, "/ /a /b /c /d /e");
        assert_eq!(owner.get("notices").await.ok()[0]["kind"], "crawl_held");
        assert_eq!(owner.get("pages/status").await.ok()["held"]["losses"][0]["kind"], "pages");
        owner.post("pages/held", serde_json::json!({})).await.ok();
        assert_eq!(paths(&app).await, "/");
        assert_eq!(owner.get("notices").await.ok(), serde_json::json!([]));
    }
}

#[tokio::test]
async fn a_crawl_from_a_deep_page_gives_the_site_only_its_origin() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    shop.page("/policies/refund-policy", "", "");
    shop.crawl(&app, "/policies/refund-policy").await.unwrap();
    assert_eq!(app.app.store().site().await.unwrap().unwrap().address, shop.server.origin);
}

#[tokio::test]
async fn a_page_is_read_in_the_encoding_that_its_header_or_else_its_meta_names() {
    let (app, shop) = (TestApp::new().await, Shop::open().await);
    let page = |meta: &str, title: &[u8]| [meta.as_bytes(), b"<title>", title, b"</title><p>Text"].concat();
    let equivalent = "<META HTTP-EQUIV='Content-Type' CONTENT='text/html; charset=Shift_JIS'>";
    for (content_type, body, title) in [
        ("text/html", page("<meta charset=windows-1252>", b"Caf\xe9"), "Café"),
        ("text/html", page(equivalent, b"\x95\xd4\x95\x69"), "返品"),
        ("text/html; charset=utf-8", page("<meta charset=windows-1252>", "Café".as_bytes()), "Café"),
        ("text/html", page("<meta charset=utf-16>", "Café".as_bytes()), "Café"),
    ] {
        shop.set("/", 200, ("content-type", content_type), body);
        shop.crawl(&app, "/").await.unwrap();
        assert_eq!(app.app.store().list_pages(&PageFilter::default()).await.unwrap().pages[0].title, title);
    }
}
