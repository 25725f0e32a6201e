//! The contents of a message's attached files. They are kept beside the conversation, which holds only their names.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::turn_data::TurnData;

#[derive(Serialize, Deserialize)]
pub struct File {
    pub media_type: String,
    pub base64: Arc<str>,
}

impl File {
    pub fn extension(&self) -> &str {
        self.media_type.rsplit('/').next().unwrap_or_default()
    }
}

/// One for each file part of the message: `None` where its contents are gone.
#[derive(Default, Serialize, Deserialize)]
pub struct Files(pub Vec<Option<File>>);

impl TurnData for Files {
    const KIND: &str = "files";
}

impl Files {
    pub fn at(&self, position: usize) -> Option<&File> {
        self.0.get(position)?.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
