//! Any bytes as a WARC file, whose bodies must keep to the limit.

#![no_main]

const MOST: u64 = 100_000;

pleach_fuzz::target!(|data| {
    let Ok(reader) = pleach::warc::Reader::new(data) else { return };
    for (number, response) in reader.max_size(MOST).enumerate() {
        assert!(number <= 1000 * data.len(), "the reader does not move on");
        let Ok(response) = response else { continue };
        std::hint::black_box((response.url(), response.charset()));
        assert!(response.body().ok().is_none_or(|body| body.len() as u64 <= MOST));
    }
});
