//! Authentication and permissions. A handler names the permission that it needs by taking `View` or `Edit`, which are
//! the only ways to get a site's data.

use std::{collections::HashMap, marker::PhantomData, ops::Deref};

use aisle_api::{
    Problem,
    access::{Area, Level, Role},
    accounts::{ACCOUNT_HEADER, Account},
};
use aisle_store::Store;
use aisle_tools::{custom::CustomToolServices, site_model::SiteModel};
use axum::{
    extract::{FromRequestParts, Path},
    http::{HeaderMap, StatusCode, header::COOKIE, request::Parts},
};
use cookie::Cookie;

use crate::{
    app::App,
    http::{Error, Result, caller::header},
    site::Site,
};

pub const SESSION_COOKIE: &str = "aisle_session";

/// A person with a session's cookie, or a program with an API key.
pub struct SignedIn(pub Account);

impl FromRequestParts<App> for SignedIn {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let key = header(&request.headers, "authorization").and_then(|value| value.strip_prefix("Bearer "));
        let secret = key.map(str::to_owned).or_else(|| session_token(&request.headers)).unwrap_or_default();
        let problem = || Problem::new("signed-out", "Sign in, or send an API key as a bearer token.");
        let account = app.store().account_of(&secret).await?;
        let account = account.ok_or_else(|| Error::new(StatusCode::UNAUTHORIZED, problem()))?;
        if header(&request.headers, ACCOUNT_HEADER).is_some_and(|expected| expected != account.id) {
            let problem = Problem::new("other-account", "Someone else has signed in with this browser.");
            return Err(Error::new(StatusCode::CONFLICT, problem.quoting(account.email)));
        }
        Ok(Self(account))
    }
}

pub fn session_token(headers: &HeaderMap) -> Option<String> {
    let lists = headers.get_all(COOKIE).into_iter().map(|list| String::from_utf8_lossy(list.as_bytes()));
    let mut cookies = lists.flat_map(Cookie::split_parse).flatten();
    cookies.find(|cookie| cookie.name() == SESSION_COOKIE).map(|cookie| cookie.value().to_owned())
}

/// A signed-in member, and the site that the path names.
pub struct Scope {
    pub app: App,
    pub site: Site,
    pub account: Account,
    pub role: Role,
    params: HashMap<String, String>,
}

impl Scope {
    pub fn store(&self) -> &Store {
        self.site.store()
    }

    pub fn custom_tool_services(&self) -> CustomToolServices {
        self.app.custom_tool_services(&self.site)
    }

    pub fn site_model(&self) -> SiteModel<'_> {
        self.app.site_model(&self.site)
    }

    /// The value of the path parameter `{name}`.
    pub fn param(&self, name: &str) -> &str {
        &self.params[name]
    }

    async fn open(request: &mut Parts, app: &App, area: Option<Area>, level: Level) -> Result<Self> {
        let SignedIn(account) = SignedIn::from_request_parts(request, app).await?;
        let params = Path::<HashMap<String, String>>::from_request_parts(request, app).await.ok();
        let params = params.filter(|params| !params.values().any(|param| param.contains(char::is_control)));
        let Path(params) = params.ok_or_else(|| Error::not_found("address"))?;
        // The same answer for a site that exists and one that does not.
        let stranger = || Error::forbidden("restricted", "You are not a member of this site.");
        let role = app.store().for_site(&params["site"]).role_of(&account.id).await?.ok_or_else(stranger)?;
        require(&role, area, level)?;
        let site = app.site(&params["site"]).await?.ok_or_else(stranger)?;
        Ok(Self { app: app.clone(), site, account, role, params })
    }
}

fn require(role: &Role, area: Option<Area>, level: Level) -> Result<()> {
    match area.filter(|area| role.level(*area) < level) {
        Some(area) => {
            Err(Error::forbidden("restricted", format!("This needs the permission \"{area:?}: {level:?}\".")))
        }
        None => Ok(()),
    }
}

/// An API key that may view an area of its site, for routes whose path names no site.
pub struct KeyView<A> {
    pub site: Site,
    area: PhantomData<fn() -> A>,
}

impl<A: PermissionArea> FromRequestParts<App> for KeyView<A> {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let no_key =
            || Error::new(StatusCode::UNAUTHORIZED, Problem::new("signed-out", "Send an API key as a bearer token."));
        let SignedIn(account) = SignedIn::from_request_parts(request, app).await?;
        let id = app.store().sites_of(&account.id).await?.pop().filter(|_| account.email.is_empty());
        let site = app.site(&id.ok_or_else(no_key)?).await?.ok_or_else(no_key)?;
        require(&site.store().role_of(&account.id).await?.ok_or_else(no_key)?, A::AREA, Level::View)?;
        Ok(Self { site, area: PhantomData })
    }
}

pub trait PermissionArea {
    const AREA: Option<Area>;
}

/// Requires only membership of the site.
pub struct AnyMember;

impl PermissionArea for AnyMember {
    const AREA: Option<Area> = None;
}

macro_rules! areas {
    ($($area:ident),*) => {$(
        pub struct $area;

        impl PermissionArea for $area {
            const AREA: Option<Area> = Some(Area::$area);
        }
    )*};
}

areas!(Agents, Conversations, Catalog, Settings, Members, Administration);

pub struct Allowed<A, const EDITS: bool>(Scope, PhantomData<fn() -> A>);
pub type View<A> = Allowed<A, false>;
pub type Edit<A> = Allowed<A, true>;

impl<A: PermissionArea, const EDITS: bool> FromRequestParts<App> for Allowed<A, EDITS> {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let level = if EDITS { Level::Edit } else { Level::View };
        Ok(Self(Scope::open(request, app, A::AREA, level).await?, PhantomData))
    }
}

impl<A, const EDITS: bool> Deref for Allowed<A, EDITS> {
    type Target = Scope;

    fn deref(&self) -> &Scope {
        &self.0
    }
}
