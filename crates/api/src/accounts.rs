//! Signing in, and the one-time links that make or recover an account.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, access::Role, line, sites::Site};

/// The account that the caller believes it is. A browser's tabs share one cookie, which another tab can replace.
pub const ACCOUNT_HEADER: &str = "x-aisle-account";
pub const MIN_PASSWORD_LENGTH: usize = 10;
const MAX_PASSWORD_LENGTH: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Account {
    pub id: String,
    pub email: String,
    pub name: String,
    /// A language tag, or empty to follow the browser.
    pub language: String,
}

/// Who is signed in, and where they belong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Session {
    pub account: Account,
    pub sites: Vec<Membership>,
    pub can_create_sites: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Membership {
    pub site: Site,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SignIn {
    pub email: String,
    pub password: String,
}

impl Check for SignIn {
    fn check(&mut self) -> Result<(), Problem> {
        account_name(&mut self.email)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AccountEdit {
    pub name: String,
    #[serde(default)]
    pub language: String,
}

impl Check for AccountEdit {
    fn check(&mut self) -> Result<(), Problem> {
        if self.language.len() > 20 || !self.language.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
            return Err(Problem::new("language", "This is not a language tag, such as fr or pt-BR.").at("language"));
        }
        line("name", &mut self.name, 100)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PasswordChange {
    pub current_password: String,
    pub password: String,
}

impl Check for PasswordChange {
    fn check(&mut self) -> Result<(), Problem> {
        new_password(&self.password)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// Creates the first owner.
    Setup,
    Invitation,
    /// Sets a new password.
    Recovery,
}

/// What follows the `#` in a one-time link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LinkToken {
    pub token: String,
}

impl Check for LinkToken {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Link {
    pub purpose: Purpose,
    /// Empty for `setup`, where the owner gives it.
    pub email: String,
    pub site_id: String,
    pub site_name: String,
    /// An invited person who has an account gives its password. Anyone else chooses one.
    pub has_account: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Redemption {
    pub token: String,
    /// Only for `setup`.
    #[serde(default)]
    pub email: String,
    /// Only for a new account.
    #[serde(default)]
    pub name: String,
    pub password: String,
}

impl Check for Redemption {}

/// One address that mail can reach, with no name or list around it.
pub fn email(address: &mut String) -> Result<(), Problem> {
    account_name(address)?;
    let (user, host) = address.split_once('@').unwrap_or_default();
    let is_made_of = |text: &str, marks: &str| {
        text.split('.').all(|part| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || marks.contains(c)))
    };
    if is_made_of(user, "!#$%&'*+-/=?^_`{|}~") && is_made_of(host, "-") { Ok(()) } else { Err(not_an_email()) }
}

fn not_an_email() -> Problem {
    Problem::new("email", "This is not an email address.").at("email")
}

/// Looser than [`email`], since an account may be older than that rule.
pub fn account_name(address: &mut String) -> Result<(), Problem> {
    line("email", address, 254)?;
    *address = address.to_lowercase();
    match address.split_once('@') {
        Some((user, host)) if !user.is_empty() && !host.is_empty() && !address.contains(' ') => Ok(()),
        _ => Err(not_an_email()),
    }
}

pub fn new_password(password: &str) -> Result<(), Problem> {
    if (MIN_PASSWORD_LENGTH..=MAX_PASSWORD_LENGTH).contains(&password.chars().count()) {
        return Ok(());
    }
    let error = format!("A password needs {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.");
    Err(Problem::new("password-length", error).at("password").quoting(MIN_PASSWORD_LENGTH))
}
