//! Line and scatter charts, drawn by plotters.

use std::error::Error;
use std::ops::Range;

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::{Ink, Point};

const SIZE: (u32, u32) = (480, 330);

/// The ink of each series in turn. Lines also differ in their dashes, and points in their shape.
const INKS: [Ink; 4] = [Ink::Blue, Ink::Orange, Ink::Green, Ink::Plain];

/// The lengths of a dash and of a gap, for each line in turn.
const DASHES: [(u32, u32); 4] = [(10_000, 0), (8, 4), (2, 3), (14, 3)];

/// One axis of a chart. For a logarithmic one, plot logarithms and name the ticks as powers.
pub(crate) struct Axis {
    title: &'static str,
    range: Range<f64>,
    ticks: usize,
    name_tick: fn(f64) -> String,
}

impl Axis {
    pub(crate) fn new(title: &'static str, range: Range<f64>) -> Self {
        // Rounding keeps 0.1 + 0.2 from being printed to its last bit.
        Self { title, range, ticks: 8, name_tick: |tick| ((tick * 1e9).round() / 1e9).to_string() }
    }

    /// Allows at most `ticks` ticks, and writes each with `name_tick`.
    pub(crate) fn ticks(self, ticks: usize, name_tick: fn(f64) -> String) -> Self {
        Self { ticks, name_tick, ..self }
    }
}

/// Up to four series over two axes. Series with a name appear in a legend.
pub(crate) struct Chart {
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    legend: SeriesLabelPosition,
}

struct Series {
    name: String,
    points: Vec<Point>,
    joined: bool,
}

impl Chart {
    pub(crate) fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, series: Vec::new(), legend: SeriesLabelPosition::UpperLeft }
    }

    pub(crate) fn line(self, name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(Series {
            name: name.to_owned(),
            points: points.into_iter().collect(),
            joined: true,
        })
    }

    pub(crate) fn points(self, name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        self.with(Series {
            name: name.to_owned(),
            points: points.into_iter().collect(),
            joined: false,
        })
    }

    /// Moves the legend from the upper left corner.
    pub(crate) fn legend(self, legend: SeriesLabelPosition) -> Self {
        Self { legend, ..self }
    }

    fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    pub(crate) fn finish(self) -> String {
        let mut document = String::new();
        self.plot(&mut document).expect("drawing into a string cannot fail");
        let shapes = document.split_once('>').map_or("", |(_, rest)| rest).replace("</svg>", "");
        super::svg(SIZE.0.into(), SIZE.1.into(), &shapes.replace('\n', ""))
    }

    fn plot(self, document: &mut String) -> Result<(), Box<dyn Error>> {
        let area = SVGBackend::with_string(document, SIZE).into_drawing_area();
        let font = ("sans-serif", 17).into_font().color(&colour(Ink::Plain));
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .x_label_area_size(42)
            .y_label_area_size(64)
            .build_cartesian_2d(self.x.range, self.y.range)?;
        chart
            .configure_mesh()
            .x_desc(self.x.title)
            .y_desc(self.y.title)
            .x_labels(self.x.ticks)
            .y_labels(self.y.ticks)
            .x_label_formatter(&|&tick| (self.x.name_tick)(tick))
            .y_label_formatter(&|&tick| (self.y.name_tick)(tick))
            .label_style(font.clone())
            .axis_style(colour(Ink::Muted))
            .bold_line_style(colour(Ink::Faint))
            .max_light_lines(0)
            .draw()?;

        let has_legend = self.series.iter().any(|series| !series.name.is_empty());
        for (index, Series { name, points, joined }) in self.series.into_iter().enumerate() {
            let pen = colour(INKS[index]).stroke_width(2);
            let (dash, gap) = DASHES[index];
            let drawn = if joined {
                chart.draw_series(DashedLineSeries::new(points, dash, gap, pen))?.legend(
                    move |(x, y)| DashedPathElement::new([(x, y), (x + 22, y)], dash, gap, pen),
                )
            } else {
                let markers = points.into_iter().map(|point| marker(index, point, pen));
                chart.draw_series(markers)?.legend(move |(x, y)| marker(index, (x + 11, y), pen))
            };
            if !name.is_empty() {
                drawn.label(name);
            }
        }
        if has_legend {
            let mut legend = chart.configure_series_labels();
            legend.position(self.legend).label_font(font);
            legend.background_style(colour(Ink::Paper)).border_style(colour(Ink::Faint)).draw()?;
        }
        Ok(area.present()?)
    }
}

/// The point of the series with this index: a disc, a cross, a triangle or a ring.
fn marker<'a, Backend: DrawingBackend + 'a, At: Clone + 'static>(
    index: usize,
    at: At,
    pen: ShapeStyle,
) -> DynElement<'static, Backend, At> {
    match index {
        0 => Circle::new(at, 3, pen.filled()).into_dyn(),
        1 => Cross::new(at, 4, pen).into_dyn(),
        2 => TriangleMarker::new(at, 5, pen.filled()).into_dyn(),
        _ => Circle::new(at, 5, pen).into_dyn(),
    }
}

fn colour(ink: Ink) -> RGBColor {
    let [red, green, blue] = ink.rgb();
    RGBColor(red, green, blue)
}
