//! A shopper with a cart, who confirms what the assistant asks to do to it.

use aisle_protocol::{cart::DECLINED, tools};
use serde_json::{Value, json};

use crate::support::{Reply, Shopper, TestApp};

pub struct Visit {
    shopper: Shopper,
    cart: Vec<(String, u64)>,
    /// A call that the next message turns down, as the widget does.
    unconfirmed: Option<Value>,
    /// The responses to the last message.
    replies: Vec<Reply>,
    pub metadata: Value,
    pub has_changed_cart: bool,
}

impl Visit {
    pub fn new(app: &TestApp) -> Self {
        let mut shopper = app.shopper();
        shopper.metadata["can_change_cart"] = json!(true);
        let (cart, unconfirmed, replies, metadata, has_changed_cart) = Default::default();
        Self { shopper, cart, unconfirmed, replies, metadata, has_changed_cart }
    }

    /// The id and the handle of what "Squall/Navy / M" names.
    fn find(&self, name: &str) -> (String, String) {
        let (title, variant) = name.split_once('/').unwrap_or((name, ""));
        let catalog = self.shopper.app.app.first_site().catalog();
        let product = catalog.products().iter().find(|product| product.title.contains(title)).expect(name);
        let variant = product.variants.iter().find(|it| variant.is_empty() || it.title == variant).expect(name);
        (variant.id.clone(), product.handle.clone())
    }

    pub async fn take_turn(&mut self, turn: &str) {
        let (verb, rest) = turn.split_once(' ').unwrap_or((turn, ""));
        let is_name = rest.starts_with(char::is_uppercase);
        let mut message = self.shopper.message(if verb == "unconfirmed" { rest } else { turn });
        match verb {
            "page" if is_name => {
                let url = format!("https://shop.example/products/{}", self.find(rest).1);
                return self.shopper.metadata["page"] = json!({ "url": url, "title": rest });
            }
            "pick" if is_name => return self.shopper.metadata["chosen_variants"] = json!([self.find(rest).0]),
            "tap" if is_name => {
                let data = json!({ "product_id": "", "variant_id": self.find(rest).0 });
                message["parts"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!({ "type": "data-add_to_cart_request", "data": data }));
            }
            _ => {}
        }
        let messages = Vec::from_iter(self.unconfirmed.take().into_iter().chain([message]));
        let mut reply = self.shopper.send(json!(messages)).await;
        let id = reply.message.id.clone();
        (self.replies, self.has_changed_cart) = (Vec::new(), false);
        while let Some(tool) = reply.tools().last().filter(|tool| tools::is_cart(tool)).map(|tool| (*tool).to_owned()) {
            reply.message.id.clone_from(&id);
            if verb == "unconfirmed" {
                self.unconfirmed = Some(reply.with_error(DECLINED));
                break;
            }
            let cart = self.use_cart(&tool, &reply.input(&tool));
            let next = self.shopper.answer(&reply, cart).await;
            self.replies.push(std::mem::replace(&mut reply, next));
        }
        assert_eq!(reply.ending(), "finish", "{turn}");
        self.metadata = json!(reply.message.metadata);
        self.replies.push(reply);
    }

    fn use_cart(&mut self, tool: &str, input: &Value) -> Value {
        for line in input["lines"].as_array().unwrap() {
            let (id, quantity) = (line["variant_id"].as_str().unwrap(), line["quantity"].as_u64().unwrap());
            let held = self.cart.iter().find(|(own, _)| own == id).map_or(0, |(_, held)| *held);
            self.cart.retain(|(own, _)| own != id);
            self.cart.push((id.to_owned(), if tool == tools::UPDATE_CART { held + quantity } else { quantity }));
            self.has_changed_cart = true;
        }
        self.cart.retain(|(_, quantity)| *quantity > 0);
        let price = json!({ "amount": 100, "currency": "USD" });
        let line = |(id, quantity): &(String, u64)| json!({ "variant_id": id, "title": id, "quantity": quantity, "price": price });
        json!({ "lines": Vec::from_iter(self.cart.iter().map(line)), "total": price })
    }

    fn text(&self) -> String {
        Vec::from_iter(self.replies.iter().map(Reply::text)).join(" ")
    }

    fn titles(&self) -> Vec<String> {
        let with_cards =
            self.replies.iter().filter(|reply| reply.tools().iter().any(|tool| tool.starts_with("product_")));
        with_cards.flat_map(Reply::offers).map(|offer| offer["product"]["title"].to_string()).collect()
    }

    fn questions(&self) -> String {
        let forms = self.replies.iter().filter(|reply| reply.tools().contains(&tools::CLARIFYING_QUESTIONS));
        forms.map(|reply| reply.input(tools::CLARIFYING_QUESTIONS).to_string()).collect()
    }

    pub async fn meets(&self, check: &str) -> bool {
        let (verb, value) = check.split_once(' ').unwrap_or((check, ""));
        let is_shown = self.titles().iter().any(|title| title.contains(value));
        match verb {
            "says" => self.text().contains(value),
            "lacks" => !self.text().contains(value),
            "shows" => is_shown,
            "hides" => !is_shown,
            "first" => self.titles().first().is_some_and(|title| title.contains(value)),
            "asks" => self.questions().contains(value) && !self.questions().is_empty(),
            "intent" => self.metadata["built_in"]["intent"] == value,
            "person" => {
                let sql = "SELECT COUNT(*) FROM conversations WHERE id = $1 AND needs_person <> ''";
                let mut database = self.shopper.app.database.connect().await;
                sqlx::query_scalar::<_, i64>(sql).bind(&self.shopper.id).fetch_one(&mut database).await.unwrap() == 1
            }
            "cart" => {
                let lines = value.split(", ").filter_map(|line| line.split_once(' '));
                let lines = Vec::from_iter(lines.map(|(count, name)| (self.find(name).0, count.parse().unwrap())));
                lines.len() == self.cart.len() && lines.iter().all(|line| self.cart.contains(line))
            }
            _ => panic!("no check is called {verb}"),
        }
    }

    pub fn summary(&self) -> String {
        let (language, intent) = (&self.metadata["language"], &self.metadata["built_in"]["intent"]);
        format!(
            "{language} {intent} {:?} {} {} {:?}",
            self.text(),
            self.titles().join(" "),
            self.questions(),
            self.cart
        )
    }
}
