//! Splits counted one by one, and arithmetic with room to spare.

use std::fmt;

// ANCHOR: splits
/// The ways to place `items` more, when `groups` groups have been started.
/// Each item joins one of those, or starts another.
pub(super) fn splits(items: usize, groups: usize) -> u64 {
    if items == 0 {
        return 1;
    }
    (0..=groups).map(|group| splits(items - 1, groups.max(group + 1))).sum()
}
// ANCHOR_END: splits

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
}

impl Operation {
    pub(super) const ALL: [Self; 3] = [Self::Add, Self::Subtract, Self::Multiply];

    /// The true result. No result from two 64-bit numbers needs more than 128 bits.
    pub(super) fn exact(self, a: impl Into<i128>, b: impl Into<i128>) -> i128 {
        match self {
            Self::Add => a.into() + b.into(),
            Self::Subtract => a.into() - b.into(),
            Self::Multiply => a.into() * b.into(),
        }
    }
}

impl fmt::Debug for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Add => "+",
            Self::Subtract => "−",
            Self::Multiply => "×",
        })
    }
}
