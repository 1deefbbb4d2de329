//! What the counter behind generated ids does, and does not, promise.

use std::sync::Barrier;
use std::thread;

use itertools::Itertools;

use super::{Build, lists};
use crate::claim::{Claim, Depth, Outcome, Table, agree, ensure};
use crate::topics::builder::{Builder, Ids};

/// One build among several that share a counter.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Attempt {
    Generated,
    Failed,
    Explicit,
}

const ATTEMPTS: [Attempt; 3] = [Attempt::Generated, Attempt::Failed, Attempt::Explicit];

impl Attempt {
    /// The id of what was built, if anything was.
    fn run(self, build: Build, ids: &Ids) -> Option<String> {
        let valid = Builder::default().name("A").title("T").salary(0).ok()?;
        let builder = match self {
            Self::Generated => valid,
            Self::Failed => valid.name(""),
            Self::Explicit => valid.id("emp:000001"),
        };
        build(builder, ids).ok().map(|employee| employee.id)
    }
}

pub(super) fn generated_ids(build: Build, depth: Depth) -> Claim {
    let (max_builds, each) = depth.pick((6, 1000), (11, 300_000));
    Claim::published(
        "generated_ids",
        "Generated ids are distinct and count up from `emp:000001`, across threads too. A failed \
         build leaves a gap.",
    )
    .for_every(
        format!("up to {max_builds} builds that generate an id, fail or bring their own"),
        move || lists(ATTEMPTS.into(), max_builds),
        move |attempts| {
            let ids = Ids::default();
            let built = attempts.iter().map(|&attempt| (attempt, attempt.run(build, &ids)));
            let counted = built.filter(|&(attempt, _)| attempt != Attempt::Explicit).zip(1..);
            let (got, due): (Vec<_>, Vec<_>) = counted
                .filter(|&((attempt, _), _)| attempt == Attempt::Generated)
                .map(|((_, id), number)| (id.unwrap_or_default(), format!("emp:{number:06}")))
                .unzip();
            agree(got, due)
        },
    )
    .for_examples(
        format!("2, 4 and 8 threads that build {each} each"),
        [2, 4, 8],
        move |&threads| share_a_counter(build, threads, each).on(format_args!("{threads} threads")),
    )
    .showing(move || {
        let ids = Ids::default();
        let rows = [
            ("valid", Attempt::Generated),
            ("blank name", Attempt::Failed),
            ("valid", Attempt::Generated),
        ]
        .map(|(name, attempt)| (name, attempt.run(build, &ids).unwrap_or("none".into())));
        Table::new("Three builds in a row", ["build", "id"], rows)
    })
}

/// Passes if each thread's ids increase, and all of them together are 1, 2, 3, … with no repeat.
fn share_a_counter(build: Build, threads: usize, each: usize) -> Outcome {
    let (ids, start) = (Ids::default(), Barrier::new(threads));
    let work = || -> Vec<usize> {
        start.wait();
        let built = (0..each).filter_map(|_| Attempt::Generated.run(build, &ids));
        built.filter_map(|id| id.strip_prefix("emp:")?.parse().ok()).collect()
    };
    let numbers = thread::scope(|scope| {
        let running = (0..threads).map(|_| scope.spawn(work)).collect_vec();
        running
            .into_iter()
            .map(|thread| thread.join().expect("no build should panic"))
            .collect_vec()
    });
    let each_once = numbers.concat().into_iter().sorted_unstable().eq(1..=threads * each);
    ensure(each_once, "each number is used once", "some are repeated or lost").and(|| {
        ensure(numbers.iter().all(|own| own.is_sorted()), "each thread counts up", "one does not")
    })
}

pub(super) fn ids_are_unique() -> Claim {
    Claim::ours("ids_are_unique", "No two employees from the builder have the same id.")
        .expect_refuted()
        .corrected_by("generated_ids")
        .for_every(
            "up to 3 builds that generate an id, fail or bring `emp:000001`, shortest first",
            || lists(ATTEMPTS.into(), 3),
            |attempts| {
                let ids = Ids::default();
                let built = attempts.iter().filter_map(|attempt| attempt.run(Builder::build, &ids));
                let built = built.collect_vec();
                let story = attempts.iter().map(|attempt| format!("{attempt:?}").to_lowercase());
                ensure(built.iter().all_unique(), "different ids", built.join(" and "))
                    .on(story.format(", then "))
            },
        )
}
