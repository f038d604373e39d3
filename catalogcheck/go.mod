module github.com/idemlint/idemlint/catalogcheck

go 1.27.0

require github.com/idemlint/idemlint v0.0.0

require (
	github.com/DataDog/go-sqllexer v0.2.8 // indirect
	github.com/google/go-cmp v0.7.0 // indirect
	github.com/yuin/gopher-lua v1.1.2 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/text v0.45.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)

replace github.com/idemlint/idemlint => ../
