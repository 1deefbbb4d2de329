//! That a caller cannot tell one factory from the other.

use std::fmt;

use chrono::{Days, NaiveDate};
use csv::{Terminator, WriterBuilder};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::{describe, lists};
use crate::claim::{Claim, Depth, Outcome, agree_as, ensure};
use crate::topics::builder::{CsvEmployees, CsvError, Employee, Employees};

/// A rule for reading a file.
type Load = fn(&str) -> Result<CsvEmployees, CsvError>;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// Names that a careless reader of CSV would break.
const NAMES: [&str; 5] = ["A", "B, C", "\"D\"; E", "Éé", "F\nG"];

/// Staff have ids below this, so that some ids are repeated and this one is never found.
const ABSENT_ID: u8 = 4;

pub(super) fn factory_is_substitutable(load: Load, depth: Depth) -> Claim {
    let max_staff = depth.pick(2, 4);
    Claim::ours(
        "factory_is_substitutable",
        "A list in memory and a CSV file of it agree on `all` and `find_by_id`, with commas, \
         quotes and accents in names.",
    )
    .for_every(
        format!("up to {max_staff} employees from 2 ids and 5 awkward names, then 3 delimiters"),
        move || {
            let choices = iproduct!(0..2, NAMES).map(|(id, name)| employee(id, name, 0, 0));
            iproduct!(lists(choices.collect(), max_staff), DELIMITERS).map(|(staff, delimiter)| {
                Saved { staff, delimiter, columns: (0..5).collect(), dressed: false }
            })
        },
        move |saved| reads_back(saved, load),
    )
    .for_random(
        "up to 8 employees, in any order of columns, some with a BOM, a title and CRLF",
        any_file,
        move |saved| reads_back(saved, load),
    )
    .draws(100)
}

fn reads_back(saved: &Saved, load: Load) -> Outcome {
    match load(&saved.text()) {
        Ok(file) => interchangeable(&file, &saved.staff),
        Err(error) => ensure(false, error, "the file is sound"),
    }
}

// ANCHOR: interchangeable
fn interchangeable(a: &dyn Employees, b: &dyn Employees) -> Outcome {
    let everyone = agree_as(a.all(), b.all(), |all| all.iter().map(describe).join("; "));
    (0..=ABSENT_ID).map(|id| id.to_string()).fold(everyone, |so_far, id| {
        so_far.and(|| {
            agree_as(a.find_by_id(&id), b.find_by_id(&id), |found| {
                found.map_or("nobody".into(), describe)
            })
        })
    })
}
// ANCHOR_END: interchangeable

/// Some staff, and a way to save them.
struct Saved {
    staff: Vec<Employee>,
    delimiter: u8,
    /// The order of the five columns.
    columns: Vec<usize>,
    /// Whether it has a byte-order mark, a title, a blank row and CRLF.
    dressed: bool,
}

impl Saved {
    fn text(&self) -> String {
        let (top, line_end) = match self.dressed {
            true => ("\u{feff}Toy staff\r\n\r\n", Terminator::CRLF),
            false => ("", Terminator::Any(b'\n')),
        };
        let mut file = WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(line_end)
            .from_writer(Vec::from(top));
        let headings = ["ID", "Name", "Title", "Salary", "Hired at"].map(String::from);
        let rows = self.staff.iter().map(|e| {
            [
                e.id().into(),
                e.name().into(),
                e.title().into(),
                e.salary().to_string(),
                e.hired_at().to_string(),
            ]
        });
        for row in [headings].into_iter().chain(rows) {
            let cells = self.columns.iter().map(|&column| &row[column]);
            file.write_record(cells).expect("writing to memory should succeed");
        }
        let bytes = file.into_inner().expect("writing to memory should succeed");
        String::from_utf8(bytes).expect("only text was written")
    }
}

impl fmt::Debug for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the file {:?}", self.text())
    }
}

fn employee(id: u8, name: &str, salary: i32, day: u64) -> Employee {
    let hired_at = NaiveDate::default() + Days::new(day);
    Employee { id: id.to_string(), name: name.into(), title: "T".into(), salary, hired_at }
}

fn any_file() -> impl Strategy<Value = Saved> {
    let name = prop::collection::vec(prop::sample::select(&NAMES[..]), 1..4);
    let anyone = (0..ABSENT_ID, name, 0..=i32::MAX, 0..40_000_u64)
        .prop_map(|(id, name, salary, day)| employee(id, &name.join(" "), salary, day));
    let staff = prop::collection::vec(anyone, 0..=8);
    let columns = Just(Vec::from_iter(0..5)).prop_shuffle();
    (staff, prop::sample::select(&DELIMITERS[..]), columns, any::<bool>()).prop_map(
        |(staff, delimiter, columns, dressed)| Saved { staff, delimiter, columns, dressed },
    )
}
