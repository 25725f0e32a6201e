//! Reads a safetensors file of 32-bit floats, a part at a time.

use std::{
    collections::HashMap,
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

const MAX_HEADER_BYTES: u64 = 1 << 20;

pub struct Weights {
    file: Mutex<File>,
    data_start: u64,
    tensors: HashMap<String, Tensor>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tensor {
    dtype: String,
    data_offsets: [u64; 2],
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let (mut file, mut length) = (File::open(path)?, [0; 8]);
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        ensure!(length <= MAX_HEADER_BYTES, "it is no safetensors file");
        let mut header = vec![0; length as usize];
        file.read_exact(&mut header)?;
        Ok(Self { file: file.into(), data_start: 8 + length, tensors: serde_json::from_slice(&header)? })
    }

    /// `count` of a tensor's values, after the first `skip`.
    pub fn values(&self, name: &str, skip: usize, count: usize) -> Result<Vec<f32>> {
        let tensor = self.tensors.get(name).filter(|tensor| tensor.dtype == "F32");
        let [start, end] = tensor.with_context(|| format!("it is not {}", super::NAME))?.data_offsets;
        let (start, mut bytes) = (start + 4 * skip as u64, vec![0; 4 * count]);
        ensure!(start + bytes.len() as u64 <= end, "it is not {}", super::NAME);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.data_start + start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }
}
