//! The closed forms, against colourings that are counted one by one.

use std::{fmt, iter};

use itertools::iproduct;
use num_bigint::BigUint;

use crate::claim::{Cases, Claim, Depth, Outcome, Table, agree, agree_as, in_blocks};
use crate::topics::burnside::oracle;
use crate::topics::burnside::permutation::{Permutation, SQUARE_SYMMETRIES};
use crate::topics::burnside::published::{Formula, Term};

/// A rule for the number of orbits, from a size and a number of colours.
type Count = fn(u32, u64) -> BigUint;

pub(super) fn necklace_formula(total: fn(u32) -> BigUint, depth: Depth) -> Claim {
    let count = move |n| total(n) / n;
    let max_beads = depth.pick(18, 22);
    Claim::published(
        "necklace_formula",
        "Up to rotation, a ring of n beads has Σ 2^d / n colourings in two colours, \
         where d = gcd(K, n) and K runs from 0 to n − 1.",
    )
    .for_every(format!("n ≤ {max_beads}"), in_blocks(1..=max_beads, Some), move |&n| {
        agree(count(n), oracle::necklaces(n, 2).into()).on(format_args!("n = {n}"))
    })
    .value("with_64_beads", move || count(64))
    .showing(move || {
        let rows = (1..=8).map(|n| (n, total(n), count(n)));
        Table::new("Necklaces in two colours", ["beads", "sum", "necklaces"], rows)
    })
}

pub(super) fn square_fixed_points(formula: Formula, depth: Depth) -> Claim {
    let max_n = depth.pick(20, 100);
    let term_of = move |symmetry: usize| {
        let one_each =
            |term: Term| iter::repeat_n(Term { symmetries: 1, ..term }, term.symmetries as usize);
        formula.0.into_iter().flat_map(one_each).nth(symmetry).expect("a term for each symmetry")
    };
    Claim::published(
        "square_fixed_points",
        "On a 2n × 2n grid the identity has 4n² cycles, the half turn and each axis 2n², each \
         quarter turn n², and each diagonal 2n² + n. One with c cycles fixes X^c colourings.",
    )
    .for_every(
        format!("n ≤ {max_n}, then each symmetry, by following its cells"),
        move || iproduct!(1..=max_n, 0..8),
        move |&(n, index)| {
            let symmetry = SQUARE_SYMMETRIES[index];
            let cycles = symmetry.on(2 * n).cycles().len() as u32;
            agree_as(term_of(index).exponent(n), cycles, |cycles| format!("{cycles} cycles"))
                .on(format_args!("n = {n}, {}", symmetry.name))
        },
    )
    .showing(move || {
        let rows = SQUARE_SYMMETRIES.iter().enumerate().map(|(index, symmetry)| {
            let cycles = |side| symmetry.on(side).cycles().len();
            (symmetry.name, term_of(index), cycles(2), cycles(4), cycles(6))
        });
        let caption = "What each symmetry fixes, and its cycles on three grids";
        Table::new(caption, ["symmetry", "fixes", "2 × 2", "4 × 4", "6 × 6"], rows)
    })
}

pub(super) fn square_formula(formula: Formula, depth: Depth) -> Claim {
    let (on_side_2, on_side_4) = depth.pick((12, 2), (40, 3));
    Claim::published(
        "square_formula",
        "Up to rotation and reflection, a 2n × 2n grid has \
         (X^(4n²) + 3X^(2n²) + 2X^(n²) + 2X^(2n²+n)) / 8 colourings in X colours.",
    )
    .for_every(
        format!("side 2 in up to {on_side_2} colours, then side 4 in up to {on_side_4}"),
        in_blocks([(2, on_side_2), (4, on_side_4)], |(side, most)| {
            (1..=most).map(move |colours| Shape::Square(side).in_colours(colours))
        }),
        move |case| case.counted_by(|side, colours| formula.count(side / 2, colours)),
    )
    .showing(move || {
        let rows = (1..=4).map(|x| (x, formula.count(1, x), formula.count(2, x)));
        Table::new("Different squares", ["colours", "2 × 2", "4 × 4"], rows)
    })
}

