#!/usr/bin/env bash
# The one step of action.yml, which passes its inputs in the environment.
set -euo pipefail

# Built from source, so that it reads whatever Go the job has set up.
tool="$RUNNER_TEMP/idemlint$(go env GOEXE)"
GOWORK=off GOFLAGS='' CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$tool" ./cmd/idemlint

read -ra patterns <<<"${PACKAGES//$'\n'/ }"
arguments=("-C=$DIRECTORY" "-tags=$TAGS" "-config=$CONFIG" "-new-from-rev=$SINCE" "-strict=$STRICT" "${patterns[@]}")
if [[ -n $SARIF ]]; then
	# The run below says the same again, and gives the step its outcome.
	"$tool" -format=sarif "${arguments[@]}" >"$SARIF" 2>/dev/null || true
fi
"$tool" -format=github "${arguments[@]}"
