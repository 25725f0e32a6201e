//! The `aisle` binary itself.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Output, Stdio},
    thread,
    time::Duration,
};

use axum::{Router, response::Html};
use serde_json::{Value, json};

use crate::{
    live_catalogs::{shopify, shopify_page},
    support::{OUTFITTERS, StandIn, assert_contains},
};

fn aisle(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aisle"));
    command.current_dir(folder).env_remove("DATABASE_URL").env("AISLE_SEARCH_MODEL", "off").args(arguments.split(' '));
    command
}

fn import(folder: &Path, contents: &str) -> Output {
    fs::write(folder.join("products.csv"), contents).unwrap();
    aisle(folder, "import products.csv --currency usd --json").output().unwrap()
}

struct Server {
    process: Child,
    printed: String,
}

impl Server {
    fn start(folder: &Path) -> Self {
        Self::with(folder, "serve --port 0")
    }

    fn with(folder: &Path, arguments: &str) -> Self {
        let mut process = aisle(folder, arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut stdout, mut printed) = (BufReader::new(process.stdout.take().unwrap()), String::new());
        while !printed.contains("</script>") && stdout.read_line(&mut printed).unwrap() > 0 {}
        Self { process, printed }
    }

    fn address(&self) -> &str {
        self.printed.split_once("Shop: http://").unwrap().1.split_once("/demo\n").unwrap().0
    }

    fn sells(&self, handle: &str) -> bool {
        self.send(&format!("GET /demo/products/{handle}"), "").starts_with("HTTP/1.0 200")
    }

    fn ask(&self, text: &str) -> String {
        let message = json!({ "id": "m", "role": "user", "parts": [{ "type": "text", "text": text }] });
        self.send("POST /api/chat", &json!({ "id": "a-conversation-of-this-test", "messages": [message] }).to_string())
    }

    fn send(&self, request: &str, body: &str) -> String {
        let (mut connection, mut response) = (TcpStream::connect(self.address()).unwrap(), String::new());
        let headers =
            format!("host: {}\r\ncontent-type: application/json\r\ncontent-length: {}", self.address(), body.len());
        write!(connection, "{request} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        connection.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn serve_prints_the_shop_the_tag_and_what_the_assistant_is() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let origin = format!("http://{}", server.address());
    assert!(origin.starts_with("http://127.0.0.1:"));
    let tag = format!(r#" src="{origin}/api/aisle.js"></script>"#);
    for expected in [&tag, "built-in demo shop", "rule-based, not a language model"] {
        assert_contains(&server.printed, expected);
    }
}

#[test]
fn import_prints_its_counts_and_a_running_server_takes_it_up() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    assert!(!server.sells("dash"));
    let output = import(folder.path(), OUTFITTERS);
    let skipped = json!([{ "where": "line 12", "why": "\"secret\" is not published" }]);
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed, json!({ "products": 9, "variants": 13, "skipped": skipped }));
    assert_contains(&String::from_utf8_lossy(&output.stderr), "no variant ids");
    assert!((0..300).any(|_| {
        thread::sleep(Duration::from_millis(100));
        server.sells("dash")
    }));
}

#[tokio::test(flavor = "multi_thread")]
async fn serve_sells_a_shops_address_for_one_run_only() {
    let (folder, shop) = (tempfile::tempdir().unwrap(), shopify(shopify_page).await);
    let server = Server::with(folder.path(), &format!("serve --port 0 --catalog {}", shop.origin));
    assert_contains(&server.printed, "3 products with 3 variants, priced in KWD");
    assert_contains(&server.ask("mug"), shop.url("/products/p2").as_str());
    drop(server);
    assert!(!Server::start(folder.path()).sells("p2"));
}

#[test]
fn a_files_products_link_to_the_shop_url() {
    let hints = "products.csv --currency usd --shop-url shop.example";
    for (before, serve) in [(None, format!("serve --port 0 --catalog {hints}")), (Some(hints), "serve --port 0".into())]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("products.csv"), OUTFITTERS).unwrap();
        assert!(
            before.is_none_or(|hints| aisle(folder.path(), &format!("import {hints}"))
                .output()
                .unwrap()
                .status
                .success())
        );
        assert_contains(&Server::with(folder.path(), &serve).ask("bike"), "https://shop.example/products/dash");
    }
}

#[test]
fn a_failed_import_names_the_cause_and_leaves_the_old_catalog() {
    let folder = tempfile::tempdir().unwrap();
    import(folder.path(), OUTFITTERS);
    let output = import(folder.path(), "Date,Amount\n2026-01-01,5");
    assert_eq!(output.status.code(), Some(1));
    assert_contains(
        &String::from_utf8_lossy(&output.stderr),
        "products.csv: its headings do not show which column has the name",
    );
    assert!(Server::start(folder.path()).sells("dash"));
}

