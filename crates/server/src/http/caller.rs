//! Where a request comes from, and the address by which it reached us.

use std::{
    convert::Infallible,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
};

use aisle_api::notices::NoticeKind;
use aisle_common::clock::DAY;
use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{HeaderMap, request::Parts, uri::Authority},
};
use ipnet::IpNet;

use crate::{app::App, options::Options};

pub struct Caller {
    /// The address that rate limits count by. For IPv6 it is the /64 prefix, since one visitor has a whole /64.
    pub visitor: IpAddr,
    /// This server's scheme and host: the public address, or else what the request names.
    pub origin: String,
    /// The proxy that the request seems to have come through, if that hides who the visitor is.
    hiding_proxy: Option<IpAddr>,
}

impl FromRequestParts<App> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>();
        let peer = peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let Options { trusted_proxies, public_url, .. } = app.options();
        let named = visitor(peer, &request.headers, trusted_proxies);
        let is_forwarded =
            ["x-forwarded-for", "x-real-ip", "forwarded"].iter().any(|name| request.headers.contains_key(*name));
        let is_hidden = match is_trusted(peer, trusted_proxies) {
            true => public_url.is_some() && named == peer,
            false => is_forwarded,
        };
        let visitor = match named {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        };
        let public = public_url.as_ref().map(|url| url.origin().ascii_serialization());
        Ok(Self {
            visitor,
            hiding_proxy: is_hidden.then_some(peer),
            origin: public.unwrap_or_else(|| named_origin(&request.headers)),
        })
    }
}

impl Caller {
    /// Tells the first site's owner, once a day, of a proxy behind which all visitors share one set of limits.
    pub async fn report_hiding_proxy(&self, app: &App) -> anyhow::Result<()> {
        if let Some(proxy) = self.hiding_proxy.filter(|_| app.options().has_rate_limits)
            && app.store().claim("proxy notice", DAY).await?
        {
            // With no subject, each replaces the last, so strangers who forge the header cannot fill the list.
            app.store().notify(NoticeKind::ProxyNotTrusted, "", &proxy.to_string()).await?;
        }
        Ok(())
    }
}

/// A peer on localhost is always believed. The other loopback addresses are visitors, as in a local load test.
fn is_trusted(peer: IpAddr, proxies: &[IpNet]) -> bool {
    peer == Ipv4Addr::LOCALHOST || peer == Ipv6Addr::LOCALHOST || proxies.iter().any(|proxy| proxy.contains(&peer))
}

/// The visitor's address. Each proxy appends its peer to `X-Forwarded-For`, so read from the end up to the first
/// address that is not a trusted proxy.
fn visitor(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let name = if headers.contains_key("x-forwarded-for") { "x-forwarded-for" } else { "x-real-ip" };
    let lists = headers.get_all(name).into_iter().rev();
    let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
    let mut visitor = peer;
    while is_trusted(visitor, proxies)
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
