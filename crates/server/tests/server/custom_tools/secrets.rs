//! Secrets at rest, on show, and in what comes back.

use aisle_server::Options;
use aisle_tools::custom::secrets::SecretKey;
use base64::{
    Engine,
    engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD},
};
use percent_encoding::{CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use super::*;
use crate::support::{
    Database,
    model::{calls, says},
    options,
};

#[tokio::test]
async fn a_secret_is_sealed_shown_by_its_last_characters_and_kept_while_in_use() {
    for app in TestApp::on_each_database().await {
        let shop = Workshop::on(app).await;
        let (owner, store) = (&shop.owner, shop.app.app.store());
        assert_eq!(
            owner.put("secrets/long", json!({ "value": "a-long-secret-value-wxyz" })).await.ok()["last_characters"],
            "wxyz"
        );
        assert_eq!(owner.put("secrets/short", json!({ "value": "hunter22" })).await.ok()["last_characters"], "");
        owner.put("secrets/customer:key", json!({ "value": "hunter22" })).await.refused(400, "not a name");
        let shown = json!([owner.get("secrets").await.ok(), owner.get("connections").await.ok()]);
        assert_eq!(shown[0].as_array().unwrap().len(), 2);
        assert!(!["hunter", "a-long", "9f8e"].iter().any(|part| shown.to_string().contains(part)));
        let rows = store.secrets().await.unwrap();
        assert!(rows.iter().all(|row| !STANDARD.decode(&row.sealed).unwrap().windows(6).any(|it| it == b"hunter")));

        let id =
            shop.add(shop.http("keyed", json!({ "query": [{ "name": "key", "value": "{{secret:long}}" }] }))).await;
        owner.delete("secrets/long").await.refused(409, "uses this secret");
        owner.delete(&format!("connections/{}", shop.connection)).await.refused(409, "calls this connection");
        let mut moved = rows.into_iter().find(|row| row.name == "short").unwrap();
        moved.name = "long".to_owned();
        store.put_secret(&moved).await.unwrap();
        shop.fails(&id, json!({}), "lacks the key").await;

        for path in
            [format!("custom-tools/{id}"), "secrets/long".to_owned(), format!("connections/{}", shop.connection)]
        {
            owner.delete(&path).await.ok();
        }
        assert_eq!(store.secrets().await.unwrap().len(), 1);
    }
}

#[tokio::test]
async fn a_wrong_or_missing_key_gives_a_clear_error_and_loses_nothing() {
    let (database, folder, empty) = (Database::sqlite(), tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let start = async |secret_key| TestApp::start(&database, None, Options { secret_key, ..options() }).await;
    let mut shop = Workshop::on(start(SecretKey::in_folder(folder.path())).await).await;
    let id = shop.add(shop.http("echo", json!({}))).await;
    let file = folder.path().join("secret.key");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);

    for key in [SecretKey::default(), SecretKey::in_folder(empty.path())] {
        shop.owner.app = start(key).await;
        shop.fails(&id, json!({}), "AISLE_SECRET_KEY").await;
        shop.owner.put("secrets/new", json!({ "value": "hunter22" })).await.refused(409, "AISLE_SECRET_KEY");
    }
    assert!(!empty.path().join("secret.key").exists() && shop.received().is_empty());
    shop.owner.app = start(SecretKey::given(&std::fs::read_to_string(file).unwrap()).unwrap()).await;
    assert_eq!(shop.test(&id, json!({})).await["http_status"], 200);
    assert!(SecretKey::given("too short").is_err());
}

#[tokio::test]
async fn a_credential_does_not_follow_its_connection_to_another_host() {
    let shop = Workshop::new().await;
    let edit = |address: &str| json!({ "name": "Shop", "kind": "http", "address": address, "authentication": { "method": "header", "name": "x-key" } });
    let path = format!("connections/{}", shop.connection);
    shop.owner.put(&path, edit("https://other.example")).await.refused(400, "credential");
    shop.owner.put(&path, edit(&shop.api.origin)).await.ok();
    shop.test(&shop.add(shop.http("echo", json!({}))).await, json!({})).await;
    assert_eq!(shop.received()[0]["headers"]["x-key"], TOKEN);
}

#[tokio::test]
async fn an_echoed_secret_is_hidden_in_every_spelling() {
    let shop = Workshop::new().await;
    let id = shop.add(shop.http("repeat", json!({ "method": "POST", "path": "repeat" }))).await;
    let spellings = [
        TOKEN.to_owned(),
        json!(TOKEN).to_string(),
        json!(TOKEN).to_string().replace('/', "\\/").replace('é', "\\u00E9"),
        utf8_percent_encode(TOKEN, NON_ALPHANUMERIC).to_string(),
        utf8_percent_encode(TOKEN, NON_ALPHANUMERIC).to_string().to_lowercase(),
        utf8_percent_encode(TOKEN, CONTROLS).to_string(),
        html_escape::encode_safe(TOKEN).into_owned(),
        STANDARD.encode(TOKEN),
        STANDARD.encode(format!("user:{TOKEN}!")),
        URL_SAFE_NO_PAD.encode(format!("Bearer {TOKEN}")),
    ];
    for spelling in spellings {
        for answer in [
            json!({ "in": [format!("({spelling})")] }).to_string(),
            json!({ &spelling: 1 }).to_string(),
            format!("<p>{spelling}"),
        ] {
            let result = shop.test(&id, json!({ "id": answer })).await;
            let (raw, middle) = (result["raw"].to_string(), &spelling[14..21]);
            assert!(raw.contains("[secret]") && !result.to_string().contains(middle), "{spelling}: {raw}");
        }
    }
}

#[tokio::test]
async fn an_echoed_secret_reaches_neither_the_model_the_browser_nor_the_log() {
    let (shop, model) = Workshop::with_model([calls("echo", json!({})), says("Done.")]).await;
    let id = shop.launch(shop.http("echo", json!({}))).await;
    let reply = shop.app.shopper().say("go").await;
    assert_eq!(reply.output("echo")["headers"]["authorization"], "Bearer [secret]");
    let everything = json!([model.requests(), shop.calls(&id).await, reply.message]).to_string();
    assert!(!everything.contains("9f8e7d6c"));
    assert!(model.results()[0].starts_with("<untrusted"));
}
