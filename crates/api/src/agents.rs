//! Agents, their versions, and the instruction blocks that versions are made of.

use aisle_protocol::tools;
use serde::{Deserialize, Serialize};

use crate::{Check, Problem, at_most, line, paragraphs};

const MAX_BLOCKS: usize = 30;
const MAX_BLOCK_LENGTH: usize = 20_000;
const MAX_CUSTOM_TOOLS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ChatTool {
    ProductCarousel,
    ProductComparison,
    ProductDetail,
    ClarifyingQuestions,
    UpdateCart,
    SitePageContent,
    SitePageSearch,
    WebSearch,
    WebPageReading,
}

impl ChatTool {
    pub const ALL: [Self; 9] = [
        Self::ProductCarousel,
        Self::ProductComparison,
        Self::ProductDetail,
        Self::ClarifyingQuestions,
        Self::UpdateCart,
        Self::SitePageContent,
        Self::SitePageSearch,
        Self::WebSearch,
        Self::WebPageReading,
    ];

    /// Its name on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Self::ProductCarousel => tools::PRODUCT_CAROUSEL,
            Self::ProductComparison => tools::PRODUCT_COMPARISON,
            Self::ProductDetail => tools::PRODUCT_DETAIL,
            Self::ClarifyingQuestions => tools::CLARIFYING_QUESTIONS,
            Self::UpdateCart => tools::UPDATE_CART,
            Self::SitePageContent => tools::SITE_PAGE_CONTENT,
            Self::SitePageSearch => tools::SITE_PAGE_SEARCH,
            Self::WebSearch => tools::WEB_SEARCH,
            Self::WebPageReading => tools::WEB_PAGE_READING,
        }
    }

    pub fn is_web(self) -> bool {
        matches!(self, Self::WebSearch | Self::WebPageReading)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Capability {
    FileUpload,
    Dictation,
    SuggestedReplies,
    OutOfStockProducts,
    /// The model answers a tap on a card's "Add to cart", which the server otherwise does itself.
    ModelAnswersTaps,
}

impl Capability {
    pub const ALL: [Self; 5] =
        [Self::FileUpload, Self::Dictation, Self::SuggestedReplies, Self::OutOfStockProducts, Self::ModelAnswersTaps];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum BlockKind {
    /// Who the assistant is.
    Persona,
    /// How it writes.
    Tone,
    /// What it must or must not do.
    Rule,
    /// Facts about the shop.
    Knowledge,
}

/// Instructions that any version can use. Saving a block changes it in every version that is not locked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Block {
    /// Set by the server. Empty in a version for text that belongs to that version alone.
    #[serde(default)]
    pub id: String,
    pub kind: BlockKind,
    pub name: String,
    pub text: String,
}

impl Check for Block {
    fn check(&mut self) -> Result<(), Problem> {
        line("name", &mut self.name, 100)?;
        paragraphs("text", &mut self.text, MAX_BLOCK_LENGTH)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CustomToolUse {
    pub id: String,
    /// Replaces the tool's own description, unless it is empty.
    #[serde(default)]
    pub description: String,
}

/// All that decides how a version answers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct VersionSpec {
    /// A note for the team.
    pub label: String,
    /// Empty for the server's default.
    pub model: String,
    pub blocks: Vec<Block>,
    pub tools: Vec<ChatTool>,
    pub capabilities: Vec<Capability>,
    /// Whether it sells from the site's catalog, which brings `search_products`.
    pub uses_catalog: bool,
    pub custom_tools: Vec<CustomToolUse>,
}

impl Check for VersionSpec {
    fn check(&mut self) -> Result<(), Problem> {
        paragraphs("label", &mut self.label, 200)?;
        paragraphs("model", &mut self.model, 200)?;
        at_most("blocks", self.blocks.len(), MAX_BLOCKS)?;
        at_most("custom_tools", self.custom_tools.len(), MAX_CUSTOM_TOOLS)?;
        for (index, block) in self.blocks.iter_mut().enumerate() {
            block.check().map_err(|problem| problem.in_list("blocks", index))?;
        }
        for tool in &mut self.custom_tools {
            paragraphs("custom_tools", &mut tool.description, 2000)?;
        }
        self.tools.sort();
        self.tools.dedup();
        self.capabilities.sort();
        self.capabilities.dedup();
        self.custom_tools.sort_by(|a, b| a.id.cmp(&b.id));
        self.custom_tools.dedup_by(|a, b| a.id == b.id);
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Version {
    pub id: String,
    pub agent_id: String,
    /// From 1. A draft, which only the playground uses, has 0.
    pub number: i64,
    /// It has answered a shopper, and can no longer change.
    pub is_locked: bool,
    pub created_at: i64,
    pub spec: VersionSpec,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum AgentKind {
    ShoppingAssistant,
    Custom,
}

impl AgentKind {
    pub fn first_version(self) -> VersionSpec {
        if self == Self::Custom {
            return VersionSpec::default();
        }
        let text = "You are this shop's assistant. Help shoppers find what suits them, compare products and decide. \
                    Be warm, brief and honest, and stay on the subject of the shop.";
        let name = "Shopping assistant".to_owned();
        VersionSpec {
            blocks: vec![Block { id: String::new(), kind: BlockKind::Persona, name, text: text.to_owned() }],
            tools: ChatTool::ALL.into_iter().filter(|tool| !tool.is_web()).collect(),
            uses_catalog: true,
            ..VersionSpec::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Agent {
    pub id: String,
    pub name: String,
    pub kind: AgentKind,
    pub is_online: bool,
    /// Whether this is the one agent that the site answers with.
    pub answers_site: bool,
    pub created_at: i64,
    pub live: Version,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewAgent {
    pub name: String,
    pub kind: AgentKind,
}

impl Check for NewAgent {
    fn check(&mut self) -> Result<(), Problem> {
        line("name", &mut self.name, 100)
    }
}

/// Only what is present changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AgentEdit {
    pub name: Option<String>,
    pub is_online: Option<bool>,
    pub live_version_id: Option<String>,
    /// `true` makes the site answer with this agent.
    pub answers_site: bool,
}

impl Check for AgentEdit {
    fn check(&mut self) -> Result<(), Problem> {
        self.name.iter_mut().try_for_each(|name| line("name", name, 100))?;
        self.live_version_id.iter_mut().try_for_each(|id| line("live_version_id", id, 64))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ToolUsage {
    pub tool: ChatTool,
    /// The agents whose live version has the tool, online or not.
    pub agent_ids: Vec<String>,
}
