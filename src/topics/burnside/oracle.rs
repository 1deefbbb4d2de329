//! Orbits found by visiting every colouring. Nothing here knows the lemma.

use std::mem;

use super::permutation::{Permutation, square_moves};

/// The different necklaces, counted one by one.
pub(super) fn necklaces(beads: u32, colours: u32) -> usize {
    Colourings::new(beads as usize, colours).orbits(&[Permutation::rotation(beads, 1)]).count()
}

/// The different squares, counted one by one.
pub(super) fn squares(side: u32, colours: u32) -> usize {
    Colourings::new(side.pow(2) as usize, colours).orbits(&square_moves(side)).count()
}

/// Every way to colour some cells. A colouring is a number in base `colours`, with a digit a cell.
pub(super) struct Colourings {
    colours: u32,
    place_values: Vec<u32>,
    count: u32,
}

impl Colourings {
    pub(super) fn new(cells: usize, colours: u32) -> Self {
        let power =
            |cells| colours.checked_pow(cells as u32).expect("too many colourings to visit");
        Self { colours, place_values: (0..cells).map(power).collect(), count: power(cells) }
    }

    /// The colour of each cell in turn.
    pub(super) fn cells(&self, colouring: u32) -> impl Iterator<Item = u32> {
        self.place_values.iter().map(move |place| colouring / place % self.colours)
    }

    /// Every colouring, cell by cell.
    pub(super) fn spelt_out(&self) -> Vec<Vec<u32>> {
        (0..self.count).map(|colouring| self.cells(colouring).collect()).collect()
    }

    fn moved(&self, mut colouring: u32, by: &Permutation) -> u32 {
        let mut image = 0;
        for &to in &by.0 {
            image += colouring % self.colours * self.place_values[to];
            colouring /= self.colours;
        }
        image
    }

    // ANCHOR: orbits
    /// The orbits: from each colouring not yet seen, everything that `moves` can reach.
    pub(super) fn orbits(&self, moves: &[Permutation]) -> impl Iterator<Item = Vec<u32>> {
        let mut seen = vec![false; self.count as usize];
        let mut waiting = Vec::new();
        (0..self.count).filter_map(move |start| {
            let mut orbit = Vec::new();
            waiting.push(start);
            while let Some(colouring) = waiting.pop() {
                if !mem::replace(&mut seen[colouring as usize], true) {
                    orbit.push(colouring);
                    waiting.extend(moves.iter().map(|by| self.moved(colouring, by)));
                }
            }
            (!orbit.is_empty()).then_some(orbit)
        })
    }
    // ANCHOR_END: orbits
}
