//! The topics as an outside crate would compile them, so that they use nothing that it cannot.
//! `.ci/run` checks this, and `cargo test` leaves it out.

pub use claimbook::*;

#[path = "../src/topics/mod.rs"]
pub mod topics;
