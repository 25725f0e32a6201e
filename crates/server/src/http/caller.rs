//! Where a request comes from, and the address by which it reached us.

use std::{
    convert::Infallible,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
};

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{HeaderMap, request::Parts, uri::Authority},
};
use ipnet::IpNet;

use crate::app::App;

pub struct Caller {
    /// The address that rate limits count by. For IPv6 it is the /64 prefix, since one visitor has a whole /64.
    pub visitor: IpAddr,
    /// This server's scheme and host: the public address, or else what the request names.
    pub origin: String,
}

impl FromRequestParts<App> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>();
        let peer = peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let visitor = match visitor(peer, &request.headers, &app.options().trusted_proxies) {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        };
        let public = app.options().public_url.as_ref().map(|url| url.origin().ascii_serialization());
        Ok(Self { visitor, origin: public.unwrap_or_else(|| named_origin(&request.headers)) })
    }
}

/// The visitor's address. Each proxy appends its peer to `X-Forwarded-For`, so read from the end up to the first
/// address that is not a trusted proxy.
fn visitor(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
    let mut visitor = peer;
    while proxies.iter().any(|proxy| proxy.contains(&visitor))
        && let Some(Ok(earlier)) = hops.next().map(|hop| hop.trim().parse::<IpAddr>())
    {
        visitor = earlier.to_canonical();
    }
    visitor
}

/// The origin that the request's headers name. A client that forges them affects only its own response.
fn named_origin(headers: &HeaderMap) -> String {
    let scheme = if header(headers, "x-forwarded-proto") == Some("https") { "https" } else { "http" };
    let host = header(headers, "host").and_then(|host| host.parse::<Authority>().ok());
    host.map(|host| format!("{scheme}://{host}")).unwrap_or_default()
}

pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
