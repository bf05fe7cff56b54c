//! A template file's frame: a mark, the format's version, a body and a CRC-32 of all three.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// The first byte is not text, so no editor or transfer takes the file for it.
pub(super) const MARK: &[u8] = b"\x89PARAPH";
const VERSION: u8 = 1;

/// Frames a body as MessagePack.
pub(super) fn seal(body: &impl Serialize) -> Result<Vec<u8>> {
    Ok(frame(MARK, &rmp_serde::to_vec_named(body).map_err(|error| Error::Template(error.to_string()))?))
}

pub(super) fn open<Body: DeserializeOwned>(bytes: &[u8]) -> Result<Body> {
    rmp_serde::from_slice(unframe(MARK, bytes)?).map_err(|error| {
        Error::Template(format!("the template is malformed, or needs a newer Paraph: {error}"))
    })
}

pub(super) fn frame(mark: &[u8], body: &[u8]) -> Vec<u8> {
    let mut bytes = [mark, &[VERSION], body].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(super) fn unframe<'a>(mark: &[u8], bytes: &'a [u8]) -> Result<&'a [u8]> {
    let fault = |cause: &str| Error::Template(cause.to_owned());
    if !bytes.starts_with(mark) {
        return Err(fault("this is not a Paraph template; `paraph enroll` makes one"));
    }
    let framed = bytes
        .split_last_chunk()
        .filter(|(framed, checksum)| crc32fast::hash(framed).to_le_bytes() == **checksum)
        .and_then(|(framed, _)| framed.get(mark.len()..)?.split_first());
    match framed {
        None => Err(fault("the template is damaged or cut short: its checksum does not match")),
        Some((&VERSION, body)) => Ok(body),
        Some((version, _)) => {
            Err(fault(&format!("the template has format {version}, which needs a newer Paraph")))
        }
    }
}
