package observe

import (
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"
)

// dayLayouts are the ways in which spreadsheets write a day back into a CSV file.
var dayLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2.1.2006", "2.1.06",
	"1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "1-2-2006", "2-1-2006",
	"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Jan 2, 2006", "January 2, 2006",
}

var timeOfDay = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[T ]\d{1,2}:\d\d.*$`) })

// parseDay returns the day as YYYY-MM-DD. Text that can be read in two ways is an error, unless one
// reading is among the days already stored: then a spreadsheet has only respelled what it was given.
func parseDay(text string, stored []string) (string, error) {
	if text == "" {
		return "", nil
	}
	day := timeOfDay().ReplaceAllString(text, "")
	var readings []string
	for _, layout := range dayLayouts {
		parsed, err := time.Parse(layout, day)
		if reading := parsed.Format(time.DateOnly); err == nil && !slices.Contains(readings, reading) {
			if slices.Contains(stored, reading) {
				return reading, nil
			}
			readings = append(readings, reading)
		}
	}
	switch len(readings) {
	case 0:
		return "", fmt.Errorf("%q is not a date; write it as YYYY-MM-DD", text)
	case 1:
		return readings[0], nil
	}
	return "", fmt.Errorf("the date %q may be %s or %s; write it as YYYY-MM-DD", text, readings[0], readings[1])
}
