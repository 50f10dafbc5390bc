//! The pages of a WARC file.

use super::part::{Body, Part, Parts, Wanted};
use crate::input::compression::Decompressed;
use crate::jobs::open::bytes::ByteSource;
use crate::jobs::open::origin::Origin;
use crate::jobs::open::warc::{Reader, Response};

pub(super) fn parts(content: Decompressed<ByteSource>, wanted: Wanted) -> Parts {
    let by_status = wanted.clone();
    let responses = Reader::from(content)
        .max_size(wanted.page_size)
        .statuses(move |status| by_status.has_status(status))
        .media_types(move |media_type| wanted.has_type(media_type));
    Box::new(responses.map(|response| response.map(part)))
}

fn part(response: Response) -> Part {
    let origin = Origin {
        url: Some(response.url().into()),
        status: Some(response.status()),
        date: response.field("WARC-Date").map(str::to_owned),
        media_type: response.media_type().into(),
        charset: response.charset().map(str::to_owned),
        is_truncated: response.is_truncated(),
        ..Origin::default()
    };
    Part { origin, body: Body::Response(response) }
}
