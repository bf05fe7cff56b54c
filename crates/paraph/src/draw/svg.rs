use super::{Drawing, Line};

impl Drawing {
    /// An `<svg>` element, which may be a file or part of a page.
    pub fn to_svg(&self) -> String {
        let [width, height] = self.size;
        let lines: String = self.lines.iter().map(element).collect();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" fill="white"/>
<g fill="none" stroke-linecap="round" stroke-linejoin="round">
{lines}</g>
</svg>
"#
        )
    }
}

fn element(line: &Line) -> String {
    let [red, green, blue] = line.colour;
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    if let Some(([x, y], radius)) = line.dot() {
        return format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\"/>\n");
    }
    let points: Vec<String> = line.points.iter().map(|[x, y]| format!("{x},{y}")).collect();
    format!(
        "<polyline stroke=\"{colour}\" stroke-width=\"{}\" points=\"{}\"/>\n",
        line.width,
        points.join(" ")
    )
}
