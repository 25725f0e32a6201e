//! Learns labels from example sentences, by logistic regression over their features and their meaning.

use foldhash::HashMap;

use crate::model::Vector;

const PASSES: usize = 16;
const LEARNING_RATE: f32 = 0.5;
/// The lengths of a sentence's two inputs.
const FEATURES_LENGTH: f32 = 1.5;
const MEANING_LENGTH: f32 = 2.0;

/// A sentence as a classifier sees it. All of one classifier's sentences have a meaning, or none does.
pub struct Sample {
    /// Such as its words and pairs of words.
    pub features: Vec<String>,
    pub meaning: Option<Vector>,
}

pub struct Classifier {
    /// Each feature's row of weights. The rows of the meaning's components come first.
    rows: HashMap<String, usize>,
    weights: Vec<f32>,
    labels: usize,
}

/// Rows of weights, each with the value to multiply it by.
type Input = Vec<(usize, f32)>;

impl Classifier {
    /// Labels are numbered from 0. The same examples always give the same classifier.
    pub fn learn(examples: &[(usize, Sample)]) -> Self {
        let labels = examples.iter().map(|(label, _)| label + 1).max().unwrap_or(0);
        let components = examples.first().map_or(0, |(_, sample)| meaning(sample).len());
        let mut rows = HashMap::default();
        for feature in examples.iter().flat_map(|(_, sample)| &sample.features) {
            let row = components + rows.len();
            rows.entry(feature.clone()).or_insert(row);
        }
        let mut classifier = Self { weights: vec![0.0; (components + rows.len()) * labels], rows, labels };
        let inputs = examples.iter().map(|(label, sample)| (*label, meaning(sample), classifier.features(sample)));
        let inputs = Vec::from_iter(inputs);
        let mut random = fastrand::Rng::with_seed(1);
        let mut order = Vec::from_iter(&inputs);
        for pass in 0..PASSES {
            random.shuffle(&mut order);
            for (label, meaning, features) in &order {
                // Leaving features out keeps it from depending on any one, as new sentences will lack most of them.
                let keeps_any = meaning.is_empty() || random.f32() < 0.75;
                let kept = features.iter().filter(|_| keeps_any && random.f32() < 0.8);
                let input = Vec::from_iter(meaning.iter().chain(kept).copied());
                classifier.correct(&input, *label, LEARNING_RATE * (1.0 - pass as f32 / PASSES as f32));
            }
        }
        classifier
    }

    /// The probability of each label.
    pub fn classify(&self, sample: &Sample) -> Vec<f32> {
        self.probabilities(&[meaning(sample), self.features(sample)].concat())
    }

    fn features(&self, sample: &Sample) -> Input {
        let value = FEATURES_LENGTH / (sample.features.len() as f32).sqrt();
        sample.features.iter().filter_map(|feature| Some((*self.rows.get(feature)?, value))).collect()
    }

    fn probabilities(&self, input: &Input) -> Vec<f32> {
        let mut scores = vec![0.0_f32; self.labels];
        for (row, value) in input {
            let weights = &self.weights[row * self.labels..];
            scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight * value);
        }
        let highest = scores.iter().copied().fold(f32::MIN, f32::max);
        scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
        let sum: f32 = scores.iter().sum();
        scores.into_iter().map(|score| score / sum).collect()
    }

    /// One step of gradient descent.
    fn correct(&mut self, input: &Input, label: usize, rate: f32) {
        let mut errors = self.probabilities(input);
        errors[label] -= 1.0;
        for (row, value) in input {
            let weights = &mut self.weights[row * self.labels..];
            weights.iter_mut().zip(&errors).for_each(|(weight, error)| *weight -= rate * value * error);
        }
    }
}

fn meaning(sample: &Sample) -> Input {
    let bytes = sample.meaning.iter().flat_map(Vector::to_bytes);
    let components = Vec::from_iter(bytes.map(|byte| f32::from(byte.cast_signed())));
    let length = components.iter().map(|component| component * component).sum::<f32>().sqrt().max(1.0);
    components.into_iter().map(|component| component * MEANING_LENGTH / length).enumerate().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(text: &str) -> Sample {
        Sample { features: text.split(' ').map(str::to_owned).collect(), meaning: None }
    }

    #[test]
    fn it_is_sure_of_what_resembles_one_label_and_unsure_of_what_resembles_none() {
        let examples = [(0, "add it"), (0, "add one"), (1, "remove it"), (1, "remove one")];
        let classifier = Classifier::learn(&examples.map(|(label, text)| (label, sample(text))));
        assert!(classifier.classify(&sample("remove that"))[1] > 0.8);
        assert_eq!(classifier.classify(&sample("hello")), [0.5, 0.5]);
    }
}
