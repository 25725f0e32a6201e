//! Who belongs to a site, and what each may do there.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, accounts::email, line};

/// What the dashboard calls the built-in roles in its other languages.
const TRANSLATED_ROLE_NAMES: [&str; 7] =
    ["Inhaber", "Redakteur", "Betrachter", "Propriétaire", "Administrateur", "Éditeur", "Lecteur"];

/// Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    #[default]
    None,
    View,
    Edit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// Agents, instruction blocks, the Tools page and the playground.
    Agents,
    Conversations,
    /// The catalog and the shop's pages.
    Catalog,
    /// The site's name, allowed origins, colours and limits.
    Settings,
    /// Members, roles and API keys.
    Members,
    /// Custom tools, connections, secrets and notices. Only owners and admins have it.
    Administration,
}

impl Area {
    pub const ALL: [Self; 6] =
        [Self::Agents, Self::Conversations, Self::Catalog, Self::Settings, Self::Members, Self::Administration];
}

#[derive(Clone, Debug, Default, PartialEq, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Permissions {
    pub agents: Level,
    pub conversations: Level,
    pub catalog: Level,
    pub settings: Level,
    pub members: Level,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Role {
    pub id: String,
    pub name: String,
    pub permissions: Permissions,
}

impl Role {
    pub const OWNER: &str = "owner";
    pub const ADMIN: &str = "admin";
    pub const EDITOR: &str = "editor";
    pub const VIEWER: &str = "viewer";

    pub fn built_in() -> [Self; 4] {
        let role = |id: &str, name: &str, content, members| {
            let (agents, conversations, catalog, settings) = (content, content, content, content);
            let permissions = Permissions { agents, conversations, catalog, settings, members };
            Self { id: id.to_owned(), name: name.to_owned(), permissions }
        };
        [
            role(Self::OWNER, "Owner", Level::Edit, Level::Edit),
            role(Self::ADMIN, "Admin", Level::Edit, Level::Edit),
            role(Self::EDITOR, "Editor", Level::Edit, Level::View),
            role(Self::VIEWER, "Viewer", Level::View, Level::View),
        ]
    }

    pub fn is_built_in(&self) -> bool {
        [Self::OWNER, Self::ADMIN, Self::EDITOR, Self::VIEWER].contains(&self.id.as_str())
    }

    /// Whether it would read like another of the site's `roles`. A role can always keep the name that it has.
    pub fn takes_a_name_in(&self, roles: &[Self]) -> bool {
        let letters = |name: &str| String::from_iter(name.to_lowercase().chars().filter(|c| c.is_alphanumeric()));
        let is_same =
            |name: &str| name == self.name || (letters(name) == letters(&self.name) && !letters(name).is_empty());
        let others = roles.iter().filter(|role| role.id != self.id).map(|role| role.name.as_str());
        let keeps_its_name = roles.iter().any(|role| role.id == self.id && role.name == self.name);
        !keeps_its_name && others.chain(TRANSLATED_ROLE_NAMES).any(is_same)
    }

    pub fn level(&self, area: Area) -> Level {
        match area {
            Area::Agents => self.permissions.agents,
            Area::Conversations => self.permissions.conversations,
            Area::Catalog => self.permissions.catalog,
            Area::Settings => self.permissions.settings,
            Area::Members => self.permissions.members,
            Area::Administration if self.id == Self::OWNER || self.id == Self::ADMIN => Level::Edit,
            Area::Administration => Level::None,
        }
    }

    /// Whether this role can do all that `other` can. Nobody hands out, changes or takes away more than they have.
    pub fn covers(&self, other: &Self) -> bool {
        (other.id != Self::OWNER || self.id == Self::OWNER)
            && Area::ALL.into_iter().all(|area| self.level(area) >= other.level(area))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RoleEdit {
    pub name: String,
    pub permissions: Permissions,
}

impl Check for RoleEdit {
    fn check(&mut self) -> Result<(), Problem> {
        line("name", &mut self.name, 60)
    }
}

/// A person, an API key or an open invitation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Member {
    pub id: String,
    /// Empty for an invitation.
    pub name: String,
    /// Empty for an API key.
    pub email: String,
    pub role_id: String,
    pub created_at: i64,
    /// The person who made the key or the invitation. It is revoked when they lose the access that it gives.
    pub issuer_id: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Team {
    pub people: Vec<Member>,
    pub invitations: Vec<Member>,
    pub keys: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MemberEdit {
    pub role_id: String,
}

impl Check for MemberEdit {
    fn check(&mut self) -> Result<(), Problem> {
        line("role_id", &mut self.role_id, 64)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewInvitation {
    pub email: String,
    pub role_id: String,
}

impl Check for NewInvitation {
    fn check(&mut self) -> Result<(), Problem> {
        email(&mut self.email)?;
        line("role_id", &mut self.role_id, 64)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewKey {
    pub name: String,
    pub role_id: String,
}

impl Check for NewKey {
    fn check(&mut self) -> Result<(), Problem> {
        line("name", &mut self.name, 60)?;
        line("role_id", &mut self.role_id, 64)
    }
}

/// An invitation's link, which is shown this once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct IssuedInvitation {
    #[serde(flatten)]
    pub link: Issued,
    /// False if the site has no mail server, or that failed. You then send the link yourself.
    pub is_emailed: bool,
}

/// An invitation's link or an API key. It is shown this once: only its hash is kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Issued {
    pub id: String,
    pub secret: String,
}
