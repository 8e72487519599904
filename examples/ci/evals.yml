# Copy to .github/workflows/evals.yml. docs/ci.md explains it.
name: Evals
on: pull_request

jobs:
  evals:
    runs-on: ubuntu-latest
    env:
      OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      PXCHAT_PACKAGE: ${{ vars.PXCHAT_PACKAGE }} # the git URL or tarball of PXChat Evals
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24 }
      - name: Install pxeval
        run: |
          npm install --prefix "$RUNNER_TEMP/pxeval" "$PXCHAT_PACKAGE"
          echo "$RUNNER_TEMP/pxeval/node_modules/.bin" >> "$GITHUB_PATH"

      # Start this pull request's bot here, at the address in evals/bot.yaml.

      - name: Run the cases
        run: |
          pxeval agents add bot --file evals/bot.yaml
          pxeval models add judge --base-url https://api.openai.com/v1 --model gpt-4.1-mini --api-key-env OPENAI_API_KEY
          pxeval run --suite faq --file evals/faq.csv --agent bot --judge judge --baseline evals/baseline.json --json > run.json
      - name: Report
        if: ${{ !cancelled() }}
        run: |
          id=$(jq -er .id run.json)
          pxeval export "$id" --format markdown >> "$GITHUB_STEP_SUMMARY"
          pxeval export "$id" --format html --out report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: { name: eval-report, path: report.html }
