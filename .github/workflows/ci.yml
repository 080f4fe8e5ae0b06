name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: models-${{ hashFiles('**/*.integration.test.ts') }}
          restore-keys: models-
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - run: npx -y pnpm@12.30.1 test:toolchains

  # The install routes on npm 10, 11 and 12, and a whole release to a registry on loopback.
  rehearsal:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npx -y pnpm@12.30.1 release:rehearse

  # Keeps a "Version Packages" pull request up to date with the changesets, and publishes when it is merged.
  # There is no npm token: pnpm trades the job's identity for one per package. npm knows the workflow by this file's name.
  release:
    if: github.event_name == 'push'
    needs: [test, rehearsal]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npx -y pnpm@12.30.1 install --frozen-lockfile
      - uses: changesets/action@v1
        with:
          version: npx -y pnpm@12.30.1 release:version
          publish: npx -y pnpm@12.30.1 release:publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
