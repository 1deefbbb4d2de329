//! The library's unit tests.
//!
//! Cargo runs a library's own tests first, and stops at the first target that fails. So a broken
//! rule would end in a bare assertion, and its claim would never show the counterexample. As a
//! target here they come after `claims`, by the alphabet.
//!
//! The price is that the library cannot use `pub(in crate::…)`, whose path differs here.

#[path = "../src/lib.rs"]
mod library;

pub use library::*;
