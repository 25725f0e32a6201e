//! BERT's forward pass. Its table of tokens is four fifths of the file, and stays on disk.

use std::path::Path;

use anyhow::Result;
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::{MAX_TOKENS, vector::WIDTH, weights::Weights};

const LAYERS: usize = 12;
const HEAD_WIDTH: usize = 32;
const INNER_WIDTH: usize = 1536;
const EPSILON: f32 = 1e-12;

pub struct Encoder {
    weights: Weights,
    /// Each position's row, with the token type's added.
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attended: Linear,
    attended_norm: Norm,
    widen: Linear,
    narrow: Linear,
    norm: Norm,
}

struct Linear {
    weights: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
}

impl Encoder {
    pub fn read(path: &Path) -> Result<Self> {
        let (weights, gemm) = (Weights::open(path)?, GemmExecutor::<f32>::new());
        let norm = |name: &str| {
            let [scale, bias] = ["weight", "bias"].map(|part| weights.values(&format!("{name}.{part}"), 0, WIDTH));
            anyhow::Ok(Norm { scale: scale?, bias: bias? })
        };
        let layer = |number| {
            let linear = |name: &str, inputs: usize, outputs: usize| {
                let name = format!("encoder.layer.{number}.{name}");
                let values = weights.values(&format!("{name}.weight"), 0, inputs * outputs)?;
                let packed = gemm.prepack_b(view(&values, [inputs, outputs], [1, inputs])?);
                anyhow::Ok(Linear { weights: packed, bias: weights.values(&format!("{name}.bias"), 0, outputs)? })
            };
            anyhow::Ok(Layer {
                query: linear("attention.self.query", WIDTH, WIDTH)?,
                key: linear("attention.self.key", WIDTH, WIDTH)?,
                value: linear("attention.self.value", WIDTH, WIDTH)?,
                attended: linear("attention.output.dense", WIDTH, WIDTH)?,
                attended_norm: norm(&format!("encoder.layer.{number}.attention.output.LayerNorm"))?,
                widen: linear("intermediate.dense", WIDTH, INNER_WIDTH)?,
                narrow: linear("output.dense", INNER_WIDTH, WIDTH)?,
                norm: norm(&format!("encoder.layer.{number}.output.LayerNorm"))?,
            })
        };
        let mut positions = weights.values("embeddings.position_embeddings.weight", 0, MAX_TOKENS * WIDTH)?;
        let token_type = weights.values("embeddings.token_type_embeddings.weight", 0, WIDTH)?;
        positions.chunks_mut(WIDTH).for_each(|row| add(row, &token_type));
        let (norm, layers) = (norm("embeddings.LayerNorm")?, (0..LAYERS).map(layer).collect::<Result<_>>()?);
        Ok(Self { weights, positions, norm, layers })
    }

    /// For each text, the sum of its tokens' last states, which points the same way as their mean.
    pub fn mean_states(&self, texts: &[Vec<u32>]) -> Result<Vec<f32>> {
        let (gemm, mut states, mut spans) = (GemmExecutor::new(), Vec::new(), Vec::new());
        for tokens in texts {
            let start = states.len();
            for &token in tokens {
                let skip = token as usize * WIDTH;
                states.extend(self.weights.values("embeddings.word_embeddings.weight", skip, WIDTH)?);
            }
            add(&mut states[start..], &self.positions);
            spans.push(start..states.len());
        }
        self.norm.apply(&mut states);

        for layer in &self.layers {
            let (keys, values) = (layer.key.apply(&gemm, &states)?, layer.value.apply(&gemm, &states)?);
            let mut mixed = layer.query.apply(&gemm, &states)?;
            for span in &spans {
                attend(&gemm, &mut mixed[span.clone()], &keys[span.clone()], &values[span.clone()])?;
            }
            add(&mut states, &layer.attended.apply(&gemm, &mixed)?);
            layer.attended_norm.apply(&mut states);

            let mut wide = layer.widen.apply(&gemm, &states)?;
            Gelu {}.map_mut(&mut wide);
            add(&mut states, &layer.narrow.apply(&gemm, &wide)?);
            layer.norm.apply(&mut states);
        }
        let mut sums = vec![0.0; texts.len() * WIDTH];
        for (sum, span) in sums.chunks_mut(WIDTH).zip(spans) {
            states[span].chunks(WIDTH).for_each(|state| add(sum, state));
        }
        Ok(sums)
    }
}

/// Replaces each query with the mix of values that it attends to.
fn attend(gemm: &GemmExecutor, queries: &mut [f32], keys: &[f32], values: &[f32]) -> Result<()> {
    let (rows, columns) = (queries.len() / WIDTH, keys.len() / WIDTH);
    let (mut scores, mut mixed) = (vec![0.0; rows * columns], vec![0.0; rows * HEAD_WIDTH]);
    for head in (0..WIDTH).step_by(HEAD_WIDTH) {
        gemm.gemm(
            &mut scores,
            GemmInputA::Unpacked(view(&queries[head..], [rows, HEAD_WIDTH], [WIDTH, 1])?),
            GemmInputB::Unpacked(view(&keys[head..], [HEAD_WIDTH, columns], [1, WIDTH])?),
            GemmOptions { alpha: (HEAD_WIDTH as f32).sqrt().recip(), ..GemmOptions::default() },
        )?;
        for row in scores.chunks_mut(columns) {
            Softmax::new_mut(row).dispatch();
        }
        gemm.gemm(
            &mut mixed,
            GemmInputA::Unpacked(view(&scores, [rows, columns], [columns, 1])?),
            GemmInputB::Unpacked(view(&values[head..], [columns, HEAD_WIDTH], [WIDTH, 1])?),
            GemmOptions::default(),
        )?;
        for (row, mixed) in queries.chunks_mut(WIDTH).zip(mixed.chunks(HEAD_WIDTH)) {
            row[head..][..HEAD_WIDTH].copy_from_slice(mixed);
        }
    }
    Ok(())
}

impl Linear {
    fn apply(&self, gemm: &GemmExecutor, inputs: &[f32]) -> Result<Vec<f32>> {
        let weights = GemmInputB::Packed(&self.weights);
        let (rows, width) = (inputs.len() / weights.rows(), weights.rows());
        let mut outputs = vec![0.0; rows * self.bias.len()];
        let options = GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..GemmOptions::default() };
        gemm.gemm(&mut outputs, GemmInputA::Unpacked(view(inputs, [rows, width], [width, 1])?), weights, options)?;
        Ok(outputs)
    }
}

impl Norm {
    fn apply(&self, states: &mut [f32]) {
        for row in states.chunks_mut(WIDTH) {
            let mean = Sum::new(row).dispatch() / WIDTH as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / WIDTH as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + EPSILON).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

fn view(values: &[f32], shape: [usize; 2], strides: [usize; 2]) -> Result<Matrix<'_>> {
    Ok(Matrix::from_slice_with_strides(shape, values, strides)?)
}

fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}
