use pleach::{Dtd, TextMode, Token, Tokenizer};
use serde_json::{Map, Value, json};

use crate::common::{files, shared};

/// The tokens in the suite's notation, and the sorted codes of the errors.
fn tokenize(input: &str, mode: TextMode, element: &str) -> (Vec<Value>, Vec<String>) {
    let mut tokenizer = Tokenizer::new(&Dtd::html(), input).unwrap();
    tokenizer.set_mode(mode, element);
    let (mut tokens, mut errors) = (Vec::<Value>::new(), Vec::new());
    loop {
        let token = tokenizer.next_token().map(notation);
        errors.extend(tokenizer.diagnostics().iter().map(|error| error.code().name().to_owned()));
        let Some(token) = token else { break };
        if token[0] == "StartTag" {
            // The suite has no parser to switch the mode.
            tokenizer.set_mode(TextMode::Data, "");
        }
        match tokens.last_mut() {
            Some(last) if last[0] == "Character" && token[0] == "Character" => {
                last[1] = [last[1].as_str().unwrap(), token[1].as_str().unwrap()].concat().into();
            }
            _ => tokens.push(token),
        }
    }
    errors.sort();
    (tokens, errors)
}

fn notation(token: Token<'_>) -> Value {
    match token {
        Token::Start(tag) => {
            let attributes: Map<_, _> =
                tag.attributes().map(|each| (each.name().into(), each.value().into())).collect();
            if tag.is_self_closing() {
                json!(["StartTag", tag.name(), attributes, true])
            } else {
                json!(["StartTag", tag.name(), attributes])
            }
        }
        Token::End(tag) => json!(["EndTag", tag.name()]),
        Token::Text(text) | Token::Cdata(text) => json!(["Character", text.as_str()]),
        Token::Comment(text) => json!(["Comment", text.as_str()]),
        Token::Doctype(doctype) => json!([
            "DOCTYPE",
            doctype.name(),
            doctype.public_id(),
            doctype.system_id(),
            !doctype.forces_quirks()
        ]),
        Token::Instruction(instruction) => {
            json!(["Instruction", instruction.target(), instruction.data()])
        }
        other => panic!("{other:?}"),
    }
}

/// Undoes the second layer of escapes. `None` for a lone surrogate.
fn unescaped(value: &Value) -> Option<Value> {
    serde_json::from_str(&value.to_string().replace("\\\\u", "\\u")).ok()
}

fn mode(name: &Value) -> TextMode {
    match name.as_str().unwrap() {
        "Data state" => TextMode::Data,
        "PLAINTEXT state" => TextMode::PlainText,
        "RCDATA state" => TextMode::Rcdata,
        "RAWTEXT state" => TextMode::RawText,
        "Script data state" => TextMode::Script,
        "CDATA section state" => TextMode::Cdata,
        other => panic!("{other}"),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn tokenizer_suite() {
    let (mut total, mut surrogates, mut instructions, mut failures) = (0, 0, 0, Vec::new());
    for path in files(&shared("html5/tokenizer"), ".test") {
        let file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        for case in file["tests"].as_array().unwrap() {
            total += 1;
            let Some(case) =
                (if case["doubleEscaped"] == true { unescaped(case) } else { Some(case.clone()) })
            else {
                surrogates += 1;
                continue;
            };
            let input = case["input"].as_str().unwrap();
            // The suite is older than processing instructions.
            if input.contains("<?") {
                instructions += 1;
                continue;
            }
            let errors = case["errors"].as_array().into_iter().flatten();
            let mut errors: Vec<String> =
                errors.map(|error| error["code"].as_str().unwrap().into()).collect();
            errors.sort();
            let expected = (case["output"].as_array().unwrap().clone(), errors);
            let modes = case["initialStates"]
                .as_array()
                .map_or(vec![TextMode::Data], |names| names.iter().map(mode).collect());
            for mode in modes {
                let found =
                    tokenize(input, mode, case["lastStartTag"].as_str().unwrap_or_default());
                if found != expected {
                    failures.push(format!("{input:?} in {mode:?}: {expected:?} but got {found:?}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
    assert_eq!((total, surrogates, instructions), (6806, 4, 38));
}

#[test]
fn processing_instructions_have_the_standards_errors() {
    for (input, tokens, errors) in [
        ("<?Go  now?>", json!([["Instruction", "Go", "now"]]), vec![]),
        ("<?a?>", json!([["Instruction", "a", ""]]), vec![]),
        ("<?a b", json!([]), vec!["eof-in-processing-instruction"]),
        (
            "<?1>",
            json!([["Comment", "?1"]]),
            vec!["invalid-first-character-of-processing-instruction-target"],
        ),
        ("<?a:b>", json!([["Comment", "?a:b"]]), vec!["invalid-processing-instruction-target"]),
        (
            "<?XML v?>",
            json!([["Comment", "?XML v?"]]),
            vec!["disallowed-processing-instruction-target"],
        ),
    ] {
        let (found, codes) = tokenize(input, TextMode::Data, "");
        assert_eq!((json!(found), json!(codes)), (tokens, json!(errors)), "{input}");
    }
}

#[test]
fn the_last_token_and_bare_attributes_are_kept() {
    let (tokens, _) = tokenize("<input checked disabled>end", TextMode::Data, "");
    assert_eq!(
        json!(tokens),
        json!([["StartTag", "input", {"checked": "", "disabled": ""}], ["Character", "end"]])
    );
}
