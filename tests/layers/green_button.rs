//! Green Button: joining entries, exact values, doubtful readings and totals.

use pleach::ErrorKind;
use pleach::layers::green_button::{
    Decimal, Feed, Flow, Period, Service, TimeZone, Totals, Unit, Warning,
};

use crate::common::fixture;

fn entry(links: &[(&str, &str)], content: &str) -> String {
    let links: String =
        links.iter().map(|(rel, href)| format!("<link rel='{rel}' href='{href}'/>")).collect();
    format!("<entry><content>{content}</content>{links}</entry>")
}

pub fn reading(start: impl std::fmt::Display, value: &str) -> String {
    let period =
        format!("<timePeriod><duration>3600</duration><start>{start}</start></timePeriod>");
    format!("<IntervalReading>{period}<value>{value}</value></IntervalReading>")
}

fn reading_type(fields: &str) -> String {
    entry(&[("self", "T")], &format!("<ReadingType>{fields}</ReadingType>"))
}

/// A usage point, its meter reading, the type of that, and a block.
pub fn entries(type_fields: &str, block: &str) -> Vec<String> {
    vec![
        entry(&[("self", "P"), ("related", "P/M")], "<UsagePoint/>"),
        entry(
            &[("self", "M"), ("up", "P/M"), ("related", "M/B"), ("related", "T")],
            "<MeterReading/>",
        ),
        reading_type(type_fields),
        entry(&[("up", "M/B")], &format!("<IntervalBlock>{block}</IntervalBlock>")),
    ]
}

fn feed(entries: &[String]) -> Feed {
    Feed::read(format!("<feed>{}</feed>", entries.concat()).as_bytes()).unwrap()
}

