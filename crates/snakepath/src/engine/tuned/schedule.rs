//! Each of the next moves needs a cell of its own.
//!
//! No cell is entered twice within the gap, and a cell serves only between its earliest arrival and its deadline, on
//! moves of its colour. Giving each move the open cell with the earliest deadline finds an assignment if one exists.

#[derive(Default)]
pub struct Schedule {
    /// For each move, the newest entry of `windows` that opens then, from 1.
    opening: Vec<u32>,
    /// A deadline, and the entry before it that opens at the same move.
    windows: Vec<(u32, u32)>,
    /// The open cells by deadline, as counts and as one bit for each count that is not 0.
    counts: Vec<u32>,
    bits: Vec<u64>,
}

impl Schedule {
    /// Whether moves `0..moves` can each get one of `windows`, the first and last move that a cell can serve.
    pub fn fits(&mut self, moves: u32, two_colours: bool, windows: impl Iterator<Item = (u32, u32)>) -> bool {
        self.opening.clear();
        self.opening.resize(moves as usize, 0);
        self.windows.clear();
        for (first, last) in windows.filter(|&(first, _)| first < moves) {
            self.windows.push((last.min(moves - 1), self.opening[first as usize]));
            self.opening[first as usize] = self.windows.len() as u32;
        }
        let colours = 1 + usize::from(two_colours);
        (0..colours).all(|first| self.assign((first..moves as usize).step_by(colours)))
    }

    fn assign(&mut self, mut moves: impl Iterator<Item = usize>) -> bool {
        self.counts.clear();
        self.counts.resize(self.opening.len(), 0);
        self.bits.clear();
        self.bits.resize(self.opening.len().div_ceil(64), 0);
        moves.all(|time| {
            let mut entry = self.opening[time];
            while entry > 0 {
                let (last, earlier) = self.windows[entry as usize - 1];
                self.counts[last as usize] += 1;
                self.bits[last as usize / 64] |= 1 << (last % 64);
                entry = earlier;
            }
            self.bits[time / 64] &= u64::MAX << (time % 64);
            let Some(word) = (time / 64..self.bits.len()).find(|&word| self.bits[word] != 0) else { return false };
            let last = word * 64 + self.bits[word].trailing_zeros() as usize;
            self.counts[last] -= 1;
            self.bits[word] ^= u64::from(self.counts[last] == 0) << (last % 64);
            true
        })
    }
}
