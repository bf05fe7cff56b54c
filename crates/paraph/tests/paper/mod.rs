//! Synthetic paper, with synthetic signatures on it.
#![allow(dead_code, reason = "each test file uses some")]

use paraph::synth::{Signer, derive_scan};
use paraph::{Pen, Sample, Scan};
use tiny_skia::{Color, FilterQuality, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

pub fn scan(pen: paraph::Result<Pen>) -> Scan {
    derive_scan(&pen.unwrap()).unwrap()
}

pub fn ink(signer: u64, attempt: u64) -> Scan {
    scan(Signer::new(signer).sign(attempt))
}

pub fn refs(signer: u64) -> Vec<Sample> {
    (1..=5).map(|attempt| ink(signer, attempt).into()).collect()
}

pub struct Paper(Pixmap);

impl Paper {
    pub fn new(width: u32, height: u32) -> Self {
        let mut page = Pixmap::new(width, height).unwrap();
        page.fill(Color::WHITE);
        Self(page)
    }

    /// A grid of two by two boxes, filled in reading order.
    pub fn card(inks: &[Scan]) -> Self {
        let mut paper = Self::new(1900, 1100);
        for n in [0.0, 1.0, 2.0] {
            let (x, y) = (50.0 + 900.0 * n, 50.0 + 500.0 * n);
            paper = paper.line([x, 50.0], [x, 1050.0], 3.0).line([50.0, y], [1850.0, y], 3.0);
        }
        let place = |n: usize| [110.0 + 900.0 * (n % 2) as f32, 110.0 + 500.0 * (n / 2) as f32];
        inks.iter().enumerate().fold(paper, |paper, (n, ink)| paper.with(ink, place(n), 1.0, 0.0))
    }

    pub fn with(mut self, ink: &Scan, [x, y]: [f32; 2], scale: f32, degrees: f32) -> Self {
        let ink = Pixmap::decode_png(&ink.to_transparent_png([0; 3], 2).unwrap()).unwrap();
        let transform = Transform::from_scale(scale, scale).post_rotate(degrees).post_translate(x, y);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
        self.0.draw_pixmap(0, 0, ink.as_ref(), &paint, transform, None);
        self
    }

    pub fn line(mut self, from: [f32; 2], to: [f32; 2], width: f32) -> Self {
        let mut path = PathBuilder::new();
        path.move_to(from[0], from[1]);
        path.line_to(to[0], to[1]);
        let stroke = Stroke { width, ..Default::default() };
        self.0.stroke_path(&path.finish().unwrap(), &Paint::default(), &stroke, Transform::identity(), None);
        self
    }

    /// Each pixel's grey, from its x, its y and its grey so far.
    pub fn lit(mut self, light: impl Fn(f32, f32, f32) -> f32) -> Self {
        let width = self.0.width() as usize;
        for (index, pixel) in self.0.data_mut().chunks_mut(4).enumerate() {
            let grey = light((index % width) as f32, (index / width) as f32, pixel[0].into());
            pixel[..3].fill(grey as u8);
        }
        self
    }

    pub fn png(&self) -> Vec<u8> {
        self.0.encode_png().unwrap()
    }

    pub fn as_ink(&self) -> Scan {
        let ink = self.0.pixels().iter().map(|pixel| !pixel.red()).collect();
        Scan::new(self.0.width() as usize, self.0.height() as usize, ink).unwrap()
    }
}
