//! Serves cleaned soup to Chromium on loopback, and watches what it runs and asks for.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::hostile::{Loadable, inputs, random_policy};
use crate::policy;
use crate::soup::Random;

/// Once the page has loaded, it gives each element the events that a reader could, and follows each
/// link that would run a script.
const START: &str = "<!doctype html><meta charset=utf-8><link rel=icon href=data:,><script>
let runs = 0;
function ran() { runs++; }
addEventListener('click', event => event.preventDefault(), true);
addEventListener('submit', event => event.preventDefault(), true);
addEventListener('load', () => {
  for (const element of document.querySelectorAll('body *')) {
    for (const type of ['click', 'focus', 'toggle', 'error', 'load'])
      EventTarget.prototype.dispatchEvent.call(element, new Event(type, {cancelable: true}));
    for (const name of ['href', 'xlink:href', 'action', 'formaction'])
      if (URL.parse(Element.prototype.getAttribute.call(element, name))?.protocol == 'javascript:') ran();
  }
  document.body.textContent = `runs=${runs};`;
});
</script><body>";

/// Answers one request, and gives its host and path.
fn answer(stream: &TcpStream, page: &str) -> Option<String> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let host = head.iter().find_map(|line| line.strip_prefix("Host: "))?;
    let request = format!("{host}{}", head[0].split(' ').nth(1)?);
    let is_page = request == "page.test/page";
    let (status, body) = if is_page { ("200 OK", page) } else { ("404 Not Found", "") };
    let fields =
        format!("Content-Type: text/html\r\nContent-Length: {}\r\nConnection: close", body.len());
    // The browser may have hung up already.
    let _ = write!(&mut &*stream, "HTTP/1.1 {status}\r\n{fields}\r\n\r\n{body}");
    (!is_page).then_some(request)
}

/// How many scripts ran in a page with these fragments, and what it asked for.
fn visit(fragments: impl Iterator<Item = String>) -> (u32, BTreeSet<String>) {
    let page = fragments.fold(START.to_owned(), |page, html| page + "<div>" + &html + "</div>");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, profile) = (listener.local_addr().unwrap(), tempfile::tempdir().unwrap());
    let (requests, is_done) = (Mutex::new(BTreeSet::new()), AtomicBool::new(false));
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = std::thread::scope(|scope| {
        scope.spawn(|| {
            for stream in listener.incoming().take_while(|_| !is_done.load(Ordering::SeqCst)) {
                let (page, requests) = (&page, &requests);
                scope.spawn(move || {
                    let request = stream.ok().and_then(|stream| answer(&stream, page));
                    requests.lock().unwrap().extend(request);
                });
            }
        });
        // Both hosts of the soup are this server, and no other name or address resolves.
        let hosts = format!("MAP page.test {address}, MAP other.test {address}, MAP * ~NOTFOUND");
        let output = Command::new("chromium")
            .args(["--headless", "--disable-gpu", "--disable-background-networking", "--dump-dom"])
            .args(["--disable-component-update", "--no-proxy-server"])
            .arg(format!("--host-resolver-rules={hosts}"))
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("http://page.test/page")
            .output();
        is_done.store(true, Ordering::SeqCst);
        drop(TcpStream::connect(address));
        output
    });
    let dom = String::from_utf8(output.expect("this test needs chromium").stdout).unwrap();
    let runs =
        dom.split_once("<body>runs=").and_then(|(_, rest)| rest.split(';').next()?.parse().ok());
    (
        runs.unwrap_or_else(|| panic!("the page did not finish: {dom:.300}")),
        requests.into_inner().unwrap(),
    )
}

#[test]
#[ignore = "needs chromium"]
fn the_page_sees_scripts_and_requests_that_are_not_cleaned() {
    let raw = [
        "<script>ran()</script>",
        "<b onclick=ran()></b><a href=javascript:ran()></a>",
        "<img src=//other.test/src>",
    ];
    let (runs, requests) = visit(raw.map(str::to_owned).into_iter());
    assert_eq!((runs, Vec::from_iter(requests)), (3, vec!["other.test/src".to_owned()]));
}

/// `paths` are the attributes whose URLs the policies let a browser fetch.
fn assert_harmless(policies: &[pleach::clean::Policy], hosts: &[&str], paths: &str) -> usize {
    let soup = inputs(86, 6000);
    let cleaned =
        soup.iter().zip(policies.iter().cycle()).map(|(html, it)| it.clean(html).unwrap());
    let (runs, requests) = visit(cleaned);
    let is_allowed = |request: &&String| {
        let (host, path) = request.split_once('/').unwrap();
        hosts.contains(&host) && paths.split(' ').any(|allowed| allowed == path)
    };
    let others: Vec<_> = requests.iter().filter(|request| !is_allowed(request)).collect();
    assert_eq!((runs, others), (0, vec![]));
    requests.len()
}

#[test]
#[ignore = "needs chromium"]
fn the_built_in_policies_let_nothing_run_and_fetch_only_what_they_allow() {
    let both = ["page.test", "other.test"];
    assert_eq!(assert_harmless(&[policy("comment").linkify(true)], &[], ""), 0);
    assert!(assert_harmless(&[policy("prose")], &both, "src srcset") > 0);
    assert_harmless(&[policy("standard")], &both, "fill cursor");
    let email = policy("email").extend_builtin("svg").unwrap();
    assert!(
        assert_harmless(
            &[email],
            &both[..1],
            "src srcset background style href xlink:href fill mask"
        ) > 0
    );
}

#[test]
#[ignore = "needs chromium"]
fn no_policy_lets_a_script_run_or_an_image_come_from_a_host_that_it_bars() {
    let (loadable, mut random) = (Loadable::find(), Random(5));
    let barred = |_| {
        let made = random_policy(&mut random, &loadable).policy;
        // A frame may come from any host that its row allows.
        let strict = "[clean]\nremote_images = false\nunwrap = ['iframe']";
        made.extend_toml(strict).unwrap().resolve_urls(Some("http://page.test/")).unwrap()
    };
    let policies: Vec<_> = (0..12).map(barred).collect();
    assert_harmless(
        &policies,
        &["page.test"],
        "a src srcset background poster style href xlink:href fill cursor mask",
    );
}
