/// Words that are a unit when they end a heading, as in `t_ms`, each with its usual symbol.
const UNITS: &[(&str, &[&str])] = &[
    ("s", &["s", "sec", "secs", "second", "seconds"]),
    ("ms", &["ms", "msec", "milli", "millis", "millisecond", "milliseconds"]),
    ("us", &["us", "µs", "μs", "usec", "micro", "micros", "microsecond", "microseconds"]),
    ("ns", &["ns", "nsec", "nano", "nanos", "nanosecond", "nanoseconds"]),
    ("px", &["px", "pixel", "pixels"]),
    ("pt", &["pt"]),
    ("mm", &["mm"]),
    ("cm", &["cm"]),
    ("g", &["g"]),
    ("mg", &["mg"]),
    ("m/s2", &["m/s2", "m/s^2", "m/s²", "ms2", "ms²", "mss", "mps2"]),
];
const ACCELERATIONS: [&str; 3] = ["g", "mg", "m/s2"];

/// Longer text is a title or a note, and not worth taking apart.
const MAX_CHARS: usize = 200;

/// The name of a column, as written and as understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    text: String,
    name: String,
    unit: Option<String>,
}

impl Heading {
    /// Takes a header cell apart.
    pub fn new(text: &str) -> Self {
        let text: String = text.chars().take(MAX_CHARS).collect();
        let (name, bracketed) = text.split_once(['(', '[']).unwrap_or((&text, ""));
        let (mut name, bracketed) = (join_unit(words(name)), join_unit(words(bracketed)));
        let mut unit = bracketed.iter().find_map(|word| symbol(word)).map(str::to_owned);
        if let [_, .., last] = &name[..]
            && let Some(symbol) = symbol(last)
        {
            unit = Some(symbol.to_owned());
            name.pop();
            name.pop_if(|word| word == "in");
        }
        let unit = unit.or_else(|| (!bracketed.is_empty()).then(|| bracketed.join(" ")));
        Self { name: name.concat(), unit, text }
    }

    /// Takes the unit from `cell`, in a row of units, unless the heading has its own.
    pub(super) fn add_unit(&mut self, cell: &str) {
        self.unit = self.unit.take().or_else(|| unit_in(cell).map(str::to_owned));
    }

    /// The cell as written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Lower-case letters and digits, without the unit: `Pos_X (px)` is `posx`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The unit in lower case; for units of time, one of `s`, `ms`, `us` and `ns`.
    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    /// Whether the unit is one of acceleration.
    pub(crate) fn is_acceleration(&self) -> bool {
        self.unit().is_some_and(|unit| ACCELERATIONS.contains(&unit))
    }

    /// Whether [`name`](Self::name) is one of `names`.
    pub fn is_any(&self, names: &[&str]) -> bool {
        names.contains(&self.name())
    }
}

/// The usual symbol of the unit that a lower-case `word` spells.
pub(crate) fn symbol(word: &str) -> Option<&'static str> {
    UNITS.iter().find(|(_, spellings)| spellings.contains(&word)).map(|&(symbol, _)| symbol)
}

/// The unit that `cell` names, as in `ms` or `[ms]`.
pub(super) fn unit_in(cell: &str) -> Option<&'static str> {
    symbol(&cell.trim_matches(['(', ')', '[', ']']).to_lowercase())
}

/// Makes one word again of a closing `m/s^2` or `mG`, whose parts would be taken for other units.
fn join_unit(mut words: Vec<String>) -> Vec<String> {
    let is_unit =
        |&start: &usize| symbol(&words[start..].concat()).is_some_and(|u| ACCELERATIONS.contains(&u));
    if let Some(start) = (words.len().saturating_sub(3)..words.len()).find(is_unit) {
        let unit = words.split_off(start).concat();
        words.push(unit);
    }
    words
}

/// Lower-case words, parted at punctuation and at the humps of `camelCase`.
fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    letters
        .split(|letter| !letter.is_alphanumeric())
        .flat_map(|run| run.chunk_by(|a, b| !(a.is_lowercase() && b.is_uppercase())))
        .map(|word| word.iter().flat_map(|letter| letter.to_lowercase()).collect())
        .collect()
}