pub(super) fn any_size_and_colours(necklaces: Count, squares: Count, depth: Depth) -> Claim {
    let rule = move |shape| match shape {
        Shape::Ring(_) => necklaces,
        Shape::Square(_) => squares,
    };
    let most_colourings = depth.pick(70_000, 2_000_000);
    let (max_beads, max_side) = depth.pick((72, 21), (360, 101));
    Claim::ours(
        "any_size_and_colours",
        "A sum over divisors counts necklaces in any number of colours, and five terms count the \
         squares of any side, odd or even.",
    )
    .for_every(
        format!(
            "rings, then squares, of ≤ 16 cells, ≤ 6 colours and ≤ {most_colourings} colourings"
        ),
        small_cases(most_colourings),
        move |case| case.counted_by(rule(case.shape)),
    )
    .for_every(
        format!("≤ {max_beads} beads, then sides ≤ {max_side}, in 10 colours, against the lemma"),
        move || (1..=max_beads).map(Shape::Ring).chain((1..=max_side).map(Shape::Square)),
        move |&shape| agree(rule(shape)(shape.size(), 10), shape.by_the_lemma(10)),
    )
    .showing(move || {
        let rows =
            (1..=4).map(|x| (x, necklaces(6, x), necklaces(12, x), squares(3, x), squares(5, x)));
        Table::new(
            "Different colourings",
            ["colours", "6 beads", "12 beads", "3 × 3", "5 × 5"],
            rows,
        )
    })
}

fn small_cases(most_colourings: u64) -> impl Cases<Case = Coloured> {
    let rings = (1..=16).map(|beads| (Shape::Ring(beads), beads));
    let squares = (1..=4).map(|side| (Shape::Square(side), side * side));
    in_blocks(rings.chain(squares), move |(shape, cells)| {
        let few = (1..=6).filter(move |&colours| u64::from(colours).pow(cells) <= most_colourings);
        few.map(move |colours| shape.in_colours(colours))
    })
}

#[derive(Clone, Copy)]
enum Shape {
    Ring(u32),
    Square(u32),
}

impl Shape {
    fn size(self) -> u32 {
        let (Self::Ring(size) | Self::Square(size)) = self;
        size
    }

    fn in_colours(self, colours: u32) -> Coloured {
        Coloured { shape: self, colours }
    }

    /// The number of orbits, from the cycles of each symmetry as they are found by following cells.
    fn by_the_lemma(self, colours: u32) -> BigUint {
        let group: Vec<Permutation> = match self {
            Self::Ring(beads) => {
                (0..beads).map(|turn| Permutation::rotation(beads, turn)).collect()
            }
            Self::Square(side) => SQUARE_SYMMETRIES.map(|symmetry| symmetry.on(side)).into(),
        };
        let fixed = |g: &Permutation| BigUint::from(colours).pow(g.cycles().len() as u32);
        group.iter().map(fixed).sum::<BigUint>() / group.len()
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ring(beads) => write!(f, "a ring of {beads}"),
            Self::Square(side) => write!(f, "a square of side {side}"),
        }
    }
}

struct Coloured {
    shape: Shape,
    colours: u32,
}

impl Coloured {
    /// Passes if `count` gives the number of orbits that the oracle finds.
    fn counted_by(&self, count: impl Fn(u32, u64) -> BigUint) -> Outcome {
        let orbits = match self.shape {
            Shape::Ring(beads) => oracle::necklaces(beads, self.colours),
            Shape::Square(side) => oracle::squares(side, self.colours),
        };
        agree(count(self.shape.size(), self.colours.into()), orbits.into())
    }
}

impl fmt::Debug for Coloured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in {} colours", self.shape, self.colours)
    }
}
