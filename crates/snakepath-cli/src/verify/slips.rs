//! Puts answers without ids back in step, where some are blank, missing or too many.

use snakepath::format::{Case, Format, Reader};
use snakepath::grade::{Key, Pairing, Results, Slip};
use snakepath::{Claim, Planner};

use crate::input::{MapCache, MapsIn, Source};

/// The key of each case that has an `id`.
pub fn ids(puzzles: &Source, format: Option<Format>) -> impl Iterator<Item = Key<'static>> + use<> {
    let (mut reader, mut case) = (puzzles.open("puzzles").ok().map(|text| Reader::new(text, format)), Case::default());
    let blocks = std::iter::from_fn(move || reader.as_mut()?.next_block(4096).ok()?);
    blocks.flat_map(|block| (0..block.len()).filter_map(move |index| block.id(index))).map(move |id| {
        case.id = Some(id);
        Key::of(&case).into_owned()
    })
}

/// The number of cases, good or bad.
pub fn count(puzzles: &Source, format: Option<Format>) -> usize {
    let Ok(text) = puzzles.open("puzzles") else { return 0 };
    let mut reader = Reader::new(text, format);
    std::iter::from_fn(|| reader.next_block(4096).transpose()).map(|block| block.map_or(1, |block| block.len())).sum()
}

/// Finds where the answers slip, by which places make the most of them fit.
pub fn find(
    puzzles: &Source,
    format: Option<Format>,
    results: &Results,
    cases: usize,
    pairing: &mut Pairing<'_>,
    planner: &mut Planner,
) -> Vec<Slip> {
    let (slips, Ok(text)) = (results.len().abs_diff(cases), puzzles.open("puzzles")) else { return Vec::new() };
    let (mut reader, cache, mut fits) = (Reader::new(text, format), MapCache::default(), Vec::with_capacity(cases));
    let maps = MapsIn(puzzles.folder(), &cache);
    let answers: Vec<_> = (0..results.len()).map(|index| results.answer(index)).collect();
    for (place, case) in std::iter::from_fn(|| reader.next_cases(&maps)).flatten().enumerate() {
        let mut optimum = None;
        let mut fit = |case: &Case, slips: usize| {
            let index = if results.len() < cases { place.checked_sub(slips) } else { Some(place + slips) };
            let mut optimum =
                |planner: &mut Planner| *optimum.get_or_insert_with(|| planner.solve(&case.puzzle).lower_bound());
            let answer = index.and_then(|index| answers.get(index)).map(|answer| answer.on(&case.puzzle));
            match answer.as_ref().and_then(|answer| answer.claim()) {
                Some(Claim::Shortest { route: Some(route), .. }) => {
                    !planner.verify_route(&case.puzzle, route).is_false()
                }
                Some(Claim::Shortest { moves, .. }) => optimum(planner) == Some(*moves),
                Some(Claim::Unreachable) => optimum(planner).is_none(),
                _ => false,
            }
        };
        fits.push(case.map_or(0, |case| (0..=slips).fold(0, |bits, k| bits | u64::from(fit(&case, k)) << k)));
    }
    if fits.len() == cases { pairing.align(&fits).to_vec() } else { Vec::new() }
}
