//! `aisle serve`.

use std::{
    env,
    future::pending,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use aisle_api::{access::Role, accounts::Purpose, install::origin_pattern};
use aisle_models::{ModelSettings, Models};
use aisle_outbound::Guard;
use aisle_server::{
    App, Options, accounts, chores, http, install,
    search_model::{Hub, SearchModel},
};
use aisle_tools::custom::secrets::Vault;
use anyhow::{Context, Result};
use clap::Args;
use ipnet::IpNet;
use tokio::net::TcpListener;
use url::{Host, Url};

use super::{
    Database,
    shutdown::{Signals, shut_down},
};

#[derive(Args)]
pub struct Flags {
    /// Serve this shop, feed or exported file for this run, without storing it
    #[arg(long, value_name = "FILE|URL")]
    catalog: Option<String>,
    #[command(flatten)]
    hints: super::import::Hints,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 4600)]
    port: u16,
    /// Where shoppers reach this server, such as https://chat.shop.example. Turns the demo shop off
    #[arg(long, value_name = "URL", env = "AISLE_PUBLIC_URL", value_parser = public_url)]
    public_url: Option<Url>,
    /// A proxy, or a network of them, whose X-Forwarded-For names the visitor. One on localhost always is. Can be repeated
    #[arg(long, value_name = "IP", value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// An origin whose pages may use the chat, such as https://shop.example, or * for any. Can be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = |text: &str| origin_pattern(text).map_err(|problem| problem.error))]
    allow_origin: Vec<String>,
    /// Lift every site's limits on messages per visitor, as a load test needs
    #[arg(long)]
    no_rate_limits: bool,
    /// Serve Prometheus metrics at this address, such as 127.0.0.1:4601. Keep it private
    #[arg(long, value_name = "IP:PORT")]
    metrics: Option<SocketAddr>,
    /// How long running replies may go on after SIGTERM or Ctrl-C
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    grace: u64,
    /// A host on a private network that catalogs, crawls and tools may reach. Can be repeated
    #[arg(long, value_name = "HOST", value_parser = |host: &str| Host::parse(host))]
    allow_host: Vec<Host>,
    /// A folder that holds the search model, or "off" to search by words alone. Unless given, it is fetched once
    #[arg(long, value_name = "FOLDER|off", env = "AISLE_SEARCH_MODEL")]
    search_model: Option<PathBuf>,
    #[command(flatten)]
    web: super::web::Flags,
    #[command(flatten)]
    database: Database,
}

pub async fn run(flags: Flags) -> Result<()> {
    let Flags {
        catalog,
        hints,
        host,
        port,
        public_url,
        trusted_proxy,
        allow_host,
        allow_origin,
        no_rate_limits,
        metrics,
        grace,
        search_model,
        web,
        database,
    } = flags;
    let models = Models::new(ModelSettings::read(|name| env::var(name).ok())?)?;
    let preview = match catalog {
        Some(source) => Some(super::import::read(&source, hints, &Guard::new(allow_host.clone())).await?),
        None if hints.are_given() => {
            anyhow::bail!("--currency and --shop-url need --catalog, as do --encoding, --tax-rate and --column")
        }
        None => None,
    };
    let listener = TcpListener::bind((host.as_str(), port)).await;
    let listener = listener.with_context(|| format!("cannot listen on {host}:{port} (try another --port)"))?;
    let store = database.open(true).await?;
    let source = match &preview {
        Some(_) => "from --catalog, for this run only (`aisle import` keeps a catalog)",
        None if store.catalog_generation().await? > 0 => "from the last import",
        None if public_url.is_some() || store.site().await?.is_some_and(|site| !site.address.is_empty()) => {
            "until you import a catalog"
        }
        None => "of the built-in demo shop",
    };
    preview.iter().for_each(super::import::report);
    let search_model = match search_model {
        Some(folder) if folder.as_os_str() == "off" => SearchModel::default(),
        Some(folder) => SearchModel::from_folder(folder)?,
        None => SearchModel::from_hub(Hub::from_environment()),
    };
    let options = Options {
        search_model,
        models,
        public_url,
        trusted_proxies: trusted_proxy,
        allowed_origins: allow_origin,
        has_rate_limits: !no_rate_limits,
        guard: Guard::new(allow_host),
        web: web.set_up()?,
        secret_key: database.secret_key()?,
        ..Options::default()
    };
    let app = App::start(store, preview.map(|import| import.contents), options).await?;
    if let Some(address) = metrics {
        let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
        println!("Metrics: http://{}/metrics", listener.local_addr()?);
        tokio::spawn(http::listen(listener, http::metrics_router(app.clone()), pending()));
    }
    let mut signals = Signals::catch()?;
    greet(&app, listener.local_addr()?, source).await?;

    let chores = tokio::spawn(chores::run(app.clone()));
    let connections = http::listen(listener, http::router(app.clone()), signals.next()).await;
    let outcome = shut_down(&app, connections, Duration::from_secs(grace), signals).await;
    chores.abort();
    app.store().close().await.and(outcome)
}

async fn greet(app: &App, listening: SocketAddr, source: &str) -> Result<()> {
    let public = app.options().public_url.as_ref().map(|url| url.origin().ascii_serialization());
    let named = app.store().answering_agent().await?.map(|agent| agent.live.spec.model);
    let mut lines = vec![
        format!("Serving {} products {source}.", app.first_site().catalog().products().len()),
        match app.site_model(app.first_site()).models().await?.choose(&named.unwrap_or_default()) {
            Ok(Some(model)) => format!("The assistant is the language model {}.\n", model.name()),
            Ok(None) => {
                "The assistant is rule-based, not a language model. Connect one in the dashboard, or set AISLE_MODEL.\n"
                    .to_owned()
            }
            Err(problem) => format!("The assistant is rule-based, not a language model. {}\n", problem.error),
        },
        match &public {
            Some(_) => format!("Listening on {listening}"),
            None => format!("Shop: {}/demo", local_origin(listening)),
        },
    ];
    let origin = public.unwrap_or_else(|| local_origin(listening));
    for site in app.store().site_ids().await? {
        if Vault::open(&app.options().secret_key, &app.store().for_site(&site)).await?.report_missing_key().await? {
            lines.insert(0, format!("The secrets of the site {site} cannot be read. Restore secret.key or AISLE_SECRET_KEY, or enter them again."));
        }
    }
    lines.push(format!("Dashboard: {origin}/dashboard"));
    if !app.store().has_owner().await? {
        let link = app.store().create_link(Purpose::Setup, "", Role::OWNER).await?;
        lines.push(format!("Create its owner with this one-time link: {}", accounts::link(&origin, &link.secret)));
    }
    let tag = install::describe(app, app.store(), &origin).await?.tag;
    println!("{}\n\nPaste this into your own pages:\n{tag}", lines.join("\n"));
    Ok(())
}

/// The origin to print. A browser cannot open an unspecified address such as 0.0.0.0, so loopback replaces it.
fn local_origin(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}")
}

fn public_url(text: &str) -> Result<Url, &'static str> {
    let is_origin = |url: &Url| matches!(url.scheme(), "http" | "https") && url.path() == "/";
    Url::parse(text)
        .ok()
        .filter(is_origin)
        .ok_or("give a scheme and a host with no path, as in https://chat.shop.example")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = |_| text.parse::<IpAddr>().map(IpNet::from);
    text.parse().or_else(single).map_err(|_| "give an IP address, or a network such as 10.0.0.0/8")
}
