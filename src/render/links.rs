//! Checks every link in the finished HTML that stays inside the book.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::{Error, Fault, files_in, relative};

static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\s(id|href|src)="([^"]*)""#).expect("a valid pattern"));

/// The ids that a page defines, and the places that it refers to.
#[derive(Default)]
struct Page {
    ids: HashSet<String>,
    links: Vec<String>,
}

pub(super) fn check(site: &Path) -> Result<(), Error> {
    let mut pages = BTreeMap::new();
    for file in files_in(site)? {
        if file.extension().is_some_and(|extension| extension == "html") {
            pages.insert(file.canonicalize().map_err(Error::at(&file))?, Page::read(&file)?);
        }
    }
    let site = site.canonicalize().map_err(Error::at(site))?;

    let mut faults = Vec::new();
    for (file, page) in &pages {
        for link in page.links.iter().filter(|link| !resolves(link, file, &site, &pages)) {
            faults.push(Fault::new(relative(file, &site), format!("broken link to {link}")));
        }
    }
    Error::unless_empty(faults)
}

fn resolves(link: &str, from: &Path, site: &Path, pages: &BTreeMap<PathBuf, Page>) -> bool {
    let (path, fragment) = link.split_once('#').unwrap_or((link, ""));
    let leaves_the_book = path.contains(':') || path == "/";
    let target = if path.is_empty() { from.to_owned() } else { from.with_file_name(path) };
    leaves_the_book
        || target.canonicalize().is_ok_and(|target| {
            let has_fragment =
                || pages.get(&target).is_some_and(|page| page.ids.contains(fragment));
            target.starts_with(site) && (fragment.is_empty() || has_fragment())
        })
}

impl Page {
    fn read(file: &Path) -> Result<Self, Error> {
        let html = fs::read_to_string(file).map_err(Error::at(file))?;
        let mut page = Self::default();
        for found in ATTRIBUTE.captures_iter(&html) {
            match found.extract() {
                (_, ["id", id]) => _ = page.ids.insert(id.to_owned()),
                (_, [_, link]) => page.links.push(link.to_owned()),
            }
        }
        Ok(page)
    }
}
