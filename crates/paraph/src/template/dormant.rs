//! A template that stays as it is stored until it is needed, at a fraction of an open one's memory.

use std::path::Path;

use super::stored::{self, Body};
use super::{MAX_TEMPLATE_BYTES, Template, card, common_kind, envelope};
use crate::{Kind, Method, Model, Result, Sample, formats};

pub(crate) struct Dormant {
    pub method: Method,
    pub kind: Kind,
    bytes: Box<[u8]>,
}

impl Dormant {
    /// The bytes of a template's file. Errors do not name it.
    pub fn read(path: &Path) -> Result<Vec<u8>> {
        formats::read_bounded(path, MAX_TEMPLATE_BYTES)
    }

    /// Checks all that can be without describing anything, and also gives the references, adapted ones too.
    pub fn new(bytes: Vec<u8>) -> Result<(Self, Vec<Sample>)> {
        let (method, kind, references) = if bytes.starts_with(card::MARK) {
            card::open(&bytes)?;
            (Method::Compact, Kind::Pen, Vec::new())
        } else {
            let body: Body<'_> = envelope::open(&bytes)?;
            let mut references = stored::restore_all(&body.references)?;
            references
                .extend(stored::restore_all(body.adapted.as_ref().map_or(&[], |adapted| &adapted.samples))?);
            let kind = common_kind(&references)?;
            body.method.engine(kind)?;
            (body.method, kind, references)
        };
        // Copied, as trimming a vector's spare room in place leaves gaps that no later template fits.
        Ok((Self { method, kind, bytes: bytes.as_slice().into() }, references))
    }

    /// Has it opened with `model` from now on, if it is of the model's kind.
    pub fn use_model(&mut self, model: &Model) -> Result<()> {
        if self.kind == model.kind() {
            self.method = self.method.with_model(model)?;
        }
        Ok(())
    }

    pub fn open(&self) -> Result<Template> {
        Template::open(&self.bytes, self.method.own_model())
    }
}
