//! Cuts a failing file down to the fewest and smallest cases that still fail.

use std::time::{Duration, Instant};

use snakepath::Planner;
use snakepath::generate::smaller;

use super::judge::{Failure, Fault, Judge, Test};
use super::program::Abort;
use super::report::Finding;

/// More cases than this that only time out together are a slow program, not a hang.
const MOST_IN_HANG: usize = 3;

struct Reducer<'a> {
    judge: &'a mut Judge,
    tests: Vec<Test>,
    failure: Failure,
    time: Duration,
    /// No cut is tried after this.
    deadline: Instant,
    is_cut_short: bool,
}

/// `None` if the program was only slow on a large batch.
pub fn reduce(
    judge: &mut Judge,
    tests: Vec<Test>,
    failure: Failure,
    deadline: Instant,
) -> Result<Option<Finding>, Abort> {
    let full = judge.case_time;
    let mut reducer = Reducer { judge, tests, failure, time: full, deadline, is_cut_short: false };
    if reducer.failure.fault != Fault::Hang {
        reducer.drop_cases()?;
        reducer.shrink_cases()?;
        return Ok(Some(reducer.into_finding()));
    }
    // Waiting the full time on every try would take minutes. So tries are brief, and the results are confirmed.
    let brief = full.min(Duration::from_millis(100) + 4 * reducer.judge.start_up().min(full / 16));
    reducer.time = brief;
    reducer.drop_cases()?;
    if reducer.tests.len() > MOST_IN_HANG || !reducer.confirm()? {
        return Ok(None);
    }
    let confirmed = reducer.tests.clone();
    reducer.time = brief;
    reducer.shrink_cases()?;
    if !reducer.confirm()? {
        reducer.tests = confirmed;
        if !reducer.confirm()? {
            return Ok(None);
        }
        reducer.shrink_cases()?;
    }
    Ok(Some(reducer.into_finding()))
}

impl Reducer<'_> {
    fn into_finding(self) -> Finding {
        Finding { tests: self.tests, failure: self.failure, is_cut_short: self.is_cut_short }
    }

    fn has_time(&mut self) -> bool {
        self.is_cut_short = Instant::now() >= self.deadline;
        !self.is_cut_short
    }

    /// Keeps `tests` if they fail.
    fn attempt(&mut self, tests: Vec<Test>) -> Result<bool, Abort> {
        let Some(failure) = self.judge.run(&tests, self.time)? else { return Ok(false) };
        (self.tests, self.failure) = (tests, failure);
        Ok(true)
    }

    fn confirm(&mut self) -> Result<bool, Abort> {
        self.time = self.judge.case_time.saturating_mul(self.tests.len() as u32);
        self.attempt(self.tests.clone())
    }

    fn drop_cases(&mut self) -> Result<(), Abort> {
        if let Some(index) = self.failure.index.filter(|_| self.tests.len() > 1) {
            let _ = self.attempt(vec![self.tests[index].clone()])? || self.attempt(self.tests[..=index].to_vec())?;
        }
        let (mut size, mut misses) = (self.tests.len(), 0);
        // If the failure needs very many cases, they are reported as they are.
        while size > 1 && misses < 200 {
            size = size.div_ceil(2);
            let mut start = 0;
            while start < self.tests.len() && self.tests.len() > size && self.has_time() {
                let rest = [&self.tests[..start], self.tests.get(start + size..).unwrap_or_default()].concat();
                if !self.attempt(rest)? {
                    (start, misses) = (start + size, misses + 1);
                }
            }
        }
        Ok(())
    }

    /// Goes on until no single cut of any case still fails.
    fn shrink_cases(&mut self) -> Result<(), Abort> {
        let (mut planner, mut has_shrunk) = (Planner::new(), self.tests.len() <= 8);
        while std::mem::take(&mut has_shrunk) {
            for index in 0..self.tests.len() {
                let mut tried = 0;
                while self.has_time() {
                    let Some(puzzle) = smaller(&self.tests[index].puzzle).nth(tried) else { break };
                    let mut tests = self.tests.clone();
                    // An ordinary case stays one, or the cut might trade its fault for another.
                    let keeps_kind = |test: &Test| test.corner().is_none() || self.tests[index].corner().is_some();
                    let test = Test::new(self.judge.format, puzzle, &mut planner).filter(keeps_kind);
                    let is_valid = test.map(|test| tests[index] = test).is_some();
                    if is_valid && self.attempt(tests)? { has_shrunk = true } else { tried += 1 }
                }
            }
        }
        Ok(())
    }
}
