name: idemlint
description: Report what goes wrong when a message, webhook or job is delivered twice. Set up Go first.
inputs:
  packages:
    description: Package patterns, separated by spaces.
    default: ./...
  working-directory:
    description: The folder of the module or workspace.
    default: .
  tags:
    description: Build tags, separated by commas.
    default: ""
  config:
    description: The configuration, if it is not .idemlint.yaml in the module or workspace root.
    default: ""
  new-from-rev:
    description: Report only the findings brought in since this revision. Needs a checkout with fetch-depth 0.
    default: ""
  strict:
    description: If true, also report the paths whose verdict is unknown.
    default: "false"
  sarif-file:
    description: Also write the findings to this file, as SARIF. The path starts from the workspace.
    default: ""
runs:
  using: composite
  steps:
    - name: Build and run idemlint
      shell: bash
      env:
        PACKAGES: ${{ inputs.packages }}
        DIRECTORY: ${{ inputs.working-directory }}
        TAGS: ${{ inputs.tags }}
        CONFIG: ${{ inputs.config }}
        SINCE: ${{ inputs.new-from-rev }}
        STRICT: ${{ inputs.strict }}
        SARIF: ${{ inputs.sarif-file }}
      run: bash "$GITHUB_ACTION_PATH/integrations/action.sh"
