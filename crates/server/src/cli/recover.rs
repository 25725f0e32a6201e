//! `aisle recover`: lets anyone with access to the database restore a member's access.

use aisle_api::{access::Role, accounts::Purpose};
use aisle_server::accounts;
use anyhow::{Result, anyhow};
use clap::Args;
use url::Url;

use super::SiteChoice;

#[derive(Args)]
pub struct Flags {
    /// The member's email address
    email: String,
    /// Also make them an owner of the site, with a new account if they have none
    #[arg(long)]
    owner: bool,
    /// Where the server is reached
    #[arg(long, value_name = "URL", env = "AISLE_PUBLIC_URL", default_value = "http://127.0.0.1:4600")]
    public_url: Url,
    #[command(flatten)]
    site: SiteChoice,
}

pub async fn run(mut flags: Flags) -> Result<()> {
    let check = if flags.owner { aisle_api::accounts::email } else { aisle_api::accounts::account_name };
    check(&mut flags.email).map_err(|_| anyhow!("\"{}\" is not an email address", flags.email))?;
    let store = flags.site.open(false).await?;
    if !flags.owner && store.members_credentials(&flags.email).await?.is_none() {
        let members = store.members().await?.into_iter().map(|member| member.email);
        let emails: Vec<_> = members.filter(|email| !email.is_empty()).collect();
        let known = if emails.is_empty() { "nobody".to_owned() } else { emails.join(", ") };
        return Err(anyhow!("{} has no account. The site has {known}. Pass --owner to add an owner", flags.email));
    }
    let link = store.create_link(Purpose::Recovery, &flags.email, if flags.owner { Role::OWNER } else { "" }).await?;
    let address = accounts::link(&flags.public_url.origin().ascii_serialization(), &link.secret);
    println!("This link sets a new password for {}. It works once, within a day:\n{address}", flags.email);
    store.close().await
}
