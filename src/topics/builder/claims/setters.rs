//! What holds after any sequence of setters.

use chrono::{Local, NaiveDate};
use itertools::iproduct;
use proptest::prelude::*;

use super::{Build, describe, lists};
use crate::claim::{Claim, Depth, Outcome, agree_as, ensure};
use crate::topics::builder::oracle::{self, Calls, Setter};
use crate::topics::builder::{BuildError, Builder, Employee, Ids};

pub(super) fn invariants(build: Build, depth: Depth) -> Claim {
    let max_calls = depth.pick(4, 6);
    Claim::published(
        "invariants",
        "Whatever builds has a trimmed, non-empty name and title, a salary ≥ 0 and a hire date, \
         today's by default. A blank name or title, or a missing or negative salary, is an error \
         that names the field.",
    )
    .for_every(
        format!("up to {max_calls} calls from ten chosen setters, shortest first"),
        move || lists(chosen_setters(), max_calls).map(Calls),
        move |calls| builds_as_expected(calls, build),
    )
    .for_random("up to 20 calls with any values", any_calls, move |calls| {
        builds_as_expected(calls, build)
    })
}

fn builds_as_expected(calls: &Calls, build: Build) -> Outcome {
    let before = Local::now().date_naive();
    let built = called(&calls.0).and_then(|builder| build(builder, &Ids::default()));
    // Midnight may pass while we build, so either day will do.
    let after = Local::now().date_naive();
    let today =
        if built.as_ref().is_ok_and(|built| built.hired_at == after) { after } else { before };

    let message = built.map_err(|error| error.to_string());
    let first_word =
        message.as_ref().map_err(|message| message.split(' ').next().unwrap_or_default());
    agree_as(first_word.cloned(), oracle::expected(calls, today), in_words)
}

fn in_words(result: &Result<Employee, &str>) -> String {
    result.as_ref().map_or_else(|field| format!("an error about the {field}"), describe)
}

pub(super) fn order_does_not_matter(depth: Depth) -> Claim {
    let max_calls = depth.pick(2, 4);
    Claim::ours(
        "order_does_not_matter",
        "Setters of different fields may be called in either order.",
    )
    .for_every(
        format!("up to {max_calls} calls from ten chosen setters, then any two of them"),
        move || {
            iproduct!(
                lists(chosen_setters(), max_calls).map(Calls),
                chosen_setters(),
                chosen_setters()
            )
        },
        commute,
    )
    .for_random(
        "up to 20 calls with any values, then two more",
        || (any_calls(), any_setter(), any_setter()),
        commute,
    )
    .draws(300)
}

// ANCHOR: commute
fn commute((earlier, a, b): &(Calls, Setter, Setter)) -> Outcome {
    if a.same_field(b) || called(&earlier.0).is_err() {
        return Outcome::SKIPPED;
    }
    let then = |first, second| called(earlier.0.iter().chain([first, second]));
    ensure(then(a, b) == then(b, a), "the same builder either way", "two different ones")
}
// ANCHOR_END: commute

/// A new builder after these calls.
fn called<'a>(setters: impl IntoIterator<Item = &'a Setter>) -> Result<Builder, BuildError> {
    setters.into_iter().try_fold(Builder::default(), |builder, setter| match setter {
        Setter::Id(id) => Ok(builder.id(id)),
        Setter::Name(name) => Ok(builder.name(name)),
        Setter::Title(title) => Ok(builder.title(title)),
        Setter::Salary(salary) => builder.salary(*salary),
        Setter::HiredAt(date) => Ok(builder.hired_at(*date)),
    })
}

/// A value on each side of each of the builder's rules.
fn chosen_setters() -> Vec<Setter> {
    vec![
        Setter::Id("1".into()),
        Setter::Name("A".into()),
        Setter::Name(" B\t".into()),
        Setter::Name(" ".into()),
        Setter::Title(" T ".into()),
        Setter::Title(String::new()),
        Setter::Salary(0),
        Setter::Salary(1),
        Setter::Salary(-1),
        Setter::HiredAt(NaiveDate::default()),
    ]
}

fn any_calls() -> impl Strategy<Value = Calls> {
    prop::collection::vec(any_setter(), 0..=20).prop_map(Calls)
}

/// Negative salaries are rare, since one of them ends the whole sequence.
fn any_setter() -> impl Strategy<Value = Setter> {
    let text = || {
        let letter = prop::sample::select(&[' ', '\t', '\n', 'a', 'B', 'é'][..]);
        prop::collection::vec(letter, 0..6).prop_map(String::from_iter)
    };
    let day = |days| NaiveDate::default() + chrono::Days::new(days);
    prop_oneof![
        5 => text().prop_map(Setter::Id),
        10 => text().prop_map(Setter::Name),
        10 => text().prop_map(Setter::Title),
        10 => (0..=i32::MAX).prop_map(Setter::Salary),
        1 => (i32::MIN..0).prop_map(Setter::Salary),
        5 => (0..40_000_u64).prop_map(day).prop_map(Setter::HiredAt),
    ]
}
