//! A band or a signature in, its class and arrangements out.

use itertools::Itertools;

use super::parse::Reading;
use super::published::{self, PRODUCTS};
use super::{Classifier, number_of, oracle};
use crate::problem::{About, Error, Problem, Reader, Result};

pub(super) struct BandProblem;

impl Problem for BandProblem {
    const ABOUT: About = About {
        name: "band",
        summary: "Which of the 44 classes a Sudoku band is in, and how many bands share its \
                  signature.",
        input: "a band's 27 digits row by row, or a signature's nine groups of three; \
                `| - + , { }` may part them. Groups outside braces are a band if they fill three \
                lines, or if they make a band and do not all ascend",
        output: "`class arrangements`",
        limits: "One band or signature.",
        example: "269 | 543 | 817\n347 | 812 | 695\n815 | 679 | 432\n",
    };

    type Input = Reading;

    fn read(&self, text: &mut Reader<'_>) -> Result<Reading> {
        Reading::read(text)
    }

    fn solution(&self, input: &Reading) -> Result<String> {
        let class = *Classifier::new().classify(&input.signature());
        Ok(format!("{} {}", class.number, class.arrangements))
    }

    fn published(&self, input: &Reading) -> Result<String> {
        let (class, arrangements) = published::classify(&input.signature().columns())
            .map_err(|unlisted| Error::NoAnswer(unlisted.to_string()))?;
        Ok(format!("{class} {arrangements}"))
    }

    fn oracle(&self, input: &Reading) -> Result<String> {
        let signature = input.signature();
        let least = oracle::orbit(&signature).into_iter().min().unwrap_or(signature);
        Ok(format!("{} {}", number_of(&least), oracle::arrangements(&signature)))
    }

    fn explain(&self, input: &Reading) -> Result<String> {
        let signature = input.signature();
        let (columns, class) = (signature.columns(), *Classifier::new().classify(&signature));
        let tallies = published::tallies(&columns);
        let trios = PRODUCTS.into_iter().filter(|&product| tallies[product] > 0);
        let lines = [
            match input {
                Reading::Band(_) => format!("Read as a band, with the signature {signature}."),
                Reading::Signature(_) => format!("Read as the signature {signature}."),
            },
            format!("Normalised, that is {}.", oracle::normalise(&signature)),
            format!(
                "The products of the 27 trios: {}.",
                trios.map(|product| format!("{} of {product}", tallies[product])).join(", "),
            ),
            format!(
                "Statistic A is {}, and statistic B is {}.",
                published::statistic_a(&columns),
                published::statistic_b(&columns),
            ),
            format!(
                "Class {} holds {} of the normalised signatures, each with {} arrangements.",
                class.number, class.size, class.arrangements,
            ),
        ];
        Ok(lines.join("\n"))
    }
}
