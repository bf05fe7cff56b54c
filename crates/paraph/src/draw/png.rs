use std::io;

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::{Drawing, Line};
use crate::Result;

/// The time to fill a path grows with the square of its edges, so a long line goes in pieces.
const PIECE_POINTS: usize = 64;

impl Drawing {
    pub fn to_png(&self) -> Result<Vec<u8>> {
        Ok(self.paint()?.encode_png().map_err(io::Error::other)?)
    }

    pub(super) fn paint(&self) -> Result<Pixmap> {
        let [width, height] = self.size;
        let mut picture =
            Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture has no size"))?;
        picture.fill(Color::WHITE);
        self.lines.iter().for_each(|line| paint_line(&mut picture, line));
        Ok(picture)
    }
}

fn paint_line(picture: &mut Pixmap, line: &Line) {
    let [red, green, blue] = line.colour;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    if let Some(dot) = line.dot().and_then(|([x, y], radius)| PathBuilder::from_circle(x, y, radius)) {
        picture.fill_path(&dot, &paint, FillRule::Winding, Transform::identity(), None);
    }
    let stroke = Stroke {
        width: line.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    for start in (0..line.points.len()).step_by(PIECE_POINTS) {
        let mut path = PathBuilder::new();
        let [x, y] = line.points[start];
        path.move_to(x, y);
        line.points[start + 1..].iter().take(PIECE_POINTS).for_each(|&[x, y]| path.line_to(x, y));
        if let Some(path) = path.finish() {
            picture.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }
}
