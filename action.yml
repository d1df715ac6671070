name: skilltwin
description: Finds duplicate agent skills by what they do, as a nightly sweep or as the gate of a pull request.
branding:
  icon: copy
  color: purple

inputs:
  command:
    description: sweep, audit or check.
    default: sweep
  path:
    description: The catalog, relative to the repository's root.
    default: .
  since:
    description: For audit, the git ref to compare with. Default, the base of the pull request.
    default: ${{ github.event.pull_request.base.sha }}
  baseline:
    description: A file of accepted findings.
    default: ""
  fail-on:
    description: critical, high, medium or never.
    default: high
  honour-exceptions:
    description: For audit, "true" applies the config, baseline and cases that the change itself brings.
    default: "false"
  packages:
    description: Packages for skills to import, separated by spaces, such as "boto3 npm:axios".
    default: ""
  args:
    description: More flags, separated by spaces.
    default: ""

outputs:
  status:
    description: 0 for nothing at or above fail-on, 1 for findings, 2 when it could not do its job.
    value: ${{ steps.run.outputs.status }}
  reports:
    description: A folder with report.json, report.sarif, report.md and report.html. Empty when there is no report.
    value: ${{ steps.run.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Build skilltwin
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts --no-audit --no-fund && npm run build

    # A hosted runner is thrown away after the job. On your own runner, see docs/sandbox.md.
    - name: Allow user namespaces
      if: inputs.command != 'check' && runner.environment == 'github-hosted'
      shell: bash
      run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0

    - name: Set up the sandbox
      if: inputs.command != 'check'
      shell: bash
      env:
        PACKAGES: ${{ inputs.packages }}
      run: |
        read -ra packages <<< "$PACKAGES"
        node "$GITHUB_ACTION_PATH/dist/cli/main.js" setup --yes ${packages:+--with} "${packages[@]}"

    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/skilltwin-cache
        key: skilltwin-${{ github.run_id }}-${{ github.run_attempt }}-${{ github.job }}
        restore-keys: skilltwin-

    - name: Run skilltwin
      id: run
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        CATALOG: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        BASELINE: ${{ inputs.baseline }}
        FAIL_ON: ${{ inputs.fail-on }}
        HONOUR_EXCEPTIONS: ${{ inputs.honour-exceptions }}
        ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"

    # Also after findings, or a catalog that has any would be observed afresh every night.
    - uses: actions/cache/save@v4
      if: always() && steps.run.outputs.reports != ''
      with:
        path: ${{ runner.temp }}/skilltwin-cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
