//! Four texts on algorithms, checked claim by claim.
//!
//! - [`claim`] states a claim as a property test and computes its verdict. It knows no topic, and
//!   works as well for claims of your own.
//! - [`topics`] holds the audit: for each subject, its claims and the right solution.
//!
//! ```
//! use claimbook::claim::{Claim, ensure};
//!
//! let is_prime = |n: u64| (2..n).all(|divisor| n % divisor != 0);
//! let report = Claim::ours("euler", "n² + n + 41 is always prime.")
//!     .expect_refuted()
//!     .for_every("n ≤ 100", || 0..=100, move |&n| ensure(is_prime(n * n + n + 41), "prime", "not"))
//!     .assert();
//!
//! assert_eq!(report.counterexample().unwrap().input, "40");
//! ```
//!
//! The default feature, `cli`, adds the book and the `claimbook` command. Turn it off for the
//! library alone. Items that are hidden from these pages serve that command, and may change.

pub mod claim;
pub mod topics;

#[cfg(feature = "book")]
#[doc(hidden)]
pub mod draw;
pub(crate) mod game;
#[doc(hidden)]
pub mod problem;
#[cfg(feature = "book")]
#[doc(hidden)]
pub mod render;
