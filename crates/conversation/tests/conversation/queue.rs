use aisle_conversation::{Action, SendStatus, WaitReason};
use aisle_protocol::Chunk;
use aisle_protocol::questions::Status;

use crate::shop::Shop;

#[test]
fn taps_during_a_reply_leave_one_by_one_in_order() {
    let mut shop = Shop::new();
    shop.say("hi").tap("a").tap("b").tap("a");
    assert!(shop.is_added("a") && shop.is_added("b") && !shop.chat.is_added("another card", "a"));
    assert_eq!(shop.sent(), ["hi"]);
    assert_eq!(shop.finish().sent(), ["hi", "add a"]);
    assert_eq!(shop.finish().finish().sent(), ["hi", "add a", "add b"]);
}

#[test]
fn stop_and_an_abort_chunk_end_the_reply_but_not_the_queue() {
    let mut shop = Shop::new();
    shop.say("hi").tap("a").tap("b").stop().chunk(Chunk::new("abort"));
    assert_eq!(shop.sent(), ["hi", "add a", "add b"]);
}

#[test]
fn a_second_stop_for_the_same_turn_spares_the_next() {
    let mut shop = Shop::new();
    let stop = Action::Stop { turn: shop.say("hi").tap("a").chat.turn() };
    assert!(shop.act(stop.clone()).act(stop).chat.is_busy());
}

#[test]
fn questions_hold_the_queue_until_settled_and_answered() {
    for status in [Status::Answered, Status::Skipped, Status::Closed] {
        let mut shop = Shop::new();
        shop.say("hi").tap("a").ask().finish();
        assert_eq!((shop.sent().len(), shop.chat.wait_reason()), (1, WaitReason::Answer));
        assert_eq!(shop.settle(status).sent(), ["hi", "…"]);
        assert_eq!(shop.finish().sent(), ["hi", "…", "add a"]);
    }
}

#[test]
fn a_typed_message_sets_questions_aside_and_goes_first() {
    let mut shop = Shop::new();
    shop.say("hi").tap("a").ask().finish().say("socks");
    assert_eq!(shop.results(), [r#"{"status":"set_aside"}"#]);
    assert_eq!(shop.finish().sent(), ["hi", "socks", "add a"]);
}

#[test]
fn a_tap_over_questions_goes_after_the_waiting_messages_and_can_be_held_again() {
    let mut shop = Shop::new();
    shop.say("hi").tap("a").ask().finish().tap("b").ask().finish();
    assert_eq!(shop.sent(), ["hi", "add a"]);
    assert_eq!(shop.settle(Status::Skipped).finish().sent(), ["hi", "add a", "…", "add b"]);
}

#[test]
fn a_failure_holds_the_queue_until_retry_succeeds() {
    let mut shop = Shop::new();
    shop.say("hi").tap("a").accept().text("par").fail();
    assert_eq!(shop.chat.wait_reason(), WaitReason::Failure);
    assert_eq!(shop.act(Action::Retry).finish().sent(), ["hi", "hi", "add a"]);
    assert_eq!(shop.requests[0], shop.requests[1]);
}

#[test]
fn giving_up_an_add_that_never_reached_the_cart_resets_its_button_and_leaves_it_out() {
    let mut shop = Shop::new();
    shop.tap("a").tap("b").fail().say("hello");
    assert_eq!((shop.is_added("a"), shop.chat.entries()[0].send_status), (false, SendStatus::NotSent));
    assert_eq!(shop.requests[1].messages.len(), 1);
    assert_eq!(shop.finish().sent(), ["add a", "hello", "add b"]);
}

#[test]
fn giving_up_after_the_cart_was_written_keeps_the_button() {
    let mut shop = Shop::new();
    shop.tap("a").call_cart("a", 1).finish().cart_answers(None).fail().tap("b");
    assert!(shop.is_added("a"));
    assert_eq!(shop.sent(), ["add a", "…", "add b"]);
}

#[test]
fn a_withdrawn_message_never_leaves_and_its_button_resets() {
    let mut shop = Shop::new();
    let id = shop.say("hi").tap("a").tap("b").chat.head.queue[0].message.id.clone();
    shop.act(Action::Withdraw(id)).finish().finish();
    assert_eq!((shop.sent(), shop.is_added("a")), (vec!["hi".into(), "add b".into()], false));
}

#[test]
fn a_message_that_waited_half_an_hour_holds_until_the_shopper_acts() {
    let mut shop = Shop::new();
    shop.say("hi").tap("a").now += 30 * 60 * 1000;
    assert_eq!((shop.finish().sent().len(), shop.chat.wait_reason()), (1, WaitReason::Stale));
    assert_eq!(shop.tap("b").finish().sent(), ["hi", "add a", "add b"]);
}
