//! The subjects of the audit. Each module's public functions are the right, fast solution.

mod topic;

pub use topic::{Mistake, Topic};

pub mod one_two_k;

/// Every topic, in the order of the book.
pub const ALL: &[Topic] = &[one_two_k::TOPIC];
