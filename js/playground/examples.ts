// The documents that the page offers. It opens on the first.

import { BLANK, type State } from "./state.js";

export const EXAMPLES: { title: string; about: string; state: State }[] = [
  {
    title: "One row mends a tree",
    about: "A browser would let each <icon> swallow the text after it. Untick “Use them” to see that.",
    state: {
      ...BLANK,
      file: "basket.html",
      fragment: true,
      source: `<h1><icon name=cup>Your basket</h1>
<table>
  <tr><td><icon name=leaf>Assam<td>4.50
</table>
<p><a href=/pay>Pay now</a></b>
`,
      rows: `[element.icon]
content = "empty"
attributes = ["name"]
`,
    },
  },
  {
    title: "A template",
    about: "The ending .jinja makes code of what is in braces, so the loop stays in its table. Try .html.",
    state: {
      ...BLANK,
      file: "teas.jinja",
      fragment: true,
      source: `<table><tbody>
  {% for tea in teas if tea.price<limit %}
  <tr class="{{ loop.cycle("odd", "even") }}">
    <td>{{ tea.name }}</td>
  </tr>
  {% endfor %}
</tbody></table>
`,
    },
  },
  {
    title: "A feed",
    about: "XML's elements mean nothing until rows give them a kind. The Markdown follows the rows.",
    state: {
      ...BLANK,
      file: "news.rss",
      query: "//item[price < 5]/title",
      tab: "markdown",
      source: `<?xml version="1.0"?>
<rss version="2.0"><channel>
  <item>
    <title>Assam is back</title>
    <price>4.50</price>
  </item>
  <item>
    <title>First flush Sencha</title>
    <price>6.00</price>
  </item>
</channel></rss>
`,
      rows: `[element.title]
kind = "heading"
level = 2
htext = false
`,
    },
  },
  {
    title: "A bank statement",
    about: "OFX is SGML with most end tags left out. Its built-in table says where each element ends.",
    state: {
      ...BLANK,
      file: "march.ofx",
      query: "sum(//TRNAMT)",
      source: `<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS>
<CURDEF>EUR
<BANKTRANLIST>
  <STMTTRN><NAME>Tea shop
    <DTPOSTED>20260302<TRNAMT>-4.50</STMTTRN>
  <STMTTRN><NAME>Pottery
    <DTPOSTED>20260309<TRNAMT>-21.00</STMTTRN>
  <STMTTRN><NAME>Refund
    <DTPOSTED>20260331<TRNAMT>120.00</STMTTRN>
</BANKTRANLIST>
</STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>
`,
    },
  },
  {
    title: "A shop's page",
    about: "The tabs find its records, its article and its safe HTML.",
    state: {
      ...BLANK,
      file: "shop.html",
      query: ".tea h2",
      tab: "suggest",
      source: `<!doctype html>
<html lang=en>
<title>New teas | Tea Notes</title>
<nav><a href=/>Home</a> <a href=/shop>Shop</a></nav>
<main>
  <h1>New teas</h1>
  <p onclick="track()">Three teas came in this week.
    Warm the pot, and give each of them four minutes
    in water that has just boiled.
  <div class=tea><h2>Assam</h2><b class=price>€4.50</b></div>
  <div class=tea><h2>Sencha</h2><b class=price>€6.00</b></div>
  <div class=tea><h2>Keemun</h2><b class=price>€5.25</b></div>
</main>
<script>track()</script>
`,
    },
  },
];
