//! Blocks requests to private networks for addresses that do not come from the operator.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, LazyLock},
};

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::BoxFuture;
use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

/// IANA's special-purpose blocks that are not globally reachable, and multicast.
const RESERVED: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
                        192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 \
                        224.0.0.0/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20";

pub type Lookup = Arc<dyn Fn(String) -> BoxFuture<'static, io::Result<Vec<IpAddr>>> + Send + Sync>;

#[derive(Clone)]
pub struct Guard {
    /// Hosts that the operator allows, even on a private network.
    allowed: Arc<[Host]>,
    lookup: Lookup,
}

impl Guard {
    pub fn new(allowed: Vec<Host>) -> Self {
        Self::with_lookup(allowed, Arc::new(|name| Box::pin(system_lookup(name))))
    }

    pub fn with_lookup(allowed: Vec<Host>, lookup: Lookup) -> Self {
        Self { allowed: allowed.into(), lookup }
    }

    #[must_use]
    pub fn also_allowing(&self, hosts: impl IntoIterator<Item = Host>) -> Self {
        Self::with_lookup(self.allowed.iter().cloned().chain(hosts).collect(), self.lookup.clone())
    }

    pub fn allows(&self, host: &Host) -> bool {
        self.allowed.contains(host)
    }

    /// The checks that need no DNS lookup. IP addresses are checked here, since the HTTP client calls the resolver only
    /// for names.
    pub fn check(&self, url: &Url) -> Result<()> {
        ensure!(matches!(url.scheme(), "http" | "https"), "only http and https addresses can be read");
        ensure!(url.username().is_empty() && url.password().is_none(), "an address cannot hold a name or password");
        let host = url.host().context("the address has no host")?.to_owned();
        match host {
            Host::Ipv4(ip) => self.check_addresses(&host, &[ip.into()]),
            Host::Ipv6(ip) => self.check_addresses(&host, &[ip.into()]),
            Host::Domain(_) => Ok(()),
        }
    }

    /// Resolves and checks a host. Connect to exactly these addresses, since a second lookup could return others.
    pub async fn addresses(&self, host: &Host) -> Result<Vec<IpAddr>> {
        let addresses = match host {
            Host::Ipv4(ip) => vec![(*ip).into()],
            Host::Ipv6(ip) => vec![(*ip).into()],
            Host::Domain(name) => (self.lookup)(name.clone()).await.with_context(|| format!("cannot find {name}"))?,
        };
        self.check_addresses(host, &addresses)?;
        Ok(addresses)
    }

    fn check_addresses(&self, host: &Host, addresses: &[IpAddr]) -> Result<()> {
        if !self.allows(host) && !addresses.iter().copied().all(is_public) {
            bail!("{host} is on a private network. Only the server's operator can allow it, with --allow-host");
        }
        Ok(())
    }
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move {
            let addresses = guard.addresses(&Host::parse(name.as_str())?).await?;
            Ok(Box::new(addresses.into_iter().map(|ip| SocketAddr::new(ip, 0))) as Addrs)
        })
    }
}

async fn system_lookup(name: String) -> io::Result<Vec<IpAddr>> {
    Ok(tokio::net::lookup_host((name, 0)).await?.map(|address| address.ip()).collect())
}

pub fn is_public(ip: IpAddr) -> bool {
    static NETWORKS: LazyLock<Vec<IpNet>> =
        LazyLock::new(|| RESERVED.split_whitespace().flat_map(str::parse).collect());
    match ip.to_canonical() {
        IpAddr::V6(ip) if is_nat64(ip) => is_public(Ipv4Addr::from_bits(ip.to_bits() as u32).into()),
        // All of global unicast is in 2000::/3.
        IpAddr::V6(ip) if ip.segments()[0] >> 13 != 1 => false,
        ip => !NETWORKS.iter().any(|network| network.contains(&ip)),
    }
}

fn is_nat64(ip: Ipv6Addr) -> bool {
    ip.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0]
}
