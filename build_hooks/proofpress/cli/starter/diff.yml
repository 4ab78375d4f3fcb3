name: Numbers

on: pull_request

permissions:
  contents: read

jobs:
  diff:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      # Runners differ, so both sides are measured on this one.
      - name: Measure the base
        id: base
        continue-on-error: true  # it may be broken, or have no proofs yet
        run: |
          git checkout --detach HEAD^1
          pip install -r requirements.txt
          proofpress record --machine pull-request-base
      - name: Return to the pull request
        run: |
          git checkout --force --detach "$GITHUB_SHA"
          pip install -r requirements.txt
      - name: Compare
        if: steps.base.outcome == 'success'
        run: proofpress diff pull-request-base --markdown --fail-over 10% | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Check the claims alone
        if: steps.base.outcome != 'success'
        run: |
          echo "::warning::The base could not be measured, so nothing was compared."
          proofpress check
