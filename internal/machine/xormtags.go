package machine

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

var (
	xormSetting = regexp.MustCompile(`('[^']*'|[^\s(']+)(?:\(([^)]*)\))?`)
	// xormWords are the settings and the column types. Any other word names the column.
	xormWords = strings.Fields(`- <- -> pk null not autoincr default created updated deleted version utc local notnull index unique cache nocache
		comment extends unsigned collate bit tinyint smallint mediumint int integer bigint int8 number enum set json jsonb xml char nchar varchar
		varchar2 nvarchar tinytext text ntext mediumtext longtext uuid clob sysname date datetime time timestamp timestampz smalldatetime year decimal
		numeric real float double money smallmoney binary varbinary tinyblob blob mediumblob longblob bytea uniqueidentifier bool boolean serial bigserial array`)
)

func xormTags(field program.Field) (string, tags, bool) {
	tag := strings.TrimSpace(reflect.StructTag(field.Tag).Get("xorm"))
	if tag == "" && strings.EqualFold(field.Name, "id") && field.Type.Name == "int64" {
		tag = "pk autoincr"
	}
	settings, column, isOperand := tags{}, "", false
	for _, setting := range xormSettings(tag) {
		word := strings.ToLower(setting[1])
		switch {
		case isOperand:
		case slices.Contains(xormWords, word):
			settings[word] = append(settings[word], strings.Trim(setting[2], "'"))
		default:
			column = strings.Trim(setting[1], "'")
		}
		isOperand = !isOperand && (word == "default" || word == "collate") && setting[2] == ""
	}
	if settings.has("-") {
		return "-", settings, false
	} else if settings.has("extends") {
		return settings.value("extends"), settings, true
	}
	return cmp.Or(column, snakeCase(field.Name)), settings, false
}

// xormRecord is the record of a bean, or of those in a slice or a map. Its table is named as xorm's default mapper does it.
func (s *speller) xormRecord(bean *term.Term) *record {
	if bean = s.one(bean); bean.Kind == term.Box && bean.Type.Base().Kind == summary.Map {
		bean = s.box(s.prog.Underlying(bean.Type.Base()).Elem(), term.Nil)
	}
	r := s.recordOf(bean, xormTags)
	if r == nil {
		return nil
	}
	r.table.Name = snakeCase(r.value.Type.Symbol().Name)
	if name := s.runHook(r.value, "TableName", nil); name.Kind != term.Zero {
		r.table.Name = s.words(name)
	}
	return r
}

var splitXormTags sync.Map

// xormSettings splits a tag once, since every statement on a model reads all of its tags.
func xormSettings(tag string) [][]string {
	settings, ok := splitXormTags.Load(tag)
	if !ok {
		settings, _ = splitXormTags.LoadOrStore(tag, xormSetting.FindAllStringSubmatch(tag, -1))
	}
	return settings.([][]string)
}
