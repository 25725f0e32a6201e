//! A job on a platform's cart: read it, send each write once, and read again to see what came of it.

use aisle_protocol::cart::{Cart, LIMITED, Problem, UNCONFIRMED, VariantQuantity, split_id};
use wasm_bindgen::JsValue;

use crate::http::{Client, sleep};
use crate::platform::{Platform, is_number};
use crate::reading::Reading;
use crate::woocommerce;
use aisle_js::{object, resolve};

/// A write that outlived its page gets this many more readings, a second apart, to show in the cart.
const READINGS_AFTER_RELOAD: u32 = 8;

/// As the conversation's `CartJob`.
pub struct Job {
    pub is_change: bool,
    pub lines: Vec<VariantQuantity>,
    pub interrupted: Vec<VariantQuantity>,
}

impl Platform {
    /// `may_write` puts a write on record, given the quantity held before it. False means that it must not be sent.
    pub async fn run(&self, job: &Job, may_write: &dyn Fn(&str, u32) -> bool) -> Result<Cart, String> {
        let (is_change, lines, interrupted) = (job.is_change, &job.lines, &job.interrupted);
        if let Some(line) = lines.iter().find(|line| !is_number(split_id(&line.variant_id).0)) {
            return Err(format!("{} is not a {} variant id.", line.variant_id, self.name));
        }
        let mut visit = Visit { platform: self, client: Client::default(), problems: Vec::new() };
        let mut reading = visit.await_writes(interrupted).await?;
        let mut needs_redraw = !interrupted.is_empty();

        let mut page_answer = None;
        let held_at_first: Vec<_> = lines.iter().map(|line| reading.held(&line.variant_id)).collect();
        if let Some(add) = (self.page_action)().filter(|_| !is_change && !lines.is_empty())
            && lines.iter().zip(&held_at_first).all(|(line, held)| may_write(&line.variant_id, *held))
        {
            page_answer = Some(resolve(add(lines)).await.ok());
        }

        let mut unconfirmed = None;
        // One line a request, so that a refusal is known to be that line's and costs no other.
        for (VariantQuantity { variant_id: id, quantity }, held_at_first) in lines.iter().zip(held_at_first) {
            let held = if page_answer.is_some() { held_at_first } else { reading.held(id) };
            let changed = reading.position(id).filter(|_| is_change);
            let expected = held + quantity - changed.map_or(0, |position| reading.cart.lines[position].quantity);
            let answer = match (&page_answer, changed) {
                (Some(answer), _) => answer.clone(),
                _ if expected == held => continue,
                _ if !may_write(id, held) => None,
                (None, Some(position)) => visit.set_quantity(reading.key(position), *quantity).await,
                (None, None) => visit.add(id, *quantity).await,
            };
            reading = visit.read().await?;

            // Chromium sends a request again by itself when a reused connection dies, and the shop adds again.
            let excess = reading.held(id).saturating_sub(expected);
            if let (1.., None, Some(position)) = (excess, changed, reading.position(id))
                && excess.is_multiple_of(*quantity)
                && let Some(right @ 1..) = reading.cart.lines[position].quantity.checked_sub(excess)
            {
                visit.set_quantity(reading.key(position), right).await;
                reading = visit.read().await?;
                needs_redraw = true;
            }

            let now_held = reading.held(id);
            needs_redraw |= page_answer.is_none() && now_held != held;
            if now_held == expected {
                continue;
            }
            match answer.as_ref().map(self.complaint) {
                // Not a refusal, which would invite another try: the write may still be on its way.
                None if now_held == held => {
                    unconfirmed = Some(id);
                    break;
                }
                Some(complaint) if !complaint.is_empty() => visit.problems.push(Problem::new(id, &complaint)),
                // It went in under another id, as part of a bundle.
                _ if now_held == 0 && !is_change => {}
                _ => visit.problems.push(Problem::new(id, LIMITED)),
            }
        }
        if needs_redraw {
            (self.redraw_theme)(&reading.answer);
        }
        if let Some(id) = unconfirmed {
            return Err(format!("The cart did not confirm {} {id}.", if is_change { "changing" } else { "adding" }));
        }
        // Lines keep the form of id that they were asked by.
        for VariantQuantity { variant_id, .. } in lines.iter().chain(interrupted) {
            if let Some(position) = reading.position(variant_id).filter(|_| !variant_id.contains('?'))
                && !reading.cart.lines[position].variant_id.contains('?')
            {
                reading.cart.lines[position].variant_id = variant_id.clone();
            }
        }
        if reading.cart.checkout_url.is_none() && !reading.cart.lines.is_empty() {
            reading.cart.checkout_url = woocommerce::fetch_checkout_url().await;
        }
        Ok(Cart { problems: visit.problems, ..reading.cart })
    }
}

/// One job's requests to the shop, and the problems met so far.
struct Visit<'a> {
    platform: &'a Platform,
    client: Client,
    problems: Vec<Problem>,
}

impl Visit<'_> {
    async fn read(&mut self) -> Result<Reading, String> {
        Reading::take(self.platform, &mut self.client).await
    }

    /// Reads until each write shows. A shop that gets the next write meanwhile may keep only one of the two.
    async fn await_writes(&mut self, interrupted: &[VariantQuantity]) -> Result<Reading, String> {
        let mut readings_left = READINGS_AFTER_RELOAD;
        loop {
            let reading = self.read().await?;
            let unseen = interrupted.iter().filter(|before| reading.held(&before.variant_id) == before.quantity);
            self.problems = unseen.map(|write| Problem::new(&write.variant_id, UNCONFIRMED)).collect();
            if self.problems.is_empty() || readings_left == 0 {
                return Ok(reading);
            }
            readings_left -= 1;
            sleep(1_000).await;
        }
    }

    async fn add(&mut self, variant_id: &str, quantity: u32) -> Option<JsValue> {
        let (id, query) = split_id(variant_id);
        let body = (self.platform.add_body)(object(&[("id", id.into()), ("quantity", quantity.into())]), query);
        let address = (self.platform.address)(self.platform.add_route);
        let answer = self.client.write(&address, &body).await?;
        if woocommerce::correct_attributes(&body, &answer).await {
            self.client.write(&address, &body).await
        } else {
            Some(answer)
        }
    }

    async fn set_quantity(&mut self, key: JsValue, quantity: u32) -> Option<JsValue> {
        let route = if quantity == 0 { self.platform.remove_route } else { self.platform.change_route };
        let body = object(&[(self.platform.key_field, key), ("quantity", quantity.into())]);
        self.client.write(&(self.platform.address)(route), &body).await
    }
}
