//! The signers of one kind, whose scores can be ranked.

use std::sync::Arc;

use rayon::prelude::*;

use super::index::Index;
use super::member::{Member, Newcomer};
use super::{Candidate, Gallery};
use crate::{Error, Method, Model, Result, Sample, Thresholds};

pub(super) struct Shelf {
    method: Method,
    members: Vec<Member>,
    /// Knows the members by their places.
    index: Index,
}

impl Shelf {
    pub fn new(method: Method) -> Self {
        Self { method, members: Vec::new(), index: Index::default() }
    }

    pub fn method(&self) -> &Method {
        &self.method
    }

    pub fn use_model(&mut self, model: &Model) -> Result<()> {
        self.method = self.method.with_model(model)?;
        self.members.iter_mut().try_for_each(|member| member.use_model(model))
    }

    /// In the order of their places.
    pub fn signers(&self) -> impl ExactSizeIterator<Item = &Arc<str>> {
        self.members.iter().map(|member| &member.signer)
    }

    pub fn check_method(&self, newcomer: &Newcomer) -> Result<()> {
        let (shared, method) = (&self.method, newcomer.method());
        if shared.scores_like(method) {
            return Ok(());
        }
        Err(Error::Setting(format!(
            "its method ({method}) or settings differ from the others' ({shared}), so their scores cannot be ranked"
        )))
    }

    pub fn push(&mut self, signer: Arc<str>, newcomer: Newcomer) {
        let (member, entry) = newcomer.named(signer);
        let may_be_open = if self.is_small() { 0 } else { self.members.len() };
        self.members.push(member);
        self.index.push(entry);
        if !self.is_small() {
            self.members[may_be_open..].iter_mut().for_each(Member::close);
        }
    }

    /// The last member takes the freed place.
    pub fn swap_remove(&mut self, place: usize) {
        self.members.swap_remove(place);
        self.index.swap_remove(place);
    }

    /// The verdicts, in no order, of at least the `most` likeliest and of any whose reference may be copied.
    pub fn verify_likeliest(
        &self,
        sample: &Sample,
        most: usize,
        thresholds: Thresholds,
    ) -> Result<Vec<Candidate>> {
        let places = if self.is_small() || most >= self.members.len() {
            (0..self.members.len()).collect()
        } else {
            self.index
                .short_list(sample, most.max(Gallery::SHORT_LIST), |place| &self.members[place].signer)?
        };
        places
            .par_iter()
            .map(|&place| self.members[place].verify(sample, thresholds, self.is_small()))
            .collect()
    }

    fn is_small(&self) -> bool {
        self.members.len() <= Gallery::SEARCHED_WHOLE
    }
}
