//! A set of positions that compares them word for word: a hash only says where to look.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Numbers distinct keys from 0, in the order that they come. Keys lie end to end in one block of memory.
#[derive(Default)]
pub struct KeySet {
    words: Vec<u32>,
    ends: Vec<usize>,
    // A key's number, with its hash so that growing need not read the keys.
    table: HashTable<(u32, u32)>,
}

impl KeySet {
    pub fn get(&self, number: u32) -> &[u32] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.words[start..self.ends[number as usize]]
    }

    pub fn find(&self, key: &[u32]) -> Option<u32> {
        let hash = hash(key);
        let found = self.table.find(spread(hash), |&(number, other)| other == hash && self.get(number) == key);
        found.map(|&(number, _)| number)
    }

    /// The key's number, and whether it is new.
    pub fn insert(&mut self, key: &[u32]) -> (u32, bool) {
        if let Some(number) = self.find(key) {
            return (number, false);
        }
        let (number, hash) = (self.ends.len() as u32, hash(key));
        self.words.extend_from_slice(key);
        self.ends.push(self.words.len());
        self.table.insert_unique(spread(hash), (number, hash), |&(_, hash)| spread(hash));
        (number, true)
    }

    /// The memory that the keys take, with room for the table to double.
    pub fn bytes(&self) -> usize {
        self.words.len() * 4 + self.ends.len() * 40
    }
}

fn hash(key: &[u32]) -> u32 {
    let hash = FxBuildHasher.hash_one(key);
    (hash ^ hash >> 32) as u32
}

/// The table reads both the lowest and the highest bits.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
