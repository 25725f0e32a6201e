//! What a text means, as a direction. Each component is one byte, so 100,000 products take 39 MB.

pub(super) const WIDTH: usize = 384;

#[derive(Clone, Debug, PartialEq)]
pub struct Vector {
    components: [i8; WIDTH],
    /// One over the components' length.
    scale: f32,
}

impl Vector {
    pub(super) fn new(values: &[f32; WIDTH]) -> Self {
        let largest = values.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        Self::of_components(values.map(|value| (value / largest * 127.0).round() as i8))
    }

    fn of_components(components: [i8; WIDTH]) -> Self {
        Self { components, scale: (dot(&components, &components).max(1) as f32).sqrt().recip() }
    }

    /// What several texts have in common.
    pub fn mean<'a>(vectors: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sums = [0.0; WIDTH];
        for vector in vectors {
            sums.iter_mut().zip(vector.components).for_each(|(sum, value)| *sum += f32::from(value) * vector.scale);
        }
        Self::new(&sums)
    }

    /// The cosine: 1 for the same text, and about 0 for sentences that have nothing to do with each other.
    pub fn similarity(&self, other: &Self) -> f32 {
        dot(&self.components, &other.components) as f32 * self.scale * other.scale
    }

    /// What is left of it without what it shares with `other`.
    pub(crate) fn apart_from(&self, other: &Self) -> Self {
        let shared = self.similarity(other) * other.scale;
        let left = |at: usize| f32::from(self.components[at]) * self.scale - shared * f32::from(other.components[at]);
        Self::new(&std::array::from_fn(left))
    }

    pub fn to_bytes(&self) -> [u8; WIDTH] {
        self.components.map(i8::cast_unsigned)
    }

    /// `None` if they are not a vector's.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(Self::of_components(<[u8; WIDTH]>::try_from(bytes).ok()?.map(u8::cast_signed)))
    }
}

fn dot(a: &[i8; WIDTH], b: &[i8; WIDTH]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
