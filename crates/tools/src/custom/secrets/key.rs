//! The key that encrypts secrets. It is never stored in the database.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use aisle_common::token;
use anyhow::{Context, Result, anyhow, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Generate, Payload},
};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

const FILE_NAME: &str = "secret.key";
const MIN_KEY_LENGTH: usize = 32;
const NONCE_BYTES: usize = 24;

#[derive(Clone)]
pub struct SecretKey {
    /// Read when first needed, and made when a first secret is saved.
    file: PathBuf,
    cipher: Arc<OnceLock<XChaCha20Poly1305>>,
}

/// A random key that lasts only as long as this process.
impl Default for SecretKey {
    fn default() -> Self {
        Self::given(&token::secret()).expect("it is long enough")
    }
}

impl SecretKey {
    pub fn given(key: &str) -> Result<Self> {
        Ok(Self { file: PathBuf::new(), cipher: Arc::new(cipher(key)?.into()) })
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self { file: folder.join(FILE_NAME), cipher: Arc::default() }
    }

    /// Encrypts a value. It can be decrypted only with the same `label`, so it cannot be copied to another row.
    pub(super) fn seal(&self, label: &str, value: &str) -> Result<String> {
        if self.cipher.get().is_none() && !self.file.exists() {
            self.make_file().with_context(|| format!("cannot make {}", self.file.display()))?;
        }
        let nonce = XNonce::generate();
        let sealed = self.cipher()?.encrypt(&nonce, Payload { msg: value.as_bytes(), aad: label.as_bytes() });
        Ok(STANDARD.encode([&nonce[..], &sealed.map_err(|_| anyhow!("cannot seal a secret"))?].concat()))
    }

    /// Decrypts a value. `None` if the key is missing or wrong.
    pub(super) fn open(&self, label: &str, sealed: &str) -> Option<String> {
        let bytes = STANDARD.decode(sealed).ok()?;
        let (nonce, msg) = bytes.split_first_chunk::<NONCE_BYTES>()?;
        let value = self.cipher().ok()?.decrypt(&XNonce::from(*nonce), Payload { msg, aad: label.as_bytes() });
        String::from_utf8(value.ok()?).ok()
    }

    fn cipher(&self) -> Result<&XChaCha20Poly1305> {
        if let Some(cipher) = self.cipher.get() {
            return Ok(cipher);
        }
        let key = fs::read_to_string(&self.file).with_context(|| format!("cannot read {}", self.file.display()))?;
        let read = cipher(&key)?;
        Ok(self.cipher.get_or_init(|| read))
    }

    /// Creates the key file from a temporary one, which has mode 0600. If two processes race, both use the first one's
    /// key.
    fn make_file(&self) -> std::io::Result<()> {
        let folder = self.file.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        writeln!(file, "{}", token::secret())?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(&self.file) {
            Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => Err(refused.error),
            _ => Ok(()),
        }
    }
}

fn cipher(key: &str) -> Result<XChaCha20Poly1305> {
    let key = key.trim();
    ensure!(key.len() >= MIN_KEY_LENGTH, "the secret key needs {MIN_KEY_LENGTH} random characters at least");
    Ok(XChaCha20Poly1305::new(&Sha256::digest(key)))
}
