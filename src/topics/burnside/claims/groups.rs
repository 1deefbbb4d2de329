//! The lemma itself, and the facts about permutations that the formulas rest on.

use std::fmt;

use itertools::{Itertools, iproduct};
use num_integer::gcd;
use num_rational::Ratio;
use proptest::prelude::*;
use rustc_hash::FxHashSet;

use crate::claim::{Claim, Depth, Outcome, agree, agree_as, ensure, in_blocks};
use crate::topics::burnside::oracle::Colourings;
use crate::topics::burnside::permutation::{
    Permutation, SQUARE_SYMMETRIES, generated_by, square_moves,
};

/// A rule for which symmetries to average over, given the moves that are allowed.
type Closure = fn(&[Permutation]) -> FxHashSet<Permutation>;

pub(super) fn lemma(group_of: Closure, depth: Depth) -> Claim {
    let max_cells = depth.pick(4, 5);
    Claim::published(
        "lemma",
        "When a finite group acts on a set, the number of orbits is the average number of points \
         that an element of the group fixes.",
    )
    .for_every(
        format!("up to {max_cells} cells, then 2 or 3 colours, then the group of any two moves"),
        in_blocks(iproduct!(1..=max_cells, 2..=3), |(cells, colours)| {
            let pairs = iproduct!(Permutation::all(cells), Permutation::all(cells));
            pairs.map(move |(a, b)| Action { cells, colours, moves: vec![a, b] })
        }),
        move |action| averages_to_orbits(action, group_of),
    )
    .for_random("up to 6 cells, 3 colours and 3 moves", any_action, move |action| {
        averages_to_orbits(action, group_of)
    })
    .draws(300)
}

// ANCHOR: lemma
fn averages_to_orbits(action: &Action, group_of: Closure) -> Outcome {
    let colourings = Colourings::new(action.cells, action.colours);
    let (group, all) = (group_of(&action.moves), colourings.spelt_out());
    let fixed = iproduct!(&group, &all).filter(|(g, colouring)| g.fixes(colouring)).count();
    let orbits = colourings.orbits(&action.moves).count();
    agree_as(Ratio::new(fixed, group.len()), orbits.into(), |count| format!("{count} orbits"))
}
// ANCHOR_END: lemma

pub(super) fn one_colour_a_cycle(depth: Depth) -> Claim {
    let max_cells = depth.pick(6, 7);
    Claim::published(
        "one_colour_a_cycle",
        "A symmetry that cuts the cells into c cycles fixes X^c of the colourings in X colours.",
    )
    .for_every(
        format!("up to {max_cells} cells, then up to 3 colours, then every permutation"),
        in_blocks(iproduct!(1..=max_cells, 1..=3), |(cells, colours)| {
            let all = Colourings::new(cells, colours).spelt_out();
            Permutation::all(cells).map(move |g| {
                let fixed = all.iter().filter(|colouring| g.fixes(colouring)).count();
                (g, colours, fixed)
            })
        }),
        |(g, colours, fixed)| {
            agree((*colours as usize).pow(g.cycles().len() as u32), *fixed)
                .on(format_args!("{g:?} in {colours} colours"))
        },
    )
}

pub(super) fn rotation_cycles(depth: Depth) -> Claim {
    let max_beads = depth.pick(200, 600);
    Claim::published(
        "rotation_cycles",
        "Turning a ring of n beads by K places makes gcd(K, n) cycles of n / gcd(K, n) beads each.",
    )
    .for_every(
        format!("n ≤ {max_beads}, then K < n"),
        in_blocks(1..=max_beads, |n: u32| (0..n).map(move |turn| (n, turn))),
        |&(n, turn)| {
            let lengths = Permutation::rotation(n, turn).cycles().iter().map(Vec::len).collect();
            let cycles = gcd(turn, n) as usize;
            agree(vec![n as usize / cycles; cycles], lengths)
                .on(format_args!("n = {n}, K = {turn}"))
        },
    )
}

pub(super) fn eight_symmetries(depth: Depth) -> Claim {
    let max_side = depth.pick(40, 200);
    Claim::published(
        "eight_symmetries",
        "Turning and reflecting a square grid, in any order, gives just eight symmetries: four \
         rotations and four reflections.",
    )
    .for_every(
        format!("sides 2 to {max_side}"),
        move || 2..=max_side,
        |&side| {
            let group = generated_by(&square_moves(side));
            let listed = SQUARE_SYMMETRIES.iter().map(|symmetry| symmetry.on(side)).collect();
            agree(8, group.len())
                .and(|| ensure(group == listed, "they are the eight listed", "they are not"))
                .on(format_args!("side {side}"))
        },
    )
}

/// The colourings of some cells, and the moves that count as making no difference.
struct Action {
    cells: usize,
    colours: u32,
    moves: Vec<Permutation>,
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} colours, with the moves {:?}",
            self.colours,
            self.moves.iter().format(" and ")
        )
    }
}

fn any_action() -> impl Strategy<Value = Action> {
    (2..=6_usize, 2..=3_u32).prop_flat_map(|(cells, colours)| {
        let any_move = Just(Vec::from_iter(0..cells)).prop_shuffle().prop_map(Permutation);
        prop::collection::vec(any_move, 1..=3).prop_map(move |moves| Action {
            cells,
            colours,
            moves,
        })
    })
}
