//! Claims about what the post's two statistics can tell apart.

use std::array;
use std::hash::Hash;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::{Columns, EVERY_SIGNATURE};
use crate::claim::{Claim, Known, Outcome, Table, agree, agree_as, ensure, in_blocks};
use crate::topics::sudoku::census::{self, any_order, any_signature};
use crate::topics::sudoku::published::{self, PRODUCTS, Unlisted, statistic_a, statistic_b};
use crate::topics::sudoku::signature::written;
use crate::topics::sudoku::{Class, PARTITIONS, Signature, oracle};

type Statistic = fn(&Columns) -> u32;

/// New names for the digits, an order of the boxes, and an order of each box's columns.
type Move = ([u8; 9], [u8; 3], [[u8; 3]; 3]);

pub(super) fn are_invariant(statistics: [Statistic; 2]) -> Claim {
    let any_move = || (any_order(1), any_order(0), [any_order(0), any_order(0), any_order(0)]);
    let both = move |signature: &Signature| statistics.map(|each| each(&signature.columns()));
    let is_unchanged = move |(signature, (names, boxes, columns)): &(Signature, Move)| {
        let relabelled = oracle::relabel(signature, *names).boxes();
        let shuffled = array::from_fn(|place| reordered(relabelled[place], columns[place]));
        let moved = Signature::of_boxes(reordered(shuffled, *boxes));
        agree_as(both(signature), both(&moved), |[a, b]| format!("A = {a}, B = {b}"))
            .on(format_args!("{signature} made into {moved}"))
    };
    Claim::published(
        "statistics_are_invariant",
        "Relabelling, box swaps and column swaps change neither statistic.",
    )
    .for_every(
        "each class's first signature, under each swap of adjacent columns, boxes or digits",
        || iproduct!(census::classes().into_iter().map(|class| class.representative), swaps()),
        is_unchanged,
    )
    .for_random(
        "any signature, under any relabelling and any order of boxes and columns",
        move || (any_signature(), any_move()),
        is_unchanged,
    )
}

fn swaps() -> Vec<Move> {
    let (names, order) = ([1, 2, 3, 4, 5, 6, 7, 8, 9], [0, 1, 2]);
    let mut swaps = vec![(names, order, [order; 3]); 6 + 2 + 8];
    for (place, (names, boxes, columns)) in swaps.iter_mut().enumerate() {
        match place {
            0..6 => columns[place / 2].swap(place % 2, place % 2 + 1),
            6..8 => boxes.swap(place - 6, place - 5),
            _ => names.swap(place - 8, place - 7),
        }
    }
    swaps
}

pub(super) fn a_gives_arrangements(arrangements: fn(&Columns) -> Result<u32, Unlisted>) -> Claim {
    let counts = || census::classes().into_iter().map(|class| class.arrangements).unique().sorted();
    let values = || oracle::signatures().iter().map(|s| statistic_a(&s.columns())).unique().count();
    Claim::published(
        "statistic_a_gives_arrangements",
        "Statistic A takes 41 values, and each settles which of 16 counts of arrangements applies.",
    )
    .for_all(
        format!("{EVERY_SIGNATURE}, against a search of its bands"),
        in_blocks(0..PARTITIONS, oracle::signatures_with_second_box),
        move |signature| {
            let searched = Ok(oracle::arrangements(signature));
            agree_as(arrangements(&signature.columns()), searched, |answer| match answer {
                Ok(count) => format!("{count} arrangements"),
                Err(unlisted) => unlisted.to_string(),
            })
        },
    )
    .for_all(
        "the values of the statistic and of the count, counted",
        move || [(values(), counts().count())],
        |&found| agree((41, 16), found).on("how many values each takes"),
    )
    .value("counts", move || counts().join(", "))
}

pub(super) fn a_misses_the_class() -> Claim {
    let pairs = || census::classes().into_iter().tuple_combinations::<(Class, Class)>();
    let collide = |(a, b): &(Class, Class)| of(statistic_a, a) == of(statistic_a, b);
    Claim::published(
        "statistic_a_misses_the_class",
        "Statistic A does not tell every class apart: exactly three pairs share a value.",
    )
    .for_all("every pair of classes", pairs, move |pair| {
        let numbers = (pair.0.number, pair.1.number);
        let listed = [(10, 33), (20, 29), (21, 34)].contains(&numbers);
        agree_as(listed, collide(pair), |&same| if same { "one value" } else { "two values" })
            .on(format_args!("classes {numbers:?}"))
    })
    .showing(move || {
        let row = |class: Class| {
            let (a, b) = (of(statistic_a, &class), of(statistic_b, &class));
            (class.number, class.representative, class.arrangements, a, b)
        };
        let rows = pairs().filter(collide).flat_map(<[Class; 2]>::from).map(row);
        Table::new("The collisions", ["class", "signature", "arrangements", "A", "B"], rows)
    })
}

