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
