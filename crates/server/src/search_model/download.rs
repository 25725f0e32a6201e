//! Fetches the pinned model from Hugging Face, into the cache that its own clients use.

use std::{
    env,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use aisle_language::model::{self, FILES, NAME, REVISION};
use anyhow::{Context, Result, ensure};
use reqwest::Client;
use sha2::{Digest, Sha256};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(300);

pub struct Hub {
    /// `None` forbids the network.
    pub endpoint: Option<String>,
    /// `None` for a user with no home folder.
    pub cache: Option<PathBuf>,
}

impl Hub {
    /// By the variables that Hugging Face's own clients read.
    pub fn from_environment() -> Self {
        let given = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let caches = || given("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
        let home = || given("HF_HOME").map(PathBuf::from).or_else(|| Some(caches()?.join("huggingface")));
        let is_offline =
            given("HF_HUB_OFFLINE").is_some_and(|it| matches!(&*it.to_lowercase(), "1" | "on" | "yes" | "true"));
        Self {
            endpoint: (!is_offline)
                .then(|| given("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned())),
            cache: given("HF_HUB_CACHE").map(PathBuf::from).or_else(|| Some(home()?.join("hub"))),
        }
    }

    /// The folder that holds the model, once it does. It blocks on the disk, and on any other process that is fetching.
    pub async fn fetch(&self) -> Result<PathBuf> {
        let cache = self.cache.as_ref().context("there is no folder to keep it in. Set HF_HOME")?;
        let repository = cache.join(format!("models--{}", NAME.replace('/', "--")));
        let folder = repository.join("snapshots").join(REVISION);
        let is_absent = |file: &&model::File| !folder.join(file.name).metadata().is_ok_and(|it| it.len() == file.bytes);
        if !FILES.iter().any(|file| is_absent(&file)) {
            return Ok(folder);
        }
        let endpoint = self.endpoint.as_ref().context("it is not in the cache, and HF_HUB_OFFLINE is set")?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let lock = File::create(repository.join("aisle.lock"))?;
        lock.lock()?;
        for file in FILES.iter().filter(is_absent) {
            let address = format!("{}/{NAME}/resolve/{REVISION}/{}", endpoint.trim_end_matches('/'), file.name);
            let partial = repository.join("aisle.incomplete");
            download(&address, file, &partial).await.inspect_err(|_| _ = fs::remove_file(&partial))?;
            fs::rename(partial, folder.join(file.name))?;
        }
        Ok(folder)
    }
}

async fn download(address: &str, file: &model::File, path: &Path) -> Result<()> {
    let client = Client::builder().connect_timeout(CONNECT_TIMEOUT).read_timeout(READ_TIMEOUT).build()?;
    let mut response = client.get(address).send().await?.error_for_status()?;
    let (mut written, mut digest, mut bytes) = (File::create(path)?, Sha256::new(), 0);
    let (step, megabytes) = (50_000_000, file.bytes / 1_000_000);
    tracing::info!("fetching the search model's {} ({megabytes} MB), once", file.name);
    while let Some(chunk) = response.chunk().await? {
        let before = bytes;
        bytes += chunk.len() as u64;
        ensure!(bytes <= file.bytes, "{} is longer than the pinned file", file.name);
        written.write_all(&chunk)?;
        digest.update(&chunk);
        if bytes / step > before / step {
            tracing::info!("fetched {} of {megabytes} MB", bytes / 1_000_000);
        }
    }
    let digest: String = digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    ensure!(digest == file.sha256, "{} is not the pinned file", file.name);
    Ok(written.sync_all()?)
}
