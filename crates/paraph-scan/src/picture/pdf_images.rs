//! Looks at a PDF page's images before it is drawn. The renderer decodes one of any size, and fills in what one lacks.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, interpret_page,
};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::Stream;
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Rect};

use super::{Fault, check_size, damaged, raster};

/// Draws nothing, and keeps the first fault.
struct Inspector(Result<(), Fault>);

pub(super) fn check(page: &Page<'_>) -> Result<(), Fault> {
    let (everywhere, cache) = (Rect::new(-1e9, -1e9, 1e9, 1e9), InterpreterCache::new());
    let mut context =
        Context::new(Affine::IDENTITY, everywhere, &cache, page.xref(), InterpreterSettings::default());
    let mut inspector = Inspector(Ok(()));
    interpret_page(page, &mut context, &mut inspector);
    inspector.0
}

fn check_image(image: &Stream<'_>) -> Result<(), Fault> {
    let masks = ["SMask", "Mask"].map(|key| image.dict().get::<Stream<'_>>(key.as_bytes()));
    for stream in masks.iter().flatten().chain([image]) {
        let side = |keys: [&str; 2]| {
            keys.iter().find_map(|key| stream.dict().get::<f64>(key.as_bytes())).unwrap_or(1.0) as u64
        };
        check_size(side(["W", "Width"]), side(["H", "Height"]))?;
        if stream.filters()[..] == [Filter::DctDecode] && !raster::reaches_its_end(&stream.raw_data()) {
            return Err(damaged("an image in it is cut short"));
        }
    }
    Ok(())
}

impl<'a> Device<'a> for Inspector {
    fn draw_image(&mut self, image: Image<'a, '_>, _: ImageDrawProps<'a>) {
        if self.0.is_ok() {
            self.0 = match &image {
                Image::Stencil(stencil) => check_image(stencil.stream()),
                Image::Raster(raster) => check_image(raster.stream()),
            };
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
