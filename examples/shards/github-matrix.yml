# Copy to .github/workflows/, and put the repository that you take skilltwin from in place of OWNER.
name: Sharded skill sweep

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  CATALOG: catalog/skills
  SKILLTWIN: skilltwin/dist/cli/main.js

jobs:
  observe:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with: { path: catalog, persist-credentials: false }
      - uses: actions/checkout@v7
        with: { repository: OWNER/skilltwin, path: skilltwin, persist-credentials: false }
      - name: Set up skilltwin
        run: |
          npm --prefix skilltwin ci --ignore-scripts
          npm --prefix skilltwin run build
          bash skilltwin/action/allow-namespaces.sh
          node "$SKILLTWIN" setup --yes
      # Last night's merged store, so that only what changed is run.
      - uses: actions/cache/restore@v5
        with: { path: store, key: "skilltwin-store-${{ github.run_id }}", restore-keys: skilltwin-store- }
      - name: Observe this shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          node "$SKILLTWIN" sweep "$CATALOG" --shard "$SHARD" --cache-dir store
          tar -cf store.tar store
      - uses: actions/upload-artifact@v7
        with: { name: "store-observed-${{ matrix.shard }}", path: store.tar, retention-days: 1, overwrite: true }

  # The same shards again. Now that each knows all skills, they share out the pairs.
  compare:
    needs: observe
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with: { path: catalog, persist-credentials: false }
      - uses: actions/checkout@v7
        with: { repository: OWNER/skilltwin, path: skilltwin, persist-credentials: false }
      - name: Set up skilltwin
        run: |
          npm --prefix skilltwin ci --ignore-scripts
          npm --prefix skilltwin run build
          bash skilltwin/action/allow-namespaces.sh
          node "$SKILLTWIN" setup --yes
      - uses: actions/download-artifact@v8
        with: { pattern: store-observed-*, path: shards }
      - name: Compare this shard's pairs
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          mkdir -p shards
          find shards -name store.tar -exec tar -xf {} \;
          node "$SKILLTWIN" sweep "$CATALOG" --shard "$SHARD" --cache-dir store
          tar -cf store.tar store
      - uses: actions/upload-artifact@v7
        with: { name: "store-compared-${{ matrix.shard }}", path: store.tar, retention-days: 1, overwrite: true }

  report:
    needs: compare
    # What a failed shard left undone is done here.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with: { path: catalog, fetch-depth: 0, persist-credentials: false }
      - uses: actions/checkout@v7
        with: { repository: OWNER/skilltwin, path: skilltwin, persist-credentials: false }
      - name: Set up skilltwin
        run: |
          npm --prefix skilltwin ci --ignore-scripts
          npm --prefix skilltwin run build
          bash skilltwin/action/allow-namespaces.sh
          node "$SKILLTWIN" setup --yes
      - uses: actions/download-artifact@v8
        with: { pattern: store-*, path: shards }
      - name: Merge the stores and report
        run: |
          mkdir -p shards
          find shards -name store.tar -exec tar -xf {} \;
          node "$SKILLTWIN" sweep "$CATALOG" --cache-dir store --format html --output report.html
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with: { path: store, key: "skilltwin-store-${{ github.run_id }}-${{ github.run_attempt }}" }
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: { name: skilltwin-report, path: report.html, overwrite: true }
