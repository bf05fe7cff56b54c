//! Gathers marks into signatures. Distances are in heights of the writing.

use super::marks::{Mark, Sets, side_by_side};
use super::rules::Rule;
use super::walls::Walls;
use crate::Bounds;

/// The words of a name are nearer than this side by side, and its lines nearer than this one above the other.
const WORD_GAP: f32 = 2.0;
const LINE_GAP: f32 = 0.15;
/// In a picture of nothing else they may be this far apart, as it is most likely one signature's crop.
const BARE_WORD_GAP: f32 = 5.0;
const BARE_LINE_GAP: f32 = 0.7;
/// A dot, an accent or an underline is this near.
const ACCESSORY_GAP: f32 = 0.7;
/// Writing with less than this share of its neighbour's ink or height is no signature of its own.
const ACCESSORY_SHARE: f32 = 0.3;

/// A signature has at least this much line, in its own thicknesses, and this share of the longest on its page.
const LEAST_LENGTH: f32 = 22.0;
const LEAST_SHARE: f32 = 0.08;
/// It is at least this many of them high and wide.
const THIN: f32 = 3.0;
/// The mean chance of its marks.
const LEAST_CHANCE: f32 = 0.6;

/// With less chance than this, or less line, a piece joins a signature only from this share of the usual reach.
const POSSIBLE: f32 = 0.15;
const DOT_LENGTH: f32 = 3.0;
const UNLIKELY_REACH: f32 = 0.1;

/// A piece with less line, right beside print, is its dot or its comma.
const LETTER_LENGTH: f32 = 8.0;

/// Marks in a row with less chance than this are print, even right beside a signature.
const PRINT: f32 = 0.08;
/// A picture is bare if print has less than this share of its ink.
const BARE: f32 = 0.05;
/// Where nothing else is found, a picture whose ink has this chance as a whole is one signature.
const LAST_CHANCE: f32 = 0.3;

/// Several times the pieces of a full specimen card. Past it, the smallest start no signature.
const MOST_SEEDS: usize = 1500;

#[derive(Clone)]
struct Group {
    members: Vec<usize>,
    bounds: Bounds,
    area: f32,
    /// Each is the sum over the marks, times their areas.
    chance: f32,
    thickness: f32,
}

impl Group {
    fn new(index: usize, mark: &Mark, chance: f32) -> Self {
        let Mark { bounds, area, thickness, .. } = *mark;
        Self { members: vec![index], bounds, area, chance: chance * area, thickness: thickness * area }
    }

    fn with(mut self, other: Self) -> Self {
        self.members.extend(other.members);
        self.bounds = self.bounds.union(other.bounds);
        (self.area, self.chance) = (self.area + other.area, self.chance + other.chance);
        Self { thickness: self.thickness + other.thickness, ..self }
    }

    fn height(&self) -> f32 {
        self.bounds.height() as f32
    }

    fn chance(&self) -> f32 {
        self.chance / self.area
    }

    fn length(&self) -> f32 {
        self.area * (self.area / self.thickness).powi(2)
    }

    fn is_print(&self) -> bool {
        self.members.len() >= 3 && self.chance() < PRINT
    }

    /// How far `minor` is from being an accessory of this: under 1 if it is one.
    fn remoteness(&self, minor: &Self) -> Option<f32> {
        let is_minor =
            minor.area < ACCESSORY_SHARE * self.area || minor.height() < ACCESSORY_SHARE * self.height();
        let [across, down] = self.bounds.gaps(minor.bounds).map(|gap| gap.max(0.0));
        let remoteness = across.hypot(down) / (ACCESSORY_GAP * self.height());
        (is_minor && remoteness < 1.0).then_some(remoteness)
    }

    fn continues(&self, other: &Self, [word_gap, line_gap]: [f32; 2], walls: &Walls<'_>) -> bool {
        if self.length().min(other.length()) < DOT_LENGTH {
            return false;
        }
        let ([across, down], low) = (self.bounds.gaps(other.bounds), self.height().min(other.height()));
        let is_beside =
            down < (line_gap / 2.0 - 0.3) * low && across < word_gap * self.height().midpoint(other.height());
        let is_stacked = across < 0.3 * low && down < line_gap * self.height().midpoint(other.height());
        // A signature may well run over a rule, but then its parts overlap.
        let are_entwined = across < 0.0 && down < -0.3 * low;
        are_entwined
            || (is_beside && !walls.part_columns(self.bounds, other.bounds))
            || (is_stacked && !is_beside && !walls.part_rows(self.bounds, other.bounds))
    }

    /// Whether it is a dot or an accent of a printed word.
    fn belongs_to(&self, word: &Self) -> bool {
        let [across, down] = self.bounds.gaps(word.bounds);
        self.height() <= word.height()
            && self.length() < LETTER_LENGTH
            && across.max(down) < 0.5 * word.height()
    }

    /// A stray line, or what is left of a rule.
    fn is_thin(&self) -> bool {
        (self.bounds.width().min(self.bounds.height()) as f32) < THIN * self.thickness / self.area
    }
}

