//! Finds the answer that belongs to each puzzle: by its `id`, by its case number, or by its place.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};

use super::answer::split_label;
use super::{Grade, wrapping};
use crate::Verdict;
use crate::format::{Case, id, json, text};

/// What an answer says about the puzzle that it is for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    /// Nothing, so its place decides.
    None,
    /// The puzzle's place in its file, from 1.
    Number(u64),
    /// The puzzle's `id`, as JSON.
    Id(Cow<'a, str>),
}

impl<'a> Key<'a> {
    /// The key of an answer that has the `id` of `case`.
    pub fn of(case: &'a Case) -> Self {
        case.id.as_deref().map_or(Self::None, |id| Self::Id(id::canonical(id)))
    }

    /// The key of an answer that [`super::Answer::read`] takes.
    pub fn of_line(line: &'a str) -> Self {
        if let Some((number, _)) = split_label(line) {
            return Self::Number(number);
        }
        match wrapping::object(line) {
            Some(Cow::Borrowed(object)) => Self::of_object(object),
            Some(Cow::Owned(object)) => Key::of_object(&object).into_owned(),
            None => Self::None,
        }
    }

    fn of_object(object: &'a str) -> Self {
        let number = || json::find_field(object, "case")?.get().parse().ok();
        json::find_field(object, "id")
            .map_or_else(|| number().map_or(Self::None, Self::Number), |id| Self::Id(id::canonical(id)))
    }

    /// The same key, with its own copy of the `id`.
    pub fn into_owned(self) -> Key<'static> {
        match self {
            Self::None => Key::None,
            Self::Number(number) => Key::Number(number),
            Self::Id(id) => Key::Id(id.into_owned().into()),
        }
    }
}

/// An answer that no puzzle took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stray {
    /// Its place among the answers.
    pub index: usize,
    /// Why not.
    pub why: String,
    /// Whether another answer was taken for its puzzle.
    pub is_repeat: bool,
}

/// From this puzzle on, answers without keys are out of step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slip {
    /// The puzzle's place, from 0.
    pub puzzle: usize,
    /// Whether its answer is missing. If not, one too many comes before its answer.
    pub is_missing: bool,
}

/// The keys of all answers. Threads may share it.
#[derive(Debug)]
pub struct Pairing<'a> {
    keys: Vec<Key<'a>>,
    /// The first answer with each key; for numbers, only those that are out of place.
    first: FxHashMap<Key<'a>, usize>,
    /// All answers with each key, if a puzzle may have several.
    groups: FxHashMap<Key<'a>, Vec<usize>>,
    is_taken: Vec<AtomicBool>,
    slips: Vec<Slip>,
    /// The ids that answers give and that several puzzles have.
    shared_ids: FxHashSet<Key<'a>>,
}

impl<'a> Pairing<'a> {
    /// The most slips that [`Pairing::align`] places.
    pub const MOST_SLIPS: usize = 63;

    /// Takes the keys in the answers' order.
    pub fn new(keys: Vec<Key<'a>>) -> Self {
        let mut first = FxHashMap::default();
        first.reserve(keys.iter().filter(|key| matches!(key, Key::Id(_))).count());
        for (index, key) in
            keys.iter().enumerate().filter(|&(index, key)| ![Key::None, Key::Number(index as u64 + 1)].contains(key))
        {
            first.entry(key.clone()).or_insert(index);
        }
        Self {
            is_taken: keys.iter().map(|_| false.into()).collect(),
            keys,
            first,
            groups: FxHashMap::default(),
            slips: Vec::new(),
            shared_ids: FxHashSet::default(),
        }
    }

    /// Lets [`Pairing::take_all`] give a puzzle every answer that has its `id` or its number.
    pub fn with_several(mut self) -> Self {
        for (index, key) in self.keys.iter().enumerate().filter(|(_, key)| **key != Key::None) {
            self.groups.entry(key.clone()).or_default().push(index);
        }
        self
    }

    /// Whether any answer names its puzzle by an `id`.
    pub fn has_ids(&self) -> bool {
        self.keys.iter().any(|key| matches!(key, Key::Id(_)))
    }

    /// Takes the keys of all puzzles. Returns a warning if an `id` that answers go by is that of several.
    pub fn note_puzzles(&mut self, keys: impl IntoIterator<Item = Key<'static>>) -> Option<String> {
        let (mut is_seen, mut example) = (vec![false; self.keys.len()], None);
        for key in keys {
            let (Key::Id(id), Some(&answer)) = (&key, self.first.get(&key)) else { continue };
            if std::mem::replace(&mut is_seen[answer], true) {
                example.get_or_insert_with(|| text::clip(id, 80).into_owned());
                self.shared_ids.insert(key);
            }
        }
        Some(format!("the puzzles' ids repeat, such as {}; those answers are matched by their place", example?))
    }

    /// An answer whose `id` fits several puzzles is not false for failing on one of them.
    pub fn temper(&self, case: &Case, grade: &mut Grade) {
        if grade.verdict.is_false() && self.shared_ids.contains(&Key::of(case)) {
            let why = "several puzzles have this id, and the answer may be for another; give each puzzle its own";
            *grade =
                Grade { verdict: Verdict::Unreadable(why.into()), moves: None, legal_moves: 0, eaten: 0, ..*grade };
        }
    }

