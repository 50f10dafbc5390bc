//! `pleach green-button`

use crate::cli::{Run, pleach};
use crate::green_button::{entries, reading};

const HOUSE: &str = "fixtures/layers/solar-house.xml";

fn green_button(arguments: &[&str]) -> Run {
    pleach([&["green-button"], arguments].concat())
}

#[test]
fn a_row_for_each_reading() {
    assert_eq!(
        green_button(&[HOUSE]).succeeds(),
        "usage_point,meter_reading,start,duration,value,unit,flow,cost,currency\n\
         House,Bought,2024-03-10T04:00:00Z,3600,1250.5,Wh,delivered,0.1875,840\n\
         House,Bought,2024-03-10T05:00:00Z,3600,0.1,Wh,delivered,0.00002,840\n\
         House,Bought,2024-03-10T06:00:00Z,3600,0.2,Wh,delivered,,840\n\
         House,Sold,2024-03-10T14:00:00Z,3600,2000,Wh,exported,,\n"
    );
    let json = green_button(&[HOUSE, "--format", "json", "--time-zone", "-05:00"]).succeeds();
    assert_eq!(
        json.lines().last().unwrap(),
        r#"{"usage_point":"House","meter_reading":"Sold","start":"2024-03-10T09:00:00-05:00","duration":3600,"value":2000,"unit":"Wh","flow":"exported","cost":null,"currency":null}"#
    );
}

#[test]
fn totals_need_a_time_zone() {
    assert_eq!(
        green_button(&[HOUSE, "--totals", "day", "--time-zone", "america/toronto"]).succeeds(),
        "usage_point,meter_reading,period,readings,value,unit,flow,cost,currency\n\
         House,Bought,2024-03-09,1,1250.5,Wh,delivered,0.1875,840\n\
         House,Bought,2024-03-10,2,0.3,Wh,delivered,0.00002,840\n\
         House,Sold,2024-03-10,1,2000,Wh,exported,,\n"
    );
    assert!(green_button(&[HOUSE, "--totals", "day"]).fails().contains("--time-zone"));
    assert!(green_button(&[HOUSE, "--time-zone", "Mars/Olympus"]).fails().contains("Mars/Olympus"));
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let outcome = green_button(&[HOUSE, "-", HOUSE]).stdin("<html/>").run();
    assert_eq!((outcome.status, outcome.stdout.lines().count()), (2, 9));
    assert!(outcome.stderr.contains("<stdin>: not a Green Button file"));
    assert!(green_button(&["gone.xml"]).fails().contains("gone.xml"));
}

#[test]
fn warnings_leave_the_rows_and_the_status_alone() {
    let outcome = green_button(&[]).stdin(reading(0, "")).run();
    assert_eq!(
        (outcome.status, outcome.stdout.lines().nth(1)),
        (0, Some(",,1970-01-01T00:00:00Z,3600,,,,,"))
    );
    assert!(
        outcome.stderr.contains("warning: <stdin>: blocks without links: 1 reading with no value")
    );
    assert_eq!(green_button(&["--quiet"]).stdin(reading(0, "")).succeeds(), outcome.stdout);
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let entries =
        entries("<uom>@a</uom>", &reading(0, "-5")).concat().replace("'P'", "'=SUM(1,\"2\")'");
    let output = green_button(&[]).stdin(format!("<feed>{entries}</feed>")).succeeds();
    assert_eq!(
        output.lines().nth(1).unwrap(),
        r#""'=SUM(1,""2"")",M,1970-01-01T00:00:00Z,3600,-5,'@a,,,"#
    );
}

#[test]
fn gzip_is_read_and_a_zip_file_is_named_as_such() {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::copy(&mut std::fs::File::open(HOUSE).unwrap(), &mut packed).unwrap();
    let rows = green_button(&[]).stdin(packed.finish().unwrap()).succeeds();
    assert_eq!(rows, green_button(&[HOUSE]).succeeds());
    let outcome = green_button(&[]).stdin(b"PK\x03\x04").run();
    assert!(outcome.status == 2 && outcome.stderr.contains("a zip file"), "{}", outcome.stderr);
}
