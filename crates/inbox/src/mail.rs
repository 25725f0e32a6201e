//! Sends one plain-text email through a site's SMTP server.

use std::{net::IpAddr, time::Duration};

use aisle_api::mail::{MailSecurity, MailServer};
use aisle_outbound::Guard;
use anyhow::{Context, Result};
use lettre::{
    Address, Message, SmtpTransport, Transport,
    message::{
        Mailbox,
        header::{ContentType, HeaderName, HeaderValue},
    },
    transport::smtp::{
        authentication::Credentials,
        client::{Tls, TlsParameters},
        extension::ClientId,
    },
};
use tokio::task::spawn_blocking;
use url::Host;

/// For each step of the exchange.
const TIMEOUT: Duration = Duration::from_secs(15);
const ADDRESSES_TRIED: usize = 3;

pub struct Letter {
    /// The same on each attempt, so that a mailbox can drop a copy.
    pub id: String,
    pub to: String,
    pub subject: String,
    pub text: String,
}

/// `server` has its password.
pub async fn send(server: MailServer, guard: &Guard, sender_name: &str, letter: Letter) -> Result<()> {
    let from: Address = server.from.parse().context("the sender's address is invalid")?;
    let domain = from.domain().to_owned();
    let message = Message::builder()
        .message_id(Some(format!("<{}@{domain}>", letter.id)))
        .from(Mailbox::new(Some(sender_name.to_owned()), from))
        .to(Mailbox::new(None, letter.to.parse().context("the recipient's address is invalid")?))
        .subject(letter.subject.replace(char::is_control, " "))
        // Keeps out-of-office replies away.
        .raw_header(HeaderValue::new(HeaderName::new_from_ascii_str("Auto-Submitted"), "auto-generated".to_owned()))
        .header(ContentType::TEXT_PLAIN)
        .body(letter.text)?;
    let mut addresses = guard.addresses(&Host::parse(&server.host)?).await?;
    // Many hosts have an IPv6 address and no route for it.
    addresses.sort_by_key(IpAddr::is_ipv6);
    spawn_blocking(move || {
        let is_unreachable = |address: &IpAddr| {
            let port = server.port.try_into().unwrap_or_default();
            addresses.len() > 1 && std::net::TcpStream::connect_timeout(&(*address, port).into(), TIMEOUT / 3).is_err()
        };
        // Only connecting is tried at several addresses: a failure after that may have sent the message.
        let address = addresses.iter().take(ADDRESSES_TRIED).find(|address| !is_unreachable(address));
        let address = address.with_context(|| format!("cannot connect to {}:{}", server.host, server.port))?;
        transport(&server, *address, domain)?.send(&message)?;
        Ok(())
    })
    .await?
}

/// Connects to the address that the guard checked, and verifies the certificate for the host's name.
fn transport(server: &MailServer, address: IpAddr, own_domain: String) -> Result<SmtpTransport> {
    let parameters = || TlsParameters::new(server.host.trim_matches(['[', ']']).to_owned());
    let tls = match server.security {
        MailSecurity::Starttls => Tls::Required(parameters()?),
        MailSecurity::Tls => Tls::Wrapper(parameters()?),
        MailSecurity::None => Tls::None,
    };
    let builder = SmtpTransport::builder_dangerous(address.to_string()).port(server.port.try_into()?).tls(tls);
    let builder = builder.timeout(Some(TIMEOUT)).hello_name(ClientId::Domain(own_domain));
    Ok(match server.username.is_empty() {
        true => builder.build(),
        false => builder.credentials(Credentials::new(server.username.clone(), server.password.clone())).build(),
    })
}
