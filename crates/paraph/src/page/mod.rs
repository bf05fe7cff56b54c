//! What Paraph's pages share: their frame, style and charts. Public for `paraph-eval` alone.

mod plot;

use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use plot::{Axis, Line, Plot};

/// A page that needs nothing else, and may load and run nothing. `style` follows the shared rules.
pub fn document(title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                title { (title) }
                style { (PreEscaped(include_str!("base.css"))) (PreEscaped(style)) }
            }
            body {
                (body)
                footer { "Paraph " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string()
}
