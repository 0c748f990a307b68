//! The weights of the features, by what holes do, the size of the board and how full it is.

use super::errand::Holes;
use super::value::{FEATURES, Weights};

/// The weights on a square board of one side, at evenly spaced shares of it filled, from none to all.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Fitted {
    /// The rules.
    pub holes: Holes,
    /// The side.
    pub side: u32,
    /// The weights.
    pub by_fill: Vec<Weights>,
}

/// What `examples/fit_player.rs` has found, sorted by `holes` and then by side.
pub static FITTED: std::sync::LazyLock<Vec<Fitted>> =
    std::sync::LazyLock::new(|| serde_json::from_str(include_str!("weights.json")).expect("the table is well formed"));

fn mix(one: Weights, other: Weights, share: f32) -> Weights {
    std::array::from_fn::<_, { FEATURES.len() }, _>(|feature| one[feature] + share * (other[feature] - one[feature]))
}

impl Fitted {
    fn at_fill(&self, fill: f32) -> Weights {
        let place = fill * (self.by_fill.len() - 1) as f32;
        let below = (place as usize).min(self.by_fill.len() - 2);
        mix(self.by_fill[below], self.by_fill[below + 1], place - below as f32)
    }

    /// The weights for a snake of `length` on a board of `cells`, from the nearest entries of `table`.
    pub fn weights(table: &[Self], holes: Holes, cells: u32, length: i32) -> Weights {
        let table = &table[table.partition_point(|fitted| fitted.holes < holes)..];
        let table = &table[..table.partition_point(|fitted| fitted.holes == holes)];
        let (side, fill) = ((cells as f32).sqrt(), (length as f32 / cells as f32).min(1.0));
        let above = table.partition_point(|fitted| (fitted.side as f32) < side);
        let (small, large) = (&table[above.saturating_sub(1)], &table[above.min(table.len() - 1)]);
        let share =
            if small.side == large.side { 0.0 } else { (side - small.side as f32) / (large.side - small.side) as f32 };
        mix(small.at_fill(fill), large.at_fill(fill), share)
    }
}
