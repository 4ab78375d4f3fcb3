# Proofs need the project's own packages, so these use the proofpress that is on PATH.
- id: proofpress-render
  name: proofpress render
  description: Brings a rendered README or .tex file up to date.
  entry: proofpress render
  args: [README.md.in, -o, README.md]
  language: system
  pass_filenames: false
  always_run: true # a number may depend on any file

- id: proofpress-render-check
  name: proofpress render --check
  description: Fails if a rendered README or .tex file is out of date, and writes nothing.
  entry: proofpress render --check
  args: [README.md.in, -o, README.md]
  language: system
  pass_filenames: false
  always_run: true