// ANCHOR: correlation
pub(super) fn signature_class_correlation(statistic: Statistic) -> Claim {
    Claim::published(
        "signature_class_correlation",
        "Two signatures have the same statistic B exactly when they are in the same class.",
    )
    .for_all(
        format!("{EVERY_SIGNATURE}, against the first of its class"),
        census::signatures,
        move |case| agree(statistic(&case.input.columns()), of(statistic, case.truth)),
    )
    .for_all(
        format!("{EVERY_SIGNATURE}, against the first with its statistic"),
        move || beside_the_first_alike(statistic),
        same_class,
    )
    .showing(every_class)
}
// ANCHOR_END: correlation

pub(super) fn eleven_products() -> Claim {
    let occurs = |product: usize, signature: &Signature| {
        published::tallies(&signature.columns())[product] > 0
    };
    Claim::published(
        "eleven_products",
        "The product that statistic B tallies takes exactly the eleven values that the post lists.",
    )
    .for_all(EVERY_SIGNATURE, oracle::signatures, |signature| {
        let tallies = published::tallies(&signature.columns());
        agree(27, PRODUCTS.iter().map(|&product| tallies[product]).sum())
    })
    .for_all(
        "each listed value",
        || PRODUCTS,
        move |&product| {
            let found = census::signatures().any(|case| occurs(product, &case.input));
            ensure(found, "some trio has it", "none has")
        },
    )
    .value("products", || PRODUCTS.iter().join(", "))
}

pub(super) fn six_tallies_suffice() -> Claim {
    let six = |columns: &Columns| tallies_of(&PRODUCTS[..6], columns);
    // The leading tally may pass 9: it has no neighbour to carry into.
    let carries = move |class: &Class| of(six, class)[1..].iter().any(|&tally| tally > 9);
    Claim::published(
        "six_tallies_suffice",
        "The tallies of the six least products tell the classes apart, and so does their decimal \
         packing, though it carries in two classes.",
    )
    .for_all(
        format!("{EVERY_SIGNATURE}, against the first with its six tallies"),
        move || beside_the_first_alike(six),
        same_class,
    )
    .for_all("each class, packed", census::classes, move |class| {
        let alike = census::classes()
            .into_iter()
            .filter(|other| of(statistic_b, other) == of(statistic_b, class));
        agree(1, alike.count())
            .and(|| {
                let words = |&carries: &bool| if carries { "a carry" } else { "no carry" };
                agree_as([18, 42].contains(&class.number), carries(class), words)
            })
            .on(format_args!("class {}", class.number))
    })
    .showing(move || {
        let row = |class: Class| {
            (class.number, of(six, &class).iter().join(" "), of(statistic_b, &class))
        };
        let rows = census::classes().into_iter().filter(carries).map(row);
        Table::new("Where the packing carries", ["class", "tallies", "B"], rows)
    })
}

pub(super) fn four_tallies_suffice() -> Claim {
    Claim::ours(
        "four_tallies_suffice",
        "The tallies of the products 0, 6, 12 and 15 tell the classes apart, and no other four \
         or fewer do.",
    )
    .for_all(
        "every set of at most four products, on one signature of each class",
        || (0..=4).flat_map(|size| PRODUCTS.into_iter().combinations(size)),
        |products| {
            let tallies = |class| of(|columns| tallies_of(products, columns), class);
            let suffice = census::classes().iter().map(tallies).all_unique();
            let words = |&suffice: &bool| if suffice { "enough" } else { "too few" };
            agree_as(products == &[0, 6, 12, 15], suffice, words)
        },
    )
}

/// A statistic of a class's first signature.
fn of<T>(statistic: impl Fn(&Columns) -> T, class: &Class) -> T {
    statistic(&class.representative.columns())
}

fn tallies_of(products: &[usize], columns: &Columns) -> Vec<u8> {
    let tallies = published::tallies(columns);
    products.iter().map(|&product| tallies[product]).collect()
}

fn reordered<T: Copy>(items: [T; 3], order: [u8; 3]) -> [T; 3] {
    order.map(|place| items[usize::from(place)])
}

type Classified = Known<Signature, &'static Class>;

/// Each signature, after the first one that has the same statistic.
fn beside_the_first_alike<T: Eq + Hash>(
    statistic: impl Fn(&Columns) -> T,
) -> impl Iterator<Item = [Classified; 2]> {
    let mut first_with = FxHashMap::default();
    census::signatures().map(move |case| {
        [*first_with.entry(statistic(&case.input.columns())).or_insert(case), case]
    })
}

fn same_class([first, second]: &[Classified; 2]) -> Outcome {
    ensure(
        first.truth == second.truth,
        "one class",
        format_args!("classes {} and {}", first.truth.number, second.truth.number),
    )
    .on(format_args!("{} and {}", first.input, second.input))
}

fn every_class() -> Table {
    let row = |class: Class| {
        let [_, second, third] = class.representative.boxes();
        let boxes = written(&[second, third].concat()).to_string();
        let (a, b) = (of(statistic_a, &class), of(statistic_b, &class));
        (class.number, boxes, class.size, class.arrangements, a, b)
    };
    Table::new(
        "The classes, each by its first signature",
        ["class", "after 123 456 789", "size", "arrangements", "A", "B"],
        census::classes().into_iter().map(row),
    )
}
