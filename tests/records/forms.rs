//! What a form sends.

use pleach::Form;

const FORM: &str = "<form id=f><input name=q value='a\nb'><input value=nameless>\
    <input type=checkbox name=c checked><input type=checkbox name=off>\
    <input type=radio name=r value=1 checked><input type=RADIO name=r value=2 checked>\
    <select name=one><option disabled>x<option> first  one <option>y</select>\
    <select name=many multiple><option selected value=1><option value=2><option selected>3</select>\
    <textarea name=t>\na\nb</textarea><input name=no disabled><output name=out>1</output>\
    <fieldset disabled><legend><input name=in value=legend></legend><input name=no></fieldset>\
    <datalist><input name=no></datalist><input type=file name=file value=x>\
    <input type=range name=range max=9><input type=color name=colour>\
    <input type=number name=n value=many><input type=reset name=no>\
    <button name=go value=1>Go</button><input type=image name=map></form><input form=f name=far>";

#[test]
fn the_entries_are_a_browsers() {
    let page = pleach::parse(FORM).unwrap();
    let form = page.all::<Form>().next().unwrap();
    let sent = |button: Option<&str>| {
        let button = button.map(|selector| page.root().select_first(selector).unwrap().unwrap());
        let entries =
            form.entries(button)?.into_iter().map(|(name, value)| format!("{name}={value}"));
        Ok::<_, pleach::Error>(entries.collect::<Vec<_>>().join("&"))
    };
    let start = "q=ab&c=on&r=2&one=first one&many=1&many=3&t=a\r\nb&in=legend&file=&range=5&colour=#000000&n=";
    assert_eq!(sent(None).unwrap(), format!("{start}&far="));
    assert_eq!(sent(Some("button")).unwrap(), format!("{start}&go=1&far="));
    assert_eq!(sent(Some("[type=image]")).unwrap(), format!("{start}&map.x=0&map.y=0&far="));
    assert!(sent(Some("[type=reset]")).is_err());
}
