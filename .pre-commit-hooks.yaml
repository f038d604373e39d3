- id: idemlint
  name: idemlint
  description: Report what goes wrong when a message, webhook or job is delivered twice.
  entry: idemlint
  language: golang
  # A migration or a setting can change a verdict as well as code can.
  files: '\.(go|sql)$|(^|/)(go\.(mod|work)|\.idemlint(-baseline)?\.yaml)$'
  pass_filenames: false
  require_serial: true