fn shown(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn values(feed: &Feed) -> Vec<String> {
    let readings = feed.meter_readings().iter().flat_map(|series| series.readings());
    readings.map(|reading| shown(reading.value())).collect()
}

#[track_caller]
fn assert_warns(warnings: &[Warning], causes: &[&str]) {
    assert_eq!(warnings.len(), causes.len(), "{warnings:#?}");
    for (warning, cause) in warnings.iter().zip(causes) {
        assert!(warning.to_string().contains(cause), "{warning} lacks {cause}");
    }
}

const WH: &str = "<uom>72</uom>";

#[test]
fn usage_points_and_reading_types() {
    let feed = Feed::read(std::fs::File::open(fixture("layers/solar-house.xml")).unwrap()).unwrap();
    let house = feed.usage_points().next().unwrap();
    assert_eq!(
        (house.title(), house.service()),
        (Some("A house with solar panels"), Some(&Service::ELECTRICITY))
    );
    let flows =
        feed.meter_readings().iter().map(|series| series.reading_type().unwrap().flow().unwrap());
    assert!(flows.eq(&[Flow::DELIVERED, Flow::EXPORTED]));
    assert_eq!(values(&feed), ["1250.5", "0.1", "0.2", "2000"]);
    assert_eq!(shown(feed.meter_readings()[0].readings()[0].cost()), "0.1875");
    assert_warns(feed.warnings(), &[]);
}

#[test]
fn entries_join_in_any_order() {
    let entries =
        entries("<uom>169</uom><powerOfTenMultiplier>-2</powerOfTenMultiplier>", &reading(0, "5"));
    for order in 0..24 {
        let mut rest = entries.clone();
        let feed = feed(&[order % 4, order / 4 % 3, order / 12, 0].map(|place| rest.remove(place)));
        let [series] = feed.meter_readings() else { panic!("{feed:?}") };
        assert_eq!(series.usage_point().unwrap().href(), Some("P"));
        assert_eq!(series.reading_type().unwrap().unit(), Some(&Unit::THERM));
        assert_eq!(values(&feed), ["0.05"]);
    }
}

#[test]
fn entries_that_come_twice_or_not_at_all() {
    let whole = entries(WH, &reading(0, "5"));
    let with = |extra: &[String]| feed(&[&whole, extra].concat());
    assert_warns(with(&whole[..3]).warnings(), &[]);
    let conflicting = with(&[reading_type("<powerOfTenMultiplier>3</powerOfTenMultiplier>")]);
    assert_warns(conflicting.warnings(), &["defined again"]);
    assert_eq!(values(&conflicting), ["5"]);

    for (missing, cause) in
        ["no usage point", "no meter reading", "no reading type"].iter().enumerate()
    {
        let feed = feed(&[&whole[..missing], &whole[missing + 1..]].concat());
        assert_eq!(values(&feed), ["5"]);
        assert_warns(feed.warnings(), &[cause]);
    }
    assert_warns(feed(&whole[..3]).warnings(), &["no interval readings"]);
}

#[test]
fn readings_are_found_under_any_root_and_prefix() {
    let one = reading(0, "5");
    let prefixed =
        format!("<IntervalBlock>{one}</IntervalBlock>").replace('<', "<e:").replace("<e:/", "</e:");
    for xml in [
        one.clone(),
        entries(WH, &one).remove(3),
        format!("<IntervalBlock><readings>{one}</readings></IntervalBlock>"),
        format!("<batch xmlns:e='http://naesb.org/espi'><list>{prefixed}</list></batch>"),
    ] {
        assert_eq!(values(&Feed::read(xml.as_bytes()).unwrap()), ["5"], "{xml}");
    }
    assert_eq!(Feed::read(&b"<feed><entry/></feed>"[..]).unwrap_err().kind(), ErrorKind::Data);
    assert_eq!(Feed::read(&one.as_bytes()[..40]).unwrap_err().kind(), ErrorKind::Syntax);
}

#[test]
fn values_are_exact() {
    for (raw, power, value) in [
        ("1", "-8", "0.00000001"),
        ("\n 0012 ", " 3 ", "12000"),
        ("-2.50", "-1", "-0.25"),
        ("+1.5E2", "", "150"),
        ("9007199254740993", "-3", "9007199254740.993"),
        ("-0", "3", "0"),
    ] {
        let fields = format!("{WH}<powerOfTenMultiplier>{power}</powerOfTenMultiplier>");
        let feed = feed(&entries(&fields, &reading(0, raw)));
        assert_eq!(values(&feed), [value]);
        assert_warns(feed.warnings(), &[]);
    }
    for text in ["", ".", "1,5", "1e", "--1", "1e999", "NaN", &"9".repeat(40)] {
        assert_eq!(Decimal::parse(text), None, "{text}");
    }
}

#[test]
fn an_unreadable_multiplier_gives_no_value_rather_than_a_wrong_one() {
    let fields = format!("{WH}<powerOfTenMultiplier>kilo</powerOfTenMultiplier>");
    let feed = feed(&entries(&fields, &reading(0, "5")));
    assert_eq!(values(&feed), ["-"]);
    assert_warns(feed.warnings(), &["\"kilo\" on line 1", "1 reading with no value"]);
}

#[test]
fn codes_are_named_or_passed_on() {
    for (uom, direction, expected) in [
        ("38", "4", "W net"),
        ("42", "1", "m³ delivered"),
        ("119", "19", "ft³ exported"),
        ("128", "", "US gallon -"),
        ("73", "20", "73 20"),
    ] {
        let feed = feed(&entries(
            &format!("<uom>{uom}</uom><flowDirection>{direction}</flowDirection>"),
            "",
        ));
        let meaning = feed.meter_readings()[0].reading_type().unwrap();
        assert_eq!(format!("{} {}", shown(meaning.unit()), shown(meaning.flow())), expected);
    }
}

#[test]
fn doubtful_readings_are_kept_with_a_warning() {
    let block =
        [("7200", ""), ("0.5", "1"), ("0.5", "1,5"), ("1800", "n/a"), ("1700000000000", "2")];
    let feed = feed(&entries(WH, &block.map(|(start, value)| reading(start, value)).concat()));
    assert_eq!(values(&feed), ["-", "1", "-", "-", "2"]);
    assert_eq!(shown(feed.meter_readings()[0].readings()[1].start()), "1970-01-01T00:00:00.5Z");
    assert_warns(
        feed.warnings(),
        &[
            "<value> \"1,5\" on line 1 cannot be read, and is left empty, like 1 more",
            "<start> \"1700000000000\"",
            "3 readings with no value",
            "1 reading with no start",
            "1 reading with a repeated start",
            "1 reading with an interval that overlaps",
        ],
    );
}

#[test]
fn readings_without_a_period_follow_each_other() {
    let readings = "<IntervalReading><value>1</value></IntervalReading>".repeat(2);
    let block = format!("<interval><start>3600</start></interval>{readings}");
    let feed = feed(&entries("<intervalLength>900</intervalLength>", &block));
    let starts =
        feed.meter_readings()[0].readings().iter().map(|it| it.start().unwrap().unix_seconds());
    assert!(starts.eq([3600, 4500]));
}

fn totals(period: Period, feeds: &[Feed]) -> (Vec<String>, Vec<Warning>) {
    let mut totals = Totals::new(period, TimeZone::named("America/Toronto").unwrap());
    let warnings = feeds.iter().flat_map(|feed| totals.add(feed)).collect();
    let rows = totals.iter().map(|it| {
        format!("{} {} {} {}", it.period(), it.readings(), shown(it.value()), shown(it.unit()))
    });
    (rows.collect(), warnings)
}

#[test]
fn totals_follow_the_zones_calendar() {
    const OCTOBER_31_2024: i64 = 1_730_347_200;
    let hours: String =
        (0..98).rev().map(|hour| reading(OCTOBER_31_2024 + hour * 3600, "0.1")).collect();
    let feeds = [feed(&entries(WH, &hours))];
    assert_eq!(
        totals(Period::Day, &feeds).0,
        [
            "2024-10-31 24 2.4 Wh",
            "2024-11-01 24 2.4 Wh",
            "2024-11-02 24 2.4 Wh",
            "2024-11-03 25 2.5 Wh",
            "2024-11-04 1 0.1 Wh"
        ]
    );
    assert_eq!(totals(Period::Month, &feeds).0, ["2024-10 24 2.4 Wh", "2024-11 74 7.4 Wh"]);
}

#[test]
fn totals_keep_units_and_flows_apart_and_leave_registers_out() {
    let exported = format!("{WH}<flowDirection>19</flowDirection>");
    let register = format!("{WH}<accumulationBehaviour>3</accumulationBehaviour>");
    let types = [WH, "<uom>169</uom>", &exported, &register, WH];
    let mut feeds = types.map(|fields| feed(&entries(fields, &reading(86_400, "5"))));
    let (rows, warnings) = totals(Period::Month, &feeds);
    assert_eq!(rows, ["1970-01 1 5 Wh", "1970-01 1 5 therm", "1970-01 1 5 Wh"]);
    assert_warns(&warnings, &["1 reading left out", "same as in an earlier file, counted once"]);
    feeds[4] = feed(&entries(WH, &reading(86_400, "6")));
    let (rows, warnings) = totals(Period::Month, &feeds);
    assert_eq!(rows[0], "1970-01 2 11 Wh");
    assert_warns(&warnings, &["1 reading left out", "same start as another in an earlier file"]);
    assert_warns(feeds[3].warnings(), &["\"cumulative\" readings"]);
}

#[test]
fn only_amounts_are_added_up() {
    let qualified = |code| format!("{WH}<dataQualifier>{code}</dataQualifier>");
    let totals_of = |fields: &str| totals(Period::Day, &[feed(&entries(fields, &reading(0, "5")))]);
    for fields in [qualified(0), qualified(12), qualified(26), "<uom>73</uom>".into()] {
        let (rows, warnings) = totals_of(&fields);
        assert_eq!((rows.len(), warnings.len()), (1, 0), "{fields}");
    }
    for (fields, cause) in [
        ("<uom>29</uom>".into(), "the unit 29"),
        ("<uom>38</uom>".into(), "the unit W"),
        (qualified(8), "the qualifier maximum"),
        (qualified(2), "the qualifier average"),
    ] {
        let (rows, warnings) = totals_of(&fields);
        assert!(rows.is_empty(), "{fields}");
        assert_warns(&warnings, &[cause]);
    }
    let charged = reading(0, "5").replace("<value>", "<cost>300000</cost><value>");
    let mut totals = Totals::new(Period::Day, TimeZone::named("UTC").unwrap());
    assert_warns(&totals.add(&feed(&entries("<uom>38</uom>", &charged))), &["the unit W"]);
    let total = totals.iter().next().unwrap();
    assert_eq!((total.value(), total.cost().unwrap().to_string()), (None, "3".to_owned()));
}