    /// The answer for `case`, which is at `place` among the puzzles. Of two with its key, one in that place is taken
    /// before the first.
    pub fn take(&self, place: usize, case: &Case) -> Option<usize> {
        let here = self.place_of(place).filter(|&index| index < self.keys.len());
        let by = |key: Key<'_>| match key {
            Key::None => None,
            key => here.filter(|&index| self.keys[index] == key).or_else(|| self.first.get(&key).copied()),
        };
        // The ids of answers say nothing to a puzzle that has none.
        let fits_place = |&index: &usize| {
            self.keys[index] == Key::None || case.id.is_none() && matches!(self.keys[index], Key::Id(_))
        };
        let index = by(Key::of(case)).or_else(|| by(Key::Number(place as u64 + 1))).or(here.filter(fits_place))?;
        self.is_taken[index].store(true, Ordering::Relaxed);
        Some(index)
    }

    /// Like [`Pairing::take`], but after [`Pairing::with_several`] there may be many answers. They keep their order.
    pub fn take_all(&self, place: usize, case: &Case) -> Vec<usize> {
        let keys = [Key::of(case), Key::Number(place as u64 + 1)];
        let own_keys = keys.iter().filter(|key| !self.shared_ids.contains(key));
        let mut all: Vec<_> = own_keys.filter_map(|key| self.groups.get(key)).flatten().copied().collect();
        all.sort_unstable();
        all.iter().for_each(|&index| self.is_taken[index].store(true, Ordering::Relaxed));
        if all.is_empty() {
            all.extend(self.take(place, case));
        }
        all
    }

    fn place_of(&self, puzzle: usize) -> Option<usize> {
        let before = self.slips.partition_point(|slip| slip.puzzle <= puzzle);
        match self.slips[..before].last() {
            Some(slip) if slip.is_missing => (slip.puzzle < puzzle).then(|| puzzle - before),
            _ => Some(puzzle + before),
        }
    }

    /// The answers that were not taken, once every puzzle has had its turn.
    pub fn strays(&self) -> impl Iterator<Item = Stray> {
        let is_taken = |index: usize| self.is_taken.get(index).is_some_and(|is_taken| is_taken.load(Ordering::Relaxed));
        let taken_keys: FxHashSet<_> = match (0..self.keys.len()).all(is_taken) {
            true => Default::default(),
            false => self.keys.iter().enumerate().filter(|&(index, _)| is_taken(index)).map(|(_, key)| key).collect(),
        };
        self.keys.iter().enumerate().filter(move |&(index, _)| !is_taken(index)).map(move |(index, key)| {
            let why = match (key, taken_keys.contains(key)) {
                (Key::None, _) => "there are more results than puzzles".into(),
                (Key::Number(number), true) => format!("a second result for case {number}"),
                (Key::Number(number), false) => {
                    format!("there are more results than puzzles: no puzzle is case {number}")
                }
                (Key::Id(id), true) => format!("a second result has the id {}", text::clip(id, 80)),
                (Key::Id(id), false) => format!("no puzzle has the id {}", text::clip(id, 80)),
            };
            Stray { index, why, is_repeat: *key != Key::None && taken_keys.contains(key) }
        })
    }

    /// Places the slips where the most answers then fit, for answers that are not as many as the puzzles.
    ///
    /// `fits` has a word for each puzzle. Its bit k says whether the answer k places from the puzzle's own fits it:
    /// before it if answers are missing, and else after it. Among equals, slips are put as late as they can be.
    pub fn align(&mut self, fits: &[u64]) -> &[Slip] {
        let (is_missing, slips) = (self.keys.len() < fits.len(), self.keys.len().abs_diff(fits.len()));
        assert!(slips <= Self::MOST_SLIPS);
        // The best count of fits after some puzzles with k slips, and for each puzzle the k at which one more came there.
        let (mut scores, mut slipped) = (vec![i64::MIN / 2; slips + 1], Vec::with_capacity(fits.len()));
        scores[0] = 0;
        for &fit in fits {
            let (before, mut bits) = (scores.clone(), 0u64);
            for k in 0..=slips {
                let gain = (fit >> k & 1) as i64;
                // A missing answer uses up its puzzle; one too many does not.
                let slip = k.checked_sub(1).map(|fewer| {
                    if is_missing { before[fewer] } else { scores[fewer] - (fit >> fewer & 1) as i64 + gain }
                });
                scores[k] = before[k] + gain;
                if let Some(slip) = slip.filter(|&slip| slip >= scores[k]) {
                    (scores[k], bits) = (slip, bits | 1 << k);
                }
            }
            slipped.push(bits);
        }
        // Answers that are left over at the end need no slip.
        let mut k = if is_missing { slips } else { (0..=slips).rev().max_by_key(|&k| scores[k]).unwrap_or(0) };
        self.slips.clear();
        for (puzzle, bits) in slipped.into_iter().enumerate().rev() {
            while bits >> k & 1 != 0 {
                self.slips.push(Slip { puzzle, is_missing });
                k -= 1;
                if is_missing {
                    break;
                }
            }
        }
        self.slips.reverse();
        &self.slips
    }
}