#[test]
fn recover_prints_a_link_for_a_member_or_a_new_owner() {
    let folder = tempfile::tempdir().unwrap();
    let lost = aisle(folder.path(), "recover ann@shop.example --owner --data typo").output().unwrap();
    assert_contains(&String::from_utf8_lossy(&lost.stderr), "there is no database");
    assert!(!folder.path().join("typo").exists());
    import(folder.path(), OUTFITTERS);
    let refused = aisle(folder.path(), "recover ann@shop.example").output().unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert_contains(&String::from_utf8_lossy(&refused.stderr), "Pass --owner");
    let arguments = "recover Ann@shop.example --owner --public-url https://chat.shop.example";
    let printed = String::from_utf8(aisle(folder.path(), arguments).output().unwrap().stdout).unwrap();
    let (_, token) = printed.trim().split_once("https://chat.shop.example/dashboard/welcome#").unwrap();

    let server = Server::start(folder.path());
    let form = json!({ "token": token, "name": "Ann", "password": "a long enough password" }).to_string();
    assert_contains(&server.send("POST /api/links/redeem", &form), r#""id":"owner""#);
}

#[test]
fn a_backup_of_a_running_server_restores_and_never_overwrites() {
    let (folder, restored) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let back_up = || String::from_utf8(aisle(folder.path(), "backup copy.db").output().unwrap().stderr).unwrap();
    assert_contains(&back_up(), "there is no database");
    let _running = Server::start(folder.path());
    import(folder.path(), OUTFITTERS);
    assert_eq!(back_up(), "");
    assert_contains(&back_up(), "already exists");
    fs::create_dir(restored.path().join("aisle-data")).unwrap();
    fs::copy(folder.path().join("copy.db"), restored.path().join("aisle-data/aisle.db")).unwrap();
    assert!(Server::start(restored.path()).sells("dash"));
}

#[test]
fn an_import_killed_while_it_writes_leaves_the_old_catalog() {
    let folder = tempfile::tempdir().unwrap();
    import(folder.path(), OUTFITTERS);
    let rows: String = (0..20_000).map(|number| format!("p{number},Product,1\n")).collect();
    fs::write(folder.path().join("large.csv"), format!("Handle,Title,Price\n{rows}")).unwrap();
    let log = folder.path().join("aisle-data/aisle.db-wal");
    let size = || fs::metadata(&log).map_or(0, |file| file.len());
    let before = size();
    let mut process = aisle(folder.path(), "import large.csv --currency usd").stdout(Stdio::null()).spawn().unwrap();
    while size() < before + 200_000 && process.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    process.kill().unwrap();
    process.wait().unwrap();
    let server = Server::start(folder.path());
    // On a loaded machine the import may have got to its end.
    assert!(matches!(["dash", "p0", "p19999"].map(|of| server.sells(of)), [true, false, false] | [false, true, true]));
}

#[test]
fn import_says_that_a_csvs_ids_fit_no_shops_cart() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("products.csv"), OUTFITTERS).unwrap();
    let printed = aisle(folder.path(), "import products.csv --currency usd").output().unwrap().stdout;
    let expected = "A Shopify CSV has no variant ids, so on the real shop these products get \"View product\"";
    assert_contains(&String::from_utf8_lossy(&printed), expected);
}

#[tokio::test(flavor = "multi_thread")]
async fn crawl_prints_json_and_keeps_its_page_limit_for_the_next_time() {
    let page = Html("<p>Some text. <a href=/a>A</a> <a href=/b>B</a> <a href=/c>C</a>");
    let (folder, shop) =
        (tempfile::tempdir().unwrap(), StandIn::serve(Router::new().fallback(move || async move { page })).await);
    for flags in ["--max-pages 2 --json", "--json"] {
        let output = aisle(folder.path(), &format!("crawl {} {flags}", shop.origin)).output().unwrap();
        let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(json!([printed["count"], printed["report"]["skipped"][0]["count"]]), json!([2, 2]), "{printed}");
    }
}

#[cfg(unix)]
#[test]
fn a_clean_stop_leaves_one_whole_file_that_only_its_owner_can_read() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut server = Server::start(folder.path());
    server.ask("a tent");
    assert!(Command::new("kill").arg(server.process.id().to_string()).status().unwrap().success());
    assert!(server.process.wait().unwrap().success());
    let file = folder.path().join("aisle-data/aisle.db");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(!file.with_extension("db-wal").exists());

    fs::copy(file, copy.path().join("aisle.db")).unwrap();
    let restored = Server::with(copy.path(), "serve --port 0 --data .");
    assert_contains(&restored.send("GET /api/chat/a-conversation-of-this-test/stream", ""), "search_products");
}

#[test]
fn each_command_names_its_database_and_only_some_make_one() {
    let folder = tempfile::tempdir().unwrap();
    let said = |output: Output| String::from_utf8(output.stderr).unwrap();
    for command in ["backup copy.db", "recover a@shop.example --owner"] {
        assert_contains(&said(aisle(folder.path(), command).output().unwrap()), "there is no database");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    assert_contains(&said(import(folder.path(), OUTFITTERS)), "aisle.db, which is new and empty");
    assert_contains(&said(import(folder.path(), OUTFITTERS)), "Using the SQLite database");
}

#[test]
fn an_import_that_loses_much_fails_until_it_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let mugs = |count| {
        (0..count).fold("Handle,Title,Variant Price".to_owned(), |file, at| format!("{file}\nmug-{at},Mug {at},9"))
    };
    assert!(import(folder.path(), &mugs(9)).status.success());
    let held = import(folder.path(), &mugs(1));
    assert!(!held.status.success());
    assert_contains(&String::from_utf8_lossy(&held.stderr), "8 of 9 products would be removed");
    assert!(aisle(folder.path(), "import products.csv --currency usd --accept").output().unwrap().status.success());
}
