//! The post's band with its signature, and the classes against both statistics.

use itertools::{Itertools, iproduct};

use super::published::{statistic_a, statistic_b};
use super::signature::digits_of;
use super::{Class, census, example};
use crate::draw::{Align, Axis, Canvas, Chart, Figure, Ink, Point, Style};

const CELL: f64 = 40.0;
const LEFT: f64 = 84.0;

/// A column from each box, to show a trio.
const TRIO: [usize; 3] = [1, 4, 6];

pub(super) fn all() -> Vec<Figure> {
    vec![
        Figure::new(
            "band",
            "The post's band, and its signature: each column's digits, without their order. \
             The shaded columns, one from each box, are a *trio*.",
            format!(
                "Three rows of nine digits in three boxes. Under each column stand its digits in \
                 ascending order: {}. Columns 2, 5 and 7 are shaded.",
                example().signature(),
            ),
            band(),
        ),
        Figure::new(
            "statistics",
            "The 44 classes against both statistics. No two points are level, so B tells every \
             class apart. Three pairs stand one above the other, and A confuses those.",
            "A scatter chart of 44 points, with statistic A across on a doubling scale and the \
             rank of statistic B upward. The points rise loosely from left to right. Six crosses \
             mark three pairs that share a value of A.",
            statistics(),
        ),
    ]
}

fn band() -> String {
    let band = example();
    let corner = |row: usize, column: usize| (LEFT + column as f64 * CELL, 2.0 + row as f64 * CELL);
    let centre = |(x, y): Point| (x + CELL / 2.0, y + CELL / 2.0);
    let mut canvas = Canvas::new(LEFT + 9.0 * CELL + 4.0, 5.0 * CELL);
    for (row, column) in iproduct!(0..3, 0..9) {
        let fill = Style::fill(if TRIO.contains(&column) { Ink::Faint } else { Ink::Paper });
        canvas.rect(corner(row, column), (CELL, CELL), fill.outlined(Ink::Muted));
        let digit = band.rows()[row][column];
        canvas.text(centre(corner(row, column)), digit, 20.0, Align::Middle, Ink::Plain);
    }
    for column in [0, 3, 6] {
        let outline = Style::stroke(Ink::Plain).width(2.5);
        canvas.rect(corner(0, column), (3.0 * CELL, 3.0 * CELL), outline);
    }
    for (column, digits) in band.signature().columns().into_iter().enumerate() {
        let (x, y) = centre(corner(4, column));
        canvas.arrow((x, y - 1.3 * CELL), (x, y - 0.5 * CELL), Ink::Muted);
        canvas.text((x, y), digits_of(digits).join(""), 16.0, Align::Middle, Ink::Blue);
    }
    for (row, name) in [(1, "band"), (4, "signature")] {
        canvas.text((LEFT - 10.0, centre(corner(row, 0)).1), name, 14.0, Align::End, Ink::Muted);
    }
    canvas.finish()
}

fn statistics() -> String {
    let a = |class: &Class| statistic_a(&class.representative.columns());
    let mut classes = census::classes();
    classes.sort_by_key(|class| statistic_b(&class.representative.columns()));
    let sharing = classes.iter().counts_by(a);
    let points = |sharers: usize| {
        let ranked = (1..).zip(&classes).filter(|(_, class)| sharing[&a(class)] == sharers);
        ranked.map(|(rank, class)| (f64::from(a(class)).log2(), f64::from(rank))).collect_vec()
    };
    Chart::new(
        Axis::new("statistic A", 5.5..11.5).ticks(7, |power| power.exp2().round().to_string()),
        Axis::new("statistic B, by rank", 0.0..46.0).ticks(6, |rank| rank.to_string()),
    )
    .points("alone with its A", points(1))
    .points("shares its A", points(2))
    .legend(plotters::chart::SeriesLabelPosition::LowerRight)
    .finish()
}
