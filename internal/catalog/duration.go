package catalog

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// Duration is a time.Duration that may also be written in days: "3d", "1d12h".
type Duration time.Duration

var days = regexp.MustCompile(`^([0-9]{1,5}(?:\.[0-9]+)?)d(.*)$`)

// UnmarshalText reads a duration that is not negative.
func (d *Duration) UnmarshalText(text []byte) error {
	var whole float64
	rest := string(text)
	if parts := days.FindStringSubmatch(rest); parts != nil {
		whole, _ = strconv.ParseFloat(parts[1], 64)
		rest = "0s" + parts[2]
	}
	part, err := time.ParseDuration(rest)
	total := part + time.Duration(whole*float64(24*time.Hour))
	if err != nil || total < 0 {
		return fmt.Errorf("%q is no duration; write one such as 90s, 15m, 24h or 3d", text)
	}
	*d = Duration(total)
	return nil
}

// MarshalText writes what UnmarshalText reads.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }
