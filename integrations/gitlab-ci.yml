# A GitLab job for a module that lists idemlint as a tool in its go.mod.
idemlint:
  stage: test
  image: golang:1.27
  variables:
    IDEMLINT_CACHE: $CI_PROJECT_DIR/.idemlint-cache
  cache:
    key: idemlint
    paths: [.idemlint-cache]
  script:
    # The first run writes the report; the second prints the findings and gives the job its outcome.
    - go tool idemlint -format=gitlab ./... > gl-code-quality-report.json || true
    - go tool idemlint ./...
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
