//! The signature on what Aisle and a shop send each other: `t=SECONDS,v1=HEX`, where `HEX` is the HMAC-SHA256 of
//! `SECONDS.BODY`. The time is signed too, so that an old request cannot be sent again.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub const HEADER: &str = "aisle-signature";
const TOLERANCE_SECONDS: u64 = 5 * 60;

/// `now` is in milliseconds, as `clock::now` gives it.
pub fn sign(key: &str, body: &[u8], now: i64) -> String {
    let seconds = now / 1000;
    format!("t={seconds},v1={}", hex::encode(mac(key, seconds, body).finalize().into_bytes()))
}

/// Whether `header` was made with `key` for `body`, within five minutes of `now`.
pub fn verify(key: &str, body: &[u8], header: &str, now: i64) -> bool {
    let field = |name: &str| header.split(',').find_map(|pair| pair.trim().strip_prefix(name));
    let seconds = field("t=").and_then(|seconds| seconds.parse::<i64>().ok());
    let digest = field("v1=").and_then(|digest| hex::decode(digest).ok());
    let (Some(seconds), Some(digest)) = (seconds, digest) else { return false };
    seconds.abs_diff(now / 1000) <= TOLERANCE_SECONDS && mac(key, seconds, body).verify_slice(&digest).is_ok()
}

fn mac(key: &str, seconds: i64, body: &[u8]) -> Hmac<Sha256> {
    let mac = Hmac::<Sha256>::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length");
    mac.chain_update(format!("{seconds}.")).chain_update(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: i64 = 1_800_000_000_000;

    #[test]
    fn signs_as_other_hmac_libraries_do() {
        assert_eq!(
            sign("key", b"{}", NOW),
            "t=1800000000,v1=7321475872b03ff21bdc2dfd86ea2d99ec29c479fbe4a77aa6acf4509505493f"
        );
    }

    #[test]
    fn accepts_only_the_same_key_and_body_within_five_minutes() {
        let header = sign("key", b"{}", NOW);
        assert!(verify("key", b"{}", &header, NOW + 300_000));
        assert!(!verify("key", b"{}", &header, NOW + 301_000));
        assert!(!verify("other", b"{}", &header, NOW));
        assert!(!verify("key", b"[]", &header, NOW));
        assert!(!verify("key", b"{}", "t=1800000000,v1=", NOW));
    }
}
