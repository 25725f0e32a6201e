//! The guard on outgoing addresses, judged on its classifier and with a made-up DNS. Nothing here dials.

use std::sync::Arc;

use aisle_outbound::{Guard, is_public};
use url::Host;

use crate::support::assert_contains;

fn guard(allowed: &[&str], answer: &'static [&'static str]) -> Guard {
    let lookup =
        Arc::new(move |_| Box::pin(async move { Ok(answer.iter().map(|ip| ip.parse().unwrap()).collect()) }) as _);
    Guard::with_lookup(allowed.iter().map(|host| Host::parse(host).unwrap()).collect(), lookup)
}

#[test]
fn only_globally_reachable_addresses_are_public() {
    let private = "127.0.0.1 10.1.2.3 172.31.0.1 192.168.1.1 169.254.169.254 100.100.100.200 0.0.0.0 255.255.255.255 \
                   224.0.0.1 198.18.0.1 ::1 :: fe80::1 fd00:ec2::254 ff02::1 ::ffff:10.0.0.1 ::127.0.0.1 \
                   64:ff9b::a00:1 2002:a00:1:: 2001::1";
    for ip in private.split_whitespace() {
        assert!(!is_public(ip.parse().unwrap()), "{ip}");
    }
    for ip in ["93.184.215.14", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"] {
        assert!(is_public(ip.parse().unwrap()), "{ip}");
    }
}

#[test]
fn a_private_number_is_refused_however_it_is_written() {
    let check = |url: &str| guard(&[], &[]).check(&url.parse().unwrap());
    for url in ["http://2130706433/", "http://0x7f.1/", "http://0177.0.0.1/", "http://[::ffff:7f00:1]/", "http://10.1"]
    {
        assert_contains(&check(url).unwrap_err().to_string(), "private network");
    }
    assert!(check("file:///etc/hosts").is_err() && check("https://me:secret@shop.example/").is_err());
    assert!(check("https://shop.example/").is_ok());
}

#[tokio::test]
async fn a_name_is_judged_by_every_address_that_it_resolves_to() {
    let name = Host::parse("shop.example").unwrap();
    assert!(guard(&[], &["93.184.215.14"]).addresses(&name).await.is_ok());
    assert!(guard(&[], &["93.184.215.14", "10.0.0.1"]).addresses(&name).await.is_err());
    assert!(guard(&["other.example", "10.0.0.1"], &["10.0.0.1"]).addresses(&name).await.is_err());
    assert!(guard(&["Shop.Example"], &["10.0.0.1"]).addresses(&name).await.is_ok());
}