/// The marks of each signature, in reading order. If the picture `is_pointed_at` by a person, its ink gets the benefit of the doubt.
pub(super) fn signatures(
    marks: &[Mark],
    chances: &[f32],
    rules: &[Rule],
    is_pointed_at: bool,
) -> Vec<Vec<usize>> {
    let singles: Vec<_> = marks
        .iter()
        .zip(chances)
        .enumerate()
        .map(|(index, (mark, &chance))| Group::new(index, mark, chance))
        .collect();
    let Some(whole) = singles.iter().cloned().reduce(Group::with) else { return Vec::new() };
    let mut words = Sets::new(marks.len());
    for (a, b) in side_by_side(marks, 1.0).into_iter().filter(|&(a, b)| chances[a].max(chances[b]) < 0.5) {
        words.join(a, b);
    }
    let mut pieces = gathered(singles, words);
    pieces.sort_by(|a, b| b.area.total_cmp(&a.area));
    let (print, mut pieces): (Vec<_>, Vec<_>) = pieces.into_iter().partition(Group::is_print);
    pieces.retain(|piece| !print.iter().take(MOST_SEEDS).any(|word| piece.belongs_to(word)));
    let (mut seeds, mut doubtful): (Vec<_>, Vec<_>) =
        pieces.into_iter().partition(|piece| piece.chance() >= 0.5);
    doubtful.extend(seeds.split_off(seeds.len().min(MOST_SEEDS)));
    let is_bare = is_pointed_at || print.iter().map(|word| word.area).sum::<f32>() < BARE * whole.area;
    let walls = &Walls::of(rules, seeds.first().unwrap_or(&whole).bounds);

    let mut groups = merged(seeds, |a, b| a.continues(b, [WORD_GAP, LINE_GAP], walls));
    let mut gaps = [WORD_GAP, LINE_GAP];
    if is_bare {
        let main = significant(&groups);
        let is_one_row = main.iter().all(|a| main.iter().all(|b| a.bounds.gaps(b.bounds)[1] < 0.0));
        gaps = [
            if is_one_row { BARE_WORD_GAP } else { WORD_GAP },
            if main.len() == 2 { BARE_LINE_GAP } else { LINE_GAP },
        ];
    }
    // A word that looks a little like print or a date is part of the name that it continues.
    let may_belong = |word: &&Group| {
        let continues = |group: &Group| word.continues(group, gaps, walls);
        word.length() >= DOT_LENGTH && (is_bare || word.chance() >= POSSIBLE) && groups.iter().any(continues)
    };
    let more: Vec<_> = doubtful.iter().take(MOST_SEEDS).filter(may_belong).cloned().collect();
    groups = merged([groups, more].concat(), |a, b| a.continues(b, gaps, walls));
    let least_chance = if is_bare { LAST_CHANCE } else { LEAST_CHANCE };
    let mut found: Vec<_> =
        significant(&groups).into_iter().filter(|group| group.chance() >= least_chance).cloned().collect();
    if found.is_empty()
        && whole.chance() >= LAST_CHANCE
        && whole.length() >= LEAST_LENGTH
        && !whole.is_thin()
        && rules.is_empty()
    {
        return vec![whole.members];
    }
    found = with_accessories(found, groups.into_iter().chain(doubtful), walls, marks.len(), is_bare);
    in_reading_order(found).into_iter().map(|group| group.members).collect()
}

/// Those that could be signatures, and are no accessory of another.
fn significant(groups: &[Group]) -> Vec<&Group> {
    let least = LEAST_LENGTH.max(LEAST_SHARE * groups.iter().map(Group::length).fold(0.0, f32::max));
    let long = || groups.iter().filter(|group| group.length() >= least && !group.is_thin());
    long()
        .filter(|own| !long().any(|other| other.area > own.area && other.remoteness(own).is_some()))
        .collect()
}

/// Joins groups until no two belong together.
fn merged(mut groups: Vec<Group>, belong: impl Fn(&Group, &Group) -> bool) -> Vec<Group> {
    loop {
        let (count, mut sets) = (groups.len(), Sets::new(groups.len()));
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if belong(&groups[a], &groups[b]) {
                sets.join(a, b);
            }
        }
        groups = gathered(groups, sets);
        if groups.len() == count {
            return groups;
        }
    }
}

fn gathered(groups: Vec<Group>, sets: Sets) -> Vec<Group> {
    let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
    let join = |members: Vec<usize>| {
        members.into_iter().filter_map(|member| groups[member].take()).reduce(Group::with)
    };
    sets.into_lists().into_iter().filter_map(join).collect()
}

/// Gives each of `pieces` to the signature nearest to it, if any is near enough for its size and chance.
fn with_accessories(
    mut found: Vec<Group>,
    pieces: impl Iterator<Item = Group>,
    walls: &Walls<'_>,
    marks: usize,
    is_bare: bool,
) -> Vec<Group> {
    let (cores, mut is_taken) = (found.clone(), vec![false; marks]);
    cores.iter().flat_map(|core| &core.members).for_each(|&member| is_taken[member] = true);
    for mut piece in pieces {
        let is_likely = is_bare || (piece.chance() >= POSSIBLE && piece.length() >= DOT_LENGTH);
        let near =
            cores.iter().enumerate().filter_map(|(index, core)| Some((core.remoteness(&piece)?, index)));
        let near = near.filter(|&(remoteness, index)| {
            remoteness <= UNLIKELY_REACH
                || (is_likely && !walls.part_columns(cores[index].bounds, piece.bounds))
        });
        if let Some((_, nearest)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
            piece.members.retain(|&member| !std::mem::replace(&mut is_taken[member], true));
            found[nearest].members.extend(piece.members);
        }
    }
    found
}

/// Row by row, and from the left in each.
fn in_reading_order(mut groups: Vec<Group>) -> Vec<Group> {
    groups.sort_by_key(|group| group.bounds.top + group.bounds.bottom);
    let mut start = 0;
    while let Some(first) = groups.get(start).map(|group| group.bounds) {
        let count = groups[start..].iter().take_while(|group| group.bounds.top < first.bottom).count().max(1);
        groups[start..][..count].sort_by_key(|group| group.bounds.left);
        start += count;
    }
    groups
}
