# Hooks for pre-commit, which builds the command with cargo. docs/check.md says how to use them.
- id: pleach-check
  name: pleach check
  description: Reports the faults in HTML and in templates.
  entry: pleach check --format short
  language: rust
  # An ending such as `.j2` or `.erb` alone may be that of any format, so it must follow `.html`.
  files: &markup (?i)\.(x?html?(\.(j2|jinja2?|erb|tmpl|gotmpl|tpl|mustache))?|astro|blade\.php|djhtml|ejs|gohtml|handlebars|hbs|jspf?|liquid|njk|phtml|svelte|twig|vue)$
  # The command spreads its files over the cores itself.
  require_serial: true

- id: pleach-fix
  name: pleach check --fix
  description: Makes the repairs that cannot change what a browser shows, and reports what is left.
  entry: pleach check --fix --format short
  language: rust
  files: *markup
  require_serial: true
