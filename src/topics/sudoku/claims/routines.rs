//! Claims about the post's tables and error checks, and about the classifier that replaces them.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

use super::{Columns, EVERY_SIGNATURE};
use crate::claim::{Claim, Outcome, agree, agree_as};
use crate::topics::sudoku::census::{self, any_signature};
use crate::topics::sudoku::published::{
    self, A_ARRANGEMENTS, A_VALUES, B_CLASSES, B_VALUES, BY_SLOT, CLASS_ARRANGEMENTS, SIZES,
};
use crate::topics::sudoku::signature::{STANDARD_BOX, digits_of, set_of, written};
use crate::topics::sudoku::{Class, Classifier, Digits, Signature, example, oracle};

pub(super) fn tables() -> Claim {
    Claim::published(
        "tables",
        "Every entry of the post's five tables is right, both search lists are sorted, each value \
         of statistic A has a slot of its own, and its recurrence for counting bits is right.",
    )
    .for_all(
        "the 41 entries for statistic A",
        || by_value(published::statistic_a),
        |entry| {
            let (place, value, class) = *entry;
            agree((A_VALUES[place], A_ARRANGEMENTS[place]), (value, class.arrangements))
                .and(|| agree(BY_SLOT.get(published::slot(value)), Some(&class.arrangements)))
                .and(|| agree(BY_SLOT.iter().filter(|&&count| count != 0).count(), A_VALUES.len()))
                .on(format_args!("entry {place}"))
        },
    )
    .for_all(
        "the 44 entries for statistic B",
        || by_value(published::statistic_b),
        |entry| {
            let (place, value, class) = *entry;
            let arrangements = CLASS_ARRANGEMENTS[usize::from(B_CLASSES[place])];
            agree((B_VALUES[place], arrangements), (value, class.arrangements))
                .on(format_args!("entry {place}"))
        },
    )
    .for_all(
        "the class numbers, sorted",
        || (0..).zip(B_CLASSES.into_iter().sorted()),
        |pair| agree(pair.1, pair.0),
    )
    .for_all(
        "every set of digits",
        || 0..512_u16,
        |&set| agree(SIZES[usize::from(set)].into(), set.count_ones()),
    )
}

/// The values that a statistic takes, least first: each with its place, and a class that has it.
fn by_value(statistic: fn(&Columns) -> u32) -> Vec<(usize, u32, Class)> {
    let value = |class: &Class| statistic(&class.representative.columns());
    let classes = census::classes().into_iter().unique_by(value).sorted_by_key(value);
    classes.enumerate().map(|(place, class)| (place, value(&class), class)).collect()
}

pub(super) fn error_check_rejects_bad_signatures() -> Claim {
    let no_six: Columns = [123, 457, 789, 123, 456, 789, 123, 457, 689]
        .map(|group: u16| set_of([group / 100, group / 10 % 10, group % 10].map(|d| d as u8)));
    let slips = || one_digit_slips(example().signature().columns());
    Claim::ours(
        "error_check_rejects_bad_signatures",
        "The post's error check rejects nine groups of digits that are not a signature.",
    )
    .expect_refuted()
    .corrected_by("validated_classifier")
    .for_examples("nine groups whose first box has no 6", [no_six], is_rejected)
    .value("slips", move || slips().count())
    .value("missed_by_a", move || slips().filter(|s| published::arrangements(s).is_ok()).count())
    .value("missed_by_b", move || slips().filter(|s| published::classify(s).is_ok()).count())
}

fn is_rejected(columns: &Columns) -> Outcome {
    if is_a_signature(columns) {
        return Outcome::SKIPPED;
    }
    let answer = published::classify(columns).ok();
    agree_as(None, answer, |answer| match answer {
        None => "an error".to_owned(),
        Some((class, _)) => format!("class {class}"),
    })
    .on(written(columns))
}

/// Every way to mistype one digit as another that its group lacks. None is a signature.
fn one_digit_slips(columns: Columns) -> impl Iterator<Item = Columns> {
    (0..9).flat_map(move |place| {
        let column = columns[place];
        iproduct!(digits_of(column), digits_of(set_of(1..=9) ^ column)).map(
            move |(right, wrong)| {
                let mut slip = columns;
                slip[place] ^= set_of([right, wrong]);
                slip
            },
        )
    })
}

pub(super) fn validated_classifier() -> Claim {
    let [classifier, another] = [(); 2].map(|()| LazyLock::new(Classifier::new));
    let refuses_the_rest = |columns: &Columns| {
        let words = |&valid: &bool| if valid { "a signature" } else { "not a signature" };
        agree_as(Signature::new(*columns).is_ok(), is_a_signature(columns), words)
    };
    Claim::ours(
        "validated_classifier",
        "Our classifier gives every signature its orbit and its arrangements, and refuses \
         whatever is not a signature.",
    )
    // Not complete: a classifier must also normalise, and must refuse all that is not a signature.
    .for_every(EVERY_SIGNATURE, census::signatures, move |case| {
        agree(classifier.classify(&case.input), case.truth)
    })
    .for_random("any signature, against its normal form and a search", any_signature, move |any| {
        let class = another.classify(any);
        agree(class, another.classify(&oracle::normalise(any)))
            .and(|| agree(class.arrangements, oracle::arrangements(any)))
    })
    .for_every("each box in turn replaced by any three triples", any_one_box, refuses_the_rest)
    .for_every("each column in turn replaced by any 16 bits", any_one_column, refuses_the_rest)
}

/// The definition: each column has three digits, and each digit is in one column of each box.
fn is_a_signature(columns: &Columns) -> bool {
    let once =
        |in_box: &[Digits], bit: u8| in_box.iter().filter(|&c| c >> bit & 1 == 1).count() == 1;
    columns.chunks(3).all(|in_box| (0..9).all(|bit| once(in_box, bit)))
        && columns.iter().all(|column| column.count_ones() == 3)
}

fn with(place: usize, replacement: &[Digits]) -> Columns {
    let mut columns = std::array::from_fn(|place| STANDARD_BOX[place % 3]);
    columns[place..][..replacement.len()].copy_from_slice(replacement);
    columns
}

fn any_one_box() -> impl Iterator<Item = Columns> {
    let triples = (1..=9).combinations(3).map(set_of).collect_vec();
    iproduct!([0, 3, 6], triples.clone(), triples.clone(), triples)
        .map(|(place, a, b, c)| with(place, &[a, b, c]))
}

fn any_one_column() -> impl Iterator<Item = Columns> {
    iproduct!(0..9, 0..=Digits::MAX).map(|(place, column)| with(place, &[column]))
}
