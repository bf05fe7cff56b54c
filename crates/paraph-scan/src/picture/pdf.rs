//! Draws a PDF's pages as a viewer would, annotations included.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::{Fault, WORKING_PIXELS, check_size, damaged, pdf_images, shade};
use crate::Plane;

/// 300 dpi. A page that would have too many pixels gets fewer: photos are often wrapped at a pixel a point.
const PIXELS_A_POINT: f32 = 300.0 / 72.0;
/// The renderer counts pixels in 16 bits.
const MAX_SIDE: f32 = 30_000.0;

/// The document and how many pages it has.
pub(super) fn open(bytes: &[u8]) -> Result<(Pdf, usize), Fault> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Fault::Locked,
        LoadPdfError::Invalid => damaged("it is damaged or cut short"),
    })?;
    match pdf.pages().len() {
        0 => Err(damaged("it has no pages")),
        pages => Ok((pdf, pages)),
    }
}

pub(super) fn render(pdf: &Pdf, index: usize) -> Result<Plane<u8>, Fault> {
    let page = pdf.pages().get(index).ok_or_else(|| damaged("it has no such page"))?;
    let (width, height) = page.render_dimensions();
    check_size(width as u64, height as u64)?;
    pdf_images::check(page)?;
    let scale = PIXELS_A_POINT
        .min((WORKING_PIXELS as f32 / (width * height)).sqrt())
        .min(MAX_SIDE / width.max(height));

    let has_lost_an_image = Arc::new(AtomicBool::new(false));
    let note = Arc::clone(&has_lost_an_image);
    let warning_sink = Arc::new(move |warning| {
        note.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
    });
    let drawn = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings { warning_sink, ..InterpreterSettings::default() },
        &RenderSettings { force_image_interpolation: true, ..RenderSettings::default() },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    if has_lost_an_image.load(Ordering::Relaxed) {
        return Err(damaged(&format!("an image on page {} is damaged", index + 1)));
    }
    let greys = drawn.data().iter().map(|pixel| shade::luma([pixel.r, pixel.g, pixel.b])).collect();
    shade::grey(drawn.width().into(), drawn.height().into(), 1, greys)
}
