//! The signatures in an image or a PDF, and the choice among them.

use std::borrow::Cow;

use itertools::Itertools;
use paraph_scan::Bounds;
use paraph_scan::paper::{Found, Page};
use paraph_scan::picture::{Document, Encoding};

use super::{Format, Location, ReadOptions, Reading, Region};
use crate::{Error, Result};

/// The most pages that are searched when none is named.
pub const MAX_PAGES: usize = 200;

/// An error lists this many signatures; `inspect` lists all.
const LISTED: usize = 12;

/// What was found on the pages that were asked for.
pub(crate) struct Search {
    pub format: Format,
    pub pages: usize,
    pub readings: Vec<Reading>,
    has_marks: bool,
}

/// The picture that a file is, or that it holds as a `data:` URL.
pub(super) fn unwrap(bytes: &[u8]) -> Result<Option<(Cow<'_, [u8]>, Encoding)>> {
    if let Some(encoding) = Encoding::of(bytes) {
        return Ok(Some((bytes.into(), encoding)));
    }
    let head: Vec<_> =
        bytes.iter().take(64).filter(|byte| byte.is_ascii_graphic() && !b"\"'\\".contains(byte)).collect();
    let scheme: Vec<_> = head.iter().take(11).map(|byte| byte.to_ascii_lowercase()).collect();
    if ![&b"data:image/"[..], b"data:applic", b"data:;base6"].contains(&&scheme[..]) {
        return Ok(None);
    }
    let text = crate::table::text::decode(bytes).unwrap_or_default();
    // JSON may escape a slash.
    let text = text.trim().trim_matches(['"', '\'']).replace("\\/", "/");
    let content = data_url::DataUrl::process(&text).ok().and_then(|url| url.decode_to_vec().ok());
    let (content, _) = content.ok_or_else(|| Error::invalid("the data: URL is damaged or cut short"))?;
    let encoding = Encoding::of(&content).ok_or_else(|| {
        Error::invalid(
            "the data: URL holds no PNG, JPEG, WebP, BMP, TIFF or PDF; from a pad, take PNG or its points",
        )
    })?;
    Ok(Some((content.into(), encoding)))
}

impl Search {
    pub(super) fn of(bytes: &[u8], encoding: Encoding, options: &ReadOptions) -> Result<Self> {
        let document = Document::open(bytes, encoding)?;
        let pages = document.pages();
        let chosen = match (options.page, options.region) {
            (Some(page), _) if (1..=pages).contains(&page) => page..=page,
            (Some(page), _) => {
                return Err(Error::invalid(format!("there is no page {page}: the pages are 1 to {pages}")));
            }
            (None, Some(Region::Within(_))) if pages > 1 => {
                return Err(Error::invalid(format!(
                    "there are {pages} pages; --page says which the region is on"
                )));
            }
            (None, _) if pages > MAX_PAGES => {
                return Err(Error::invalid(format!(
                    "there are {pages} pages, and at most {MAX_PAGES} are searched; give --page"
                )));
            }
            (None, _) => 1..=pages,
        };
        let mut search =
            Self { format: Format::Picture(encoding), pages, readings: Vec::new(), has_marks: false };
        for page in chosen {
            let grey = document.page(page - 1)?;
            if let Some(Region::Within([left, top, width, height])) = options.region {
                let bounds = Bounds {
                    left,
                    top,
                    right: left.saturating_add(width),
                    bottom: top.saturating_add(height),
                };
                search.has_marks = true;
                search.add(page, Page::signature_within(&grey, bounds)?.map(|found| (None, found)));
            } else {
                let paper = Page::new(grey);
                search.has_marks |= paper.has_marks();
                search.add(page, (1..).map(Some).zip(paper.signatures()?));
            }
        }
        Ok(search)
    }

    fn add(&mut self, page: usize, found: impl IntoIterator<Item = (Option<usize>, Found)>) {
        self.readings.extend(found.into_iter().map(|(number, Found { bounds, scan })| Reading {
            location: Some(Location::new(page, number, bounds)),
            ..Reading::new(scan, self.format, Vec::new())
        }));
    }

    /// Those that `region` stands for: at least one, and only for [`Region::All`] more.
    pub(super) fn choose(mut self, region: Option<Region>) -> Result<Vec<Reading>> {
        if self.readings.is_empty() {
            return Err(Error::invalid(match (region, self.has_marks) {
                (Some(Region::Within(_)), _) => "there is no signature in that region",
                (_, true) => {
                    "no signature was found, only print or other marks; --region X,Y,WIDTH,HEIGHT points one out"
                }
                (_, false) => "the picture is blank: there is no signature",
            }));
        }
        if let Some(wanted @ Region::Number(_)) = region {
            let is_wanted = |reading: &Reading| reading.location.is_some_and(|own| own.choice() == wanted);
            if !self.readings.iter().any(is_wanted) {
                return Err(Error::invalid(format!(
                    "there is no region {wanted}; found: {}",
                    listed(&self.readings)
                )));
            }
            self.readings.retain(is_wanted);
        }
        if region == Some(Region::All) { Ok(self.readings) } else { only(self.readings).map(|one| vec![one]) }
    }
}

/// Never guesses among several.
pub(super) fn only(mut readings: Vec<Reading>) -> Result<Reading> {
    let (count, pages) = (readings.len(), readings.iter().filter_map(|own| Some(own.location?.page)));
    let flags = if pages.dedup().count() > 1 { "--page and --region" } else { "--region" };
    readings.pop_if(|_| count == 1).ok_or_else(|| {
        Error::invalid(format!(
            "there are {count} signatures; choose one with {flags}: {}",
            listed(&readings)
        ))
    })
}

fn listed(readings: &[Reading]) -> String {
    let more = if readings.len() > LISTED { "; and more, which `inspect` lists" } else { "" };
    readings.iter().take(LISTED).filter_map(|reading| reading.location).join("; ") + more
}
