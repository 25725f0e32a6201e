//! A client of the admin API, which keeps its cookie as a browser does.

use aisle_api::{access::Role, accounts::Purpose};
use axum::http::HeaderMap;
use serde_json::{Value, json};

use super::{TestApp, assert_contains, text_of};

pub const PASSWORD: &str = "a long enough password";

#[derive(Clone)]
pub struct Member {
    pub app: TestApp,
    /// A path that does not start with `/` is under this site.
    pub site: String,
    pub headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Value,
}

impl TestApp {
    pub fn stranger(&self) -> Member {
        Member { app: self.clone(), site: "default".to_owned(), headers: Vec::new() }
    }

    pub async fn owner(&self) -> Member {
        self.member(Role::OWNER).await
    }

    /// A new person with that role on the first site.
    pub async fn member(&self, role_id: &str) -> Member {
        let email = format!("{}@shop.example", aisle_common::token::id());
        let link = self.app.store().create_link(Purpose::Invitation, &email, role_id).await.unwrap();
        let form = json!({ "token": link.secret, "name": role_id, "password": PASSWORD });
        self.stranger().with_cookie_of(self.stranger().post("/api/links/redeem", form).await)
    }
}

impl Member {
    #[track_caller]
    pub fn with_cookie_of(&self, answer: Answer) -> Self {
        assert_eq!(answer.status, 200, "{}", answer.body);
        self.with("cookie", answer.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap())
    }

    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let mut member = self.clone();
        member.headers.retain(|(known, _)| *known != name);
        member.headers.push((name, value.to_owned()));
        member
    }

    pub async fn send(&self, method: &str, path: &str, body: String) -> Answer {
        let path = if path.starts_with('/') { path.to_owned() } else { format!("/api/sites/{}/{path}", self.site) };
        let headers: Vec<_> = self.headers.iter().map(|(name, value)| (*name, value.as_str())).collect();
        let response = self.app.request(method, &path, &headers, body).await;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = text_of(response).await;
        Answer { status, headers, body: serde_json::from_str(&text).unwrap_or(Value::String(text)) }
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.send("GET", path, String::new()).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, body.to_string()).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Answer {
        self.send("PUT", path, body.to_string()).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Answer {
        self.send("PATCH", path, body.to_string()).await
    }

    pub async fn delete(&self, path: &str) -> Answer {
        self.send("DELETE", path, String::new()).await
    }
}

impl Answer {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.body);
        self.body
    }

    /// The id of what was made or read.
    #[track_caller]
    pub fn id(self) -> String {
        self.ok()["id"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn refused(self, status: u16, saying: &str) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        assert_contains(self.body["error"].as_str().unwrap(), saying);
        self.body
    }
}
