//! The parts of the engine that can be switched off.
#![allow(missing_docs, reason = "docs/benchmarks.md says what each part is")]

macro_rules! rules {
    ($($(#[$doc:meta])* $rule:ident,)*) => {
        /// A part of the engine that only saves time.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rule {
            $($(#[$doc])* $rule,)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule,)*];
        }
    };
}

rules! {
    SmallBoard,
    Cones,
    Closet,
    Padding,
    Detours,
    Ring,
    Room,
    LongestPath,
    Filling,
    WayOn,
    FromLoop,
    Approach,
    AnyTime,
    OneLine,
    LoopRoom,
    Reversal,
    Tallies,
    Sides,
    TurnOffs,
    Learning,
    Refuter,
    Bottlenecks,
    Nogoods,
    CloserLook,
    Lost,
    Leaps,
    Unharmed,
    DeadEnds,
    FoodOrder,
    FirstMeals,
    Prices,
    Conflicts,
    Crossings,
    Itinerary,
    Beam,
    Streets,
    Cycle,
    Endings,
    SafetyNet,
    /// Off, every search first runs out of effort at once, so that even tiny boards reach the heavier parts.
    HeadStart,
}

/// Which rules are off, one bit each. Tests turn them off one by one and in any mix.
#[derive(Clone, Copy, Debug, Default)]
pub struct Switches {
    pub off: u64,
    /// The rules that have decided something, so that tests can tell that they reach each.
    #[cfg(test)]
    pub fired: u64,
}

impl Switches {
    #[inline]
    pub fn uses(&self, rule: Rule) -> bool {
        self.off >> rule as u32 & 1 == 0
    }

    #[inline]
    pub fn fire(&mut self, _rule: Rule) {
        #[cfg(test)]
        {
            self.fired |= 1 << _rule as u32;
        }
    }

    /// Passes on whether `rule` has decided something.
    #[inline]
    pub fn credit(&mut self, rule: Rule, has_decided: bool) -> bool {
        if has_decided {
            self.fire(rule);
        }
        has_decided
    }
}
