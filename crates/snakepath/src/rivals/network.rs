//! A small neural network from the features of a position to the odds of a win. `examples/fit_battle.rs` fits it by
//! self-play.

#![allow(missing_docs, reason = "only the fitting sees it")]

use std::sync::LazyLock;

pub const INPUTS: usize = 46;
pub const HIDDEN: usize = 24;
/// The weights are stored as whole numbers of this part.
const PRECISION: f32 = 1000.0;

pub static FITTED: LazyLock<Network> = LazyLock::new(|| Network::read(include_str!("weights.txt")));

/// One row for each input, then one of the hidden units' biases, and one of their weights in the output.
#[derive(Clone)]
pub struct Network(pub [[f32; HIDDEN]; INPUTS + 2]);

impl Network {
    /// A weight that is missing is 0.
    pub fn read(text: &str) -> Self {
        let mut weights = text.split_ascii_whitespace().map(|word| word.parse::<i32>().unwrap_or(0) as f32 / PRECISION);
        Self(std::array::from_fn(|_| std::array::from_fn(|_| weights.next().unwrap_or(0.0))))
    }

    pub fn write(&self) -> String {
        let line =
            |row: &[f32; HIDDEN]| row.map(|weight| ((weight * PRECISION).round() as i32).to_string()).join(" ") + "\n";
        self.0.iter().map(line).collect()
    }

    #[inline]
    pub fn hidden(&self, features: &[f32; INPUTS]) -> [f32; HIDDEN] {
        let mut sums = self.0[INPUTS];
        for (row, feature) in self.0.iter().zip(features) {
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum += weight * feature;
            }
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    #[inline]
    pub fn log_odds(&self, features: &[f32; INPUTS]) -> f32 {
        // Four sums side by side, so that they take one instruction.
        let (hidden, mut sums) = (self.hidden(features), [0.0; 4]);
        for (unit, weight) in self.0[INPUTS + 1].iter().enumerate() {
            sums[unit % 4] += hidden[unit] * weight;
        }
        sums.iter().sum()
    }
}
