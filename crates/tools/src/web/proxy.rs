//! The only network access that a rendered page has: a SOCKS5 proxy (RFC 1928) on loopback, which applies the domain
//! policy and the address guard. The browser resolves no names itself.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::Arc,
};

use aisle_outbound::Guard;
use anyhow::{Result, bail, ensure};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional},
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use url::Host;

use super::AllowedDomains;

const VERSION: u8 = 5;
const NO_AUTHENTICATION: u8 = 0;
const CONNECT: u8 = 1;
const BY_NAME: u8 = 3;
const GRANTED: u8 = 0;
const NOT_ALLOWED: u8 = 2;
const MAX_CONNECTIONS: usize = 200;

pub struct FilteringProxy {
    listener: TcpListener,
    rules: Arc<(Guard, AllowedDomains)>,
}

impl FilteringProxy {
    pub async fn open(guard: Guard, domains: AllowedDomains) -> Result<Self> {
        Ok(Self { listener: TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?, rules: Arc::new((guard, domains)) })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Relays connections. Returns only if the page opens too many. Dropping the future closes them all.
    pub async fn serve(self) -> Result<()> {
        let mut connections = JoinSet::new();
        for _ in 0..MAX_CONNECTIONS {
            let (browser, _) = self.listener.accept().await?;
            connections.spawn(relay(browser, self.rules.clone()));
        }
        bail!("the page opens more than {MAX_CONNECTIONS} connections")
    }
}

async fn relay(mut browser: TcpStream, rules: Arc<(Guard, AllowedDomains)>) -> Result<()> {
    ensure!(browser.read_u8().await? == VERSION);
    let _methods = read_counted(&mut browser).await?;
    browser.write_all(&[VERSION, NO_AUTHENTICATION]).await?;

    let mut request = [0; 4];
    browser.read_exact(&mut request).await?;
    // Chromium sends even a numeric address as a name.
    ensure!(request == [VERSION, CONNECT, 0, BY_NAME]);
    let name = String::from_utf8(read_counted(&mut browser).await?)?;
    let server = connect(&name, browser.read_u16().await?, &rules).await;

    browser.write_all(&[VERSION, if server.is_ok() { GRANTED } else { NOT_ALLOWED }, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
    copy_bidirectional(&mut browser, &mut server?).await?;
    Ok(())
}

async fn connect(name: &str, port: u16, (guard, domains): &(Guard, AllowedDomains)) -> Result<TcpStream> {
    let host = match name.parse() {
        Ok(IpAddr::V6(ip)) => Host::Ipv6(ip),
        _ => Host::parse(name)?,
    };
    domains.admit(&host.to_string())?;
    let addresses: Vec<_> = guard.addresses(&host).await?.into_iter().map(|ip| SocketAddr::new(ip, port)).collect();
    Ok(TcpStream::connect(&addresses[..]).await?)
}

async fn read_counted(stream: &mut TcpStream) -> Result<Vec<u8>> {
    let mut bytes = vec![0; stream.read_u8().await?.into()];
    stream.read_exact(&mut bytes).await?;
    Ok(bytes)
}
