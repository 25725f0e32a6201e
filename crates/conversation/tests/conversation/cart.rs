use aisle_conversation::{Action, Event, Phase, SET_ASIDE};
use aisle_protocol::cart::DECLINED;
use aisle_protocol::questions::Status;
use aisle_protocol::{Json, tools};
use serde_json::json;

use crate::shop::Shop;

#[test]
fn reading_and_one_of_the_requested_variant_run_unasked() {
    let mut shop = Shop::new();
    shop.tap("a").call(tools::UPDATE_CART, json!({})).call_cart("a", 1).finish().cart_answers(None).cart_answers(None);
    assert_eq!((shop.cart_calls.len(), shop.written()), (2, vec![("a", 1)]));
    assert_eq!(shop.sent(), ["add a", "…"]);
}

#[test]
fn anything_else_waits_for_the_shopper_and_holds_the_queue() {
    for (variant, quantity) in [("a", 2), ("z", 1)] {
        let mut shop = Shop::new();
        shop.tap("a").tap("b").call_cart(variant, quantity).finish();
        assert_eq!((shop.chat.head.phase, shop.cart_calls.len(), shop.sent().len()), (Phase::Confirming, 0, 1));
        assert_eq!(shop.decide(true).cart_answers(None).written(), [(variant, quantity)]);
    }
}

#[test]
fn a_declined_or_ignored_change_never_touches_the_cart() {
    let mut shop = Shop::new();
    assert_eq!(shop.say("hi").call_cart("a", 1).finish().decide(false).results(), [DECLINED]);
    assert_eq!(shop.call_cart("a", 1).finish().say("no").results(), [DECLINED, SET_ASIDE]);
    assert!(shop.cart_calls.is_empty());
}

#[test]
fn cart_calls_run_before_questions_show_and_one_follow_up_carries_both() {
    let mut shop = Shop::new();
    assert_eq!(shop.tap("a").ask().call_cart("a", 1).finish().chat.head.phase, Phase::Cart);
    assert_eq!(shop.cart_answers(None).settle(Status::Skipped).sent(), ["add a", "…"]);
    assert_eq!(shop.results().len(), 2);
}

#[test]
fn a_write_is_not_repeated_by_a_reload_a_retry_or_the_assistant() {
    let mut shop = Shop::new();
    shop.tap("a").call_cart("a", 1).finish().cart_writes(None).reload().cart_answers(None);
    shop.fail().act(Action::Retry).call_cart("a", 1).finish().cart_answers(None);
    assert_eq!((shop.cart_calls.len(), shop.written()), (3, vec![("a", 1)]));
    assert_eq!(shop.requests[1], shop.requests[2]);
}

#[test]
fn stop_lets_a_running_write_finish_and_sends_its_output_with_the_next_message() {
    let mut shop = Shop::new();
    assert_eq!(shop.tap("a").tap("b").call_cart("a", 1).finish().stop().sent(), ["add a"]);
    assert_eq!(shop.cart_answers(None).sent(), ["add a", "add b"]);
    assert!(shop.results()[0].contains("total"));
}

#[test]
fn a_reload_before_the_write_starts_loses_nothing() {
    let mut shop = Shop::new();
    assert_eq!(shop.tap("a").call_cart("a", 1).finish().reload().cart_answers(None).written(), [("a", 1)]);
    assert!(shop.is_added("a"));
}

#[test]
fn added_resets_once_the_add_is_known_not_to_stand() {
    let endings: [fn(&mut Shop) -> &mut Shop; 7] = [
        |shop| shop.send(Event::Accepted { ticket: shop.chat.head.ticket, by_aisle: true }).text("Sold out.").finish(),
        |shop| shop.stop(),
        |shop| shop.fail(),
        |shop| shop.call_cart("a", 1).finish().cart_answers(Some("a")),
        |shop| shop.call_cart("a", 1).finish().cart_writes(None).cart_throws(),
        |shop| shop.call_cart("a", 2).finish().decide(false).finish(),
        |shop| shop.call_cart("a", 1).finish().cart_answers(None).finish().change("a", 0).cart_answers(None),
    ];
    for (number, end) in endings.into_iter().enumerate() {
        assert!(!end(Shop::new().tap("a")).is_added("a"), "ending {number}");
    }
}

#[test]
fn added_stays_while_the_add_may_stand() {
    let endings: [fn(&mut Shop) -> &mut Shop; 5] = [
        |shop| shop.text("Done.").finish(),
        |shop| shop.fail().act(Action::Retry),
        |shop| shop.call(tools::UPDATE_CART, json!({})).finish().cart_answers(None),
        |shop| shop.call_cart("a", 1).finish().stop().cart_answers(None),
        |shop| shop.call_cart("a", 1).finish().cart_answers(None).fail(),
    ];
    for (number, end) in endings.into_iter().enumerate() {
        assert!(end(Shop::new().tap("a")).is_added("a"), "ending {number}");
    }
}

#[test]
fn a_later_reading_resets_what_left_the_cart_unless_a_job_overtook_it() {
    let mut shop = Shop::new();
    shop.add("a").held.clear();
    let outdated = Action::CartSeen { cart_ticket: shop.chat.head.cart_ticket, cart: Json::of(&shop.cart()) };
    assert!(!shop.cart_seen().is_added("a"));
    assert!(shop.add("a").act(outdated).is_added("a"));
}

#[test]
fn the_assistants_change_always_waits_for_the_shopper() {
    let mut shop = Shop::new();
    assert_eq!(shop.add("a").tap("b").call_change("b", 1).finish().chat.head.phase, Phase::Confirming);
    shop.decide(false).call_change("a", 0).finish().decide(true).cart_answers(None);
    assert_eq!((shop.written(), shop.held.len()), (vec![("a", 1), ("a", 0)], 0));
}

#[test]
fn a_cart_that_cannot_be_changed_gets_no_change() {
    let mut shop = Shop::new();
    shop.chat.policy.can_change_cart = false;
    shop.add("a").change("a", 2).say("hi").call_change("a", 0).finish();
    assert_eq!((shop.results()[1].as_str(), shop.cart_calls.len()), ("This page's cart cannot be changed.", 1));
}

#[test]
fn the_cards_changes_keep_their_place_in_the_queue_and_ask_the_backend_nothing() {
    let mut shop = Shop::new();
    shop.add("a").say("hi").change("a", 2).change("a", 3).tap("b").change("a", 4);
    assert_eq!((shop.chat.pending_quantity("a"), shop.written().len()), (Some(4), 1));
    shop.finish().cart_answers(None).call_cart("b", 1).finish().cart_answers(None).finish().cart_answers(None);
    assert_eq!(shop.written(), [("a", 1), ("a", 3), ("b", 1), ("a", 4)]);
    assert_eq!((shop.sent().join(" "), shop.chat.cart()), ("add a … hi add b …".to_owned(), Some(shop.cart())));
}

#[test]
fn a_page_without_a_cart_gives_the_call_an_error() {
    let mut shop = Shop::new();
    shop.chat.policy.has_cart = false;
    assert_eq!(shop.say("hi").call_cart("a", 3).finish().results(), ["This page has no cart."]);
}
