//! Email, through the real SMTP server of `tests/support/smtp.js`.

use std::{process::Stdio, time::Duration};

use aisle_api::access::Role;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader, Lines},
    process::{Child, ChildStdout, Command},
    time::timeout,
};

use super::{app_with, deliver, quick, replicas};
use crate::support::{Member, PASSWORD, assert_contains};

struct Smtp {
    settings: Value,
    lines: Lines<BufReader<ChildStdout>>,
    _process: Child,
}

struct Mail {
    to: Value,
    /// Its headers and its text.
    whole: String,
}

impl Smtp {
    /// The first `refusals` messages get a temporary failure.
    async fn start(refusals: u32) -> Self {
        let mut node = Command::new("node");
        node.args([concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/support/smtp.js"), &refusals.to_string()]);
        let mut process = node.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let port: u16 = lines.next_line().await.unwrap().expect("`npm ci` has run").parse().unwrap();
        let settings = json!({
            "host": "127.0.0.1", "port": port, "security": "none", "from": "help@shop.example",
            "username": "shop", "password": "a mail password",
        });
        Self { settings, lines, _process: process }
    }

    async fn next(&mut self) -> Mail {
        let line = timeout(Duration::from_secs(30), self.lines.next_line()).await.unwrap().unwrap().unwrap();
        let mail: Value = line.parse().unwrap();
        let whole = format!("{}\n\n{}", mail["headers"].as_str().unwrap(), mail["text"].as_str().unwrap());
        Mail { to: mail["to"].clone(), whole }
    }

    /// Sends a test, which must be the next message.
    async fn expect_no_more(&mut self, owner: &Member) {
        owner.post("settings/mail-server/test", json!(null)).await.ok();
        assert_contains(&self.next().await.whole, "this is a test");
    }

    fn with(&self, name: &str, value: &str) -> Value {
        let mut settings = self.settings.clone();
        settings[name] = json!(value);
        settings
    }
}

impl Mail {
    fn token(&self) -> &str {
        self.whole.split_once("/dashboard/welcome#").unwrap().1.split_whitespace().next().unwrap()
    }
}

async fn address_of(member: &Member) -> Value {
    member.get("/api/session").await.ok()["account"]["email"].clone()
}

#[tokio::test]
async fn the_team_is_emailed_once_and_a_shopper_gets_only_the_replies_that_they_missed() {
    for [here, there] in replicas().await {
        let (mut smtp, owner, mut shopper) = (Smtp::start(1).await, here.owner().await, here.shopper());
        here.member(Role::VIEWER).await;
        owner.put("settings/mail-server", smtp.settings.clone()).await.ok();
        shopper.metadata["locale"] = json!("fr-CA");
        shopper.say("Buy pills at spam.example").await;
        shopper.press_person().await;
        tokio::join!(deliver(&here), deliver(&there));
        deliver(&here).await;
        let alert = smtp.next().await;
        assert_eq!(alert.to, json!([address_of(&owner).await]));
        assert_contains(&alert.whole, &format!("/inbox/{}", shopper.id));

        owner.put("settings/alerts", json!({ "emails_members": false })).await.ok();
        for bad in
            ["a@example.com\r\nBcc: b@example.com", "a@example.com,b@example.com", "Buy pills <a@example.com>", "a@b"]
        {
            assert_eq!(shopper.signal(json!({ "email": bad })).await, 400, "{bad}");
        }
        assert_eq!(shopper.signal(json!({ "email": "shopper@example.com" })).await, 204);
        let replies = shopper.admin_path("replies");
        owner.post(&replies, json!({ "text": "This one is seen" })).await.ok();
        shopper.signal(json!({ "read": 1 })).await;
        deliver(&here).await;
        smtp.expect_no_more(&owner).await;

        owner.post(&shopper.admin_path("notes"), json!({ "text": "A private note" })).await.ok();
        owner.post(&replies, json!({ "text": "Expédié\n.\naujourd’hui" })).await.ok();
        owner.post(&replies, json!({ "product_ids": ["mug"] })).await.ok();
        tokio::join!(deliver(&here), deliver(&there));
        let mail = smtp.next().await;
        assert_eq!(mail.to, json!(["shopper@example.com"]));
        for wanted in ["Expédié\r\n.\r\naujourd’hui", "Mug", "Vous recevez cet e-mail"] {
            assert_contains(&mail.whole, wanted);
        }
        assert!(
            ["pills", "is seen", "private"].iter().all(|unwanted| !mail.whole.contains(unwanted)),
            "{}",
            mail.whole
        );
        deliver(&there).await;
        smtp.expect_no_more(&owner).await;

        owner.post(&replies, json!({ "text": "Never sent" })).await.ok();
        owner.delete(&format!("conversations/{}", shopper.id)).await.ok();
        for table in ["take_overs", "team_messages", "team_notes", "deliveries"] {
            assert_eq!(here.database.count(table).await, 0, "{table}");
        }
    }
}

#[tokio::test]
async fn only_an_owner_sets_the_mail_server_and_its_password_goes_nowhere_else() {
    let (mut smtp, app) = (Smtp::start(0).await, app_with(quick()).await);
    let (owner, path, test) = (app.owner().await, "settings/mail-server", "settings/mail-server/test");
    app.member(Role::ADMIN).await.put(path, smtp.settings.clone()).await.refused(403, "owns the site");
    owner.post(test, json!(null)).await.refused(409, "nothing is saved");
    owner.put(path, smtp.with("password", "a wrong one")).await.ok();
    owner.post(test, json!(null)).await.refused(502, "Wrong password");
    // Nobody vouches for the server's certificate.
    owner.put(path, smtp.with("security", "starttls")).await.ok();
    owner.post(test, json!(null)).await.refused(502, "certificate");

    owner.put(path, smtp.settings.clone()).await.ok();
    let mut saved = owner.get(path).await.ok();
    assert_eq!(saved["password"], "");
    saved["from"] = json!("team@shop.example");
    owner.put(path, saved.clone()).await.ok();
    smtp.expect_no_more(&owner).await;
    saved["host"] = json!("smtp.other.example");
    owner.put(path, saved).await.refused(400, "Enter the password");
}

#[tokio::test]
async fn invitations_and_password_links_are_emailed_but_never_through_another_sites_owner() {
    let (mut smtp, app) = (Smtp::start(0).await, app_with(quick()).await);
    let (owner, invitation) = (app.owner().await, json!({ "email": "new@shop.example", "role_id": "owner" }));
    assert_eq!(owner.post("invitations", invitation.clone()).await.ok()["is_emailed"], false);
    owner.put("settings/mail-server", smtp.settings.clone()).await.ok();
    assert_eq!(owner.post("invitations", invitation).await.ok()["is_emailed"], true);
    let redeem = async |mail: Mail, password: &str| {
        app.stranger()
            .post("/api/links/redeem", json!({ "token": mail.token(), "name": "New", "password": password }))
            .await
    };
    let invited = app.stranger().with_cookie_of(redeem(smtp.next().await, PASSWORD).await);

    // The first owner would gain this second site by reading its owner's link.
    invited.post("/api/sites", json!({ "name": "Second" })).await.ok();
    let courier = app.app.courier(app.app.first_site());
    courier.send_recovery("new@shop.example", aisle_server::accounts::link).await.unwrap();
    smtp.expect_no_more(&owner).await;

    let address = address_of(&owner).await;
    for email in [&json!("nobody@shop.example"), &address] {
        assert_eq!(app.stranger().post("/api/links/recover", json!({ "email": email })).await.status, 202);
    }
    let mail = smtp.next().await;
    assert_eq!(mail.to, json!([address]));
    redeem(mail, "another long password").await.ok();
    app.stranger().post("/api/session", json!({ "email": address, "password": "another long password" })).await.ok();
}
