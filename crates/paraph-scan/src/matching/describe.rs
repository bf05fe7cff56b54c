//! Turns patches into features, classical and learned, and compares two signatures by them.

use ndarray::{Array2, ArrayViewMut2, Axis};

use super::patches::{INK_INPUTS, LEVEL_INPUTS};
use super::{INPUTS, Layout, Patches};
use crate::spread::Spread;
use crate::{Error, Layers, Result, Sheet};

/// The classical features are the directions at the two finest levels. Wider ones did worse on train writers.
const CLASSICAL_LEVELS: usize = 2;

/// A tick, a ring and a cross have less edge, and a lone line has less for its radius. Over 99% of train
/// signatures have more.
const LEAST_EDGE: f32 = 1300.0;
const LEAST_EDGE_IN_RADII: f32 = 12.0;

/// A signature, ready to be compared.
pub struct Description {
    layout: Layout,
    /// The classical, then the learned if there is a network.
    views: Vec<Features>,
    edge: f32,
    pen_width: f32,
}

struct Features {
    /// A unit vector for each point.
    vectors: Array2<f32>,
    /// They add up to 1.
    weights: Vec<f32>,
    grain: f32,
}

/// How two signatures differ: classically, then by the learned features if both have them.
pub struct Difference(pub Vec<View>);

/// How two signatures differ by one kind of feature.
pub struct View {
    /// The weighted mean of the costs, both ways.
    pub distance: f32,
    /// Each point's cost: the first signature's, then the second's.
    pub costs: [Vec<f32>; 2],
    /// Likewise, each point's like in the other.
    pub(crate) partners: [Vec<u16>; 2],
}

/// Two signatures laid over each other, in the pixels of their scans.
pub struct Overlay {
    /// As [`View::distance`].
    pub distance: f32,
    /// For each signature, each point's x, y and classical cost.
    pub spots: [Vec<[f32; 3]>; 2],
    /// Brings the first onto the second: where a step across goes, a step down, and the origin.
    pub transform: [[f32; 2]; 3],
}

impl Description {
    /// Whether [`of`](Self::of) can use this network.
    pub fn takes(network: &Layers) -> bool {
        network.shape()[0] == INPUTS && network.shape()[1] > 1
    }

    /// The network's first output tells how much a point should count, and the rest are its features.
    pub fn of(sheet: &Sheet, network: Option<&Layers>) -> Self {
        let Patches { layout, inputs, edge } = Patches::of(sheet);
        let columns = INK_INPUTS..INK_INPUTS + CLASSICAL_LEVELS * LEVEL_INPUTS;
        let mut classical = inputs.slice_axis(Axis(1), columns.into()).to_owned();
        classical.axis_chunks_iter_mut(Axis(1), LEVEL_INPUTS).for_each(normalise);
        let mut views = vec![Features::new(classical, layout.weights())];
        if let Some(network) = network.filter(|network| Self::takes(network)) {
            let outputs = network.run(inputs.view());
            let heed = |(weight, odds): (f32, &f32)| weight / (1.0 + (-odds).min(30.0).exp());
            let weights = layout.weights().zip(outputs.column(0)).map(heed);
            views.push(Features::new(outputs.slice_axis(Axis(1), (1..).into()).to_owned(), weights));
        }
        Self { layout, views, edge, pen_width: sheet.tone.values.as_flattened().iter().sum::<f32>() / edge }
    }

    /// How much line there is, for the signature's size.
    pub fn length(&self) -> f32 {
        self.edge
    }

    /// Whether it is little more than a line or two, which anybody could draw.
    pub fn is_too_simple(&self) -> bool {
        let Spread { across, down, slope } = self.layout.spread;
        self.edge < LEAST_EDGE.max(LEAST_EDGE_IN_RADII * across.hypot(down).hypot(slope * across))
    }

    /// How wide its strokes are, for the signature's size.
    pub fn pen_width(&self) -> f32 {
        self.pen_width
    }

    /// How many times as wide as high the ink is spread.
    pub fn aspect(&self) -> f32 {
        self.layout.spread.across / self.layout.spread.down
    }

    /// How much each point counts in a view. They add up to 1.
    pub fn weights(&self, view: usize) -> &[f32] {
        self.views.get(view).map_or(&[], |features| &features.weights)
    }

    /// For each view, the mean cost of a point against the one most like it in its own signature. Where the features
    /// change quickly along a stroke, even the signer's own next signature matches less well.
    pub fn grains(&self) -> impl Iterator<Item = f32> {
        self.views.iter().map(|features| features.grain)
    }

    /// Both must have been described with one network, or none.
    pub fn compare(&self, other: &Self) -> Result<Difference> {
        let view = |(own, others): (&Features, &Features)| {
            let cosines = (own.vectors.ncols() == others.vectors.ncols())
                .then(|| own.vectors.dot(&others.vectors.t()))?;
            let [forward, backward] = self.layout.matches(&other.layout, cosines.view())?;
            let (costs, partners) = ([forward.costs, backward.costs], [forward.partners, backward.partners]);
            Some(View { distance: (own.mean(&costs[0]) + others.mean(&costs[1])) / 2.0, costs, partners })
        };
        let views: Option<_> = self.views.iter().zip(&other.views).map(view).collect();
        views.map(Difference).ok_or_else(|| Error::new("the two were described by different networks"))
    }
}

impl Features {
    fn new(mut vectors: Array2<f32>, weights: impl Iterator<Item = f32>) -> Self {
        normalise(vectors.view_mut());
        let weights: Vec<f32> = weights.collect();
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let weights: Vec<_> = weights.iter().map(|weight| weight / total).collect();
        let mut cosines = vectors.dot(&vectors.t());
        cosines.diag_mut().fill(0.0);
        let cost = |row: &[f32]| {
            1.0 - f32::from_bits(row.iter().map(|cosine| cosine.to_bits() as i32).fold(0, i32::max) as u32)
        };
        // Floats order as their bits do where it matters, above 0, and whole numbers' maximum vectorises.
        let rows = cosines.as_slice_memory_order().unwrap_or_default().chunks_exact(weights.len());
        let grain = rows.zip(&weights).map(|(row, weight)| weight * cost(row)).sum();
        Self { vectors, weights, grain }
    }

    fn mean(&self, costs: &[f32]) -> f32 {
        self.weights.iter().zip(costs).map(|(weight, cost)| weight * cost).sum()
    }
}

fn normalise(mut vectors: ArrayViewMut2<'_, f32>) {
    for mut vector in vectors.rows_mut() {
        let length = vector.dot(&vector).sqrt().max(1e-3);
        vector *= length.recip();
    }
}

impl Overlay {
    /// By the classical features, which need no model.
    pub fn of(sheets: [&Sheet; 2]) -> Result<Self> {
        let [first, second] = sheets;
        let View { distance, costs, .. } =
            Description::of(first, None).compare(&Description::of(second, None))?.0.swap_remove(0);
        let spots = [0, 1].map(|side| {
            let spot = |(&[x, y, _], &cost): (&[f32; 3], &f32)| {
                let [x, y] = sheets[side].to_dots([x, y]);
                [x, y, cost]
            };
            sheets[side].points.iter().zip(&costs[side]).map(spot).collect()
        });
        let [origin, across, down] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]
            .map(|dot| second.to_dots(second.spread.place(first.spread.standardise(first.on_sheet(dot)))));
        let step = |to: [f32; 2]| [to[0] - origin[0], to[1] - origin[1]];
        Ok(Self { distance, spots, transform: [step(across), step(down), origin] })
    }
}
