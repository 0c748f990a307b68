//! Counts and reads blank-separated numbers, 64 bytes at a time. A POJ case is little else.

use wide::u8x16;

use super::error::Fault;
use super::text;

const CHUNK: usize = 64;

/// One bit for each byte of `chunk` that lies in `low..=high`.
#[inline]
fn mask(chunk: &[u8; CHUNK], low: u8, high: u8) -> u64 {
    chunk.as_chunks::<16>().0.iter().enumerate().fold(0, |mask, (index, &bytes)| {
        let bytes = u8x16::from_array(bytes) - u8x16::splat(low);
        mask | u64::from(bytes.min(u8x16::splat(high - low)).simd_eq(bytes).to_bitmask()) << (index * 16)
    })
}

/// The 64 bytes from `at`, with `filler` past the end.
#[inline]
fn chunk_at(text: &[u8], at: usize, filler: u8) -> [u8; CHUNK] {
    let rest = text.get(at..).unwrap_or_default();
    rest.first_chunk().copied().unwrap_or_else(|| {
        let mut chunk = [filler; CHUNK];
        chunk[..rest.len()].copy_from_slice(rest);
        chunk
    })
}

/// Moves `at` past up to `count` words, each with the blank that ends it, and takes those off `count`.
#[inline]
pub fn skip_words(text: &[u8], at: &mut usize, count: &mut usize) {
    while *count > 0 && *at < text.len() {
        let blanks = mask(&chunk_at(text, *at, b'0'), 0, b' ');
        let inside_word = *at > 0 && !text::is_blank(text[*at - 1]);
        let mut ends = blanks & (!blanks << 1 | u64::from(inside_word));
        if (ends.count_ones() as usize) < *count {
            *count -= ends.count_ones() as usize;
            *at = text.len().min(*at + CHUNK);
        } else {
            (1..*count).for_each(|_| ends &= ends - 1);
            *at += ends.trailing_zeros() as usize + 1;
            *count = 0;
        }
    }
}

/// The word that ends before byte `end`.
#[inline]
pub fn word_before(text: &[u8], end: usize) -> &[u8] {
    &text[text[..end].iter().rposition(|&byte| text::is_blank(byte)).map_or(0, |blank| blank + 1)..end]
}

/// The numbers of a text, in order. Those past `u32::MAX` read as that.
pub struct Numbers<'a> {
    text: &'a [u8],
    at: usize,
    /// Which bytes of the chunk before `at` are digits.
    digits_before: u64,
    ready: [u32; 256],
    next: usize,
    filled: usize,
    taken_before: usize,
}

impl<'a> Numbers<'a> {
    #[inline]
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, digits_before: 0, ready: [0; 256], next: 0, filled: 0, taken_before: 0 }
    }

    /// The next number; `what` names it, should the text end first.
    #[inline]
    pub fn take(&mut self, what: &str) -> Result<u32, Fault> {
        if self.next == self.filled {
            self.fill(what)?;
        }
        self.next += 1;
        Ok(self.ready[(self.next - 1) % 256])
    }

    /// The byte at which the number taken `back` takes ago starts; 1 is the last.
    #[cold]
    pub fn place(&self, back: usize) -> usize {
        text::words(self.text).nth(self.taken_before + self.next - back).map_or(0, |word| word.start)
    }

    fn fill(&mut self, what: &str) -> Result<(), Fault> {
        self.taken_before += self.filled;
        (self.next, self.filled) = (0, 0);
        while self.at <= self.text.len() && self.filled + CHUNK / 2 <= self.ready.len() {
            self.read_chunk()?;
        }
        if self.filled == 0 { Err(Fault::new(self.text.len(), format!("the file ends before {what}"))) } else { Ok(()) }
    }

    #[inline]
    fn read_chunk(&mut self) -> Result<(), Fault> {
        let chunk = chunk_at(self.text, self.at, b' ');
        let (digits, blanks) = (mask(&chunk, b'0', b'9'), mask(&chunk, 0, b' '));
        if digits | blanks != u64::MAX {
            return Err(self.not_a_number(self.at + (digits | blanks).trailing_ones() as usize));
        }
        let digit_back = |back: u32| digits << back | self.digits_before >> (64 - back);
        let ends = blanks & digit_back(1);

        // Nearly all numbers have one or two digits: work out that value for every byte at once, then pick.
        let mut padded = [0; CHUNK + 2];
        padded[2..].copy_from_slice(&chunk);
        if self.at > 0 {
            padded[..2].copy_from_slice(&self.text[self.at - 2..self.at]);
        }
        let digit = |index: usize| padded[index].saturating_sub(b'0');
        let values: [u8; CHUNK] = std::array::from_fn(|end| digit(end).wrapping_mul(10).wrapping_add(digit(end + 1)));
        let (ready, mut rest) = (&mut self.ready[self.filled..][..CHUNK / 2], ends);
        for eight in ready.as_chunks_mut::<8>().0 {
            for number in eight {
                *number = values[rest.trailing_zeros() as usize % CHUNK].into();
                rest &= rest.wrapping_sub(1);
            }
            if rest == 0 {
                break;
            }
        }
        let mut longer = ends & digit_back(2) & digit_back(3);
        while longer != 0 {
            let end = longer.trailing_zeros();
            let number = text::number(word_before(self.text, self.at + end as usize));
            ready[(ends & ((1 << end) - 1)).count_ones() as usize] =
                number.and_then(|n| n.try_into().ok()).unwrap_or(u32::MAX);
            longer &= longer - 1;
        }
        self.filled += ends.count_ones() as usize;
        (self.at, self.digits_before) = (self.at + CHUNK, digits);
        Ok(())
    }

    #[cold]
    fn not_a_number(&self, at: usize) -> Fault {
        let word = text::words(self.text).find(|word| word.end > at).unwrap_or(at..at);
        Fault::new(at, format!("expected a whole number, but found {}", text::quote(&self.text[word])))
    }
}
