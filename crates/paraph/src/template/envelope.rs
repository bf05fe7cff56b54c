//! A template file's frame: a mark, the format's version, a MessagePack body and a CRC-32 of all three.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// The first byte is not text, so no editor or transfer takes the file for it.
const MARK: &[u8] = b"\x89PARAPH";
const VERSION: u8 = 1;

pub(super) fn seal(body: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = [MARK, &[VERSION]].concat();
    rmp_serde::encode::write_named(&mut bytes, body).map_err(|error| Error::Template(error.to_string()))?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

pub(super) fn open<Body: DeserializeOwned>(bytes: &[u8]) -> Result<Body> {
    let fault = |cause: &str| Error::Template(cause.to_owned());
    if !bytes.starts_with(MARK) {
        return Err(fault("this is not a Paraph template; `paraph enroll` makes one"));
    }
    let framed = bytes
        .split_last_chunk()
        .filter(|(framed, checksum)| crc32fast::hash(framed).to_le_bytes() == **checksum)
        .and_then(|(framed, _)| framed.get(MARK.len()..)?.split_first());
    match framed {
        None => Err(fault("the template is damaged or cut short: its checksum does not match")),
        Some((&VERSION, body)) => rmp_serde::from_slice(body)
            .map_err(|error| fault(&format!("the template is malformed, or needs a newer Paraph: {error}"))),
        Some((version, _)) => {
            Err(fault(&format!("the template has format {version}, which needs a newer Paraph")))
        }
    }
}
