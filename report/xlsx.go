package report

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/idemlint/idemlint/internal/sheet"
)

const (
	pathsSheet   = "Write paths"
	summarySheet = "Summary"
	// textFormat is the built-in number format "@", under which what is typed stays text.
	textFormat = 49
)

const instructions = "Fill in the yellow columns, save this file, and run: idemlint observe FILE. A blank cell erases nothing."

// workbook keeps the first error, so that the layout reads without a check after every cell.
type workbook struct {
	file *excelize.File
	err  error

	title, note, header, body, input int
	verdict                          map[Verdict]int

	// widths are those of the sheet being written, and lines the most that a cell of its last row takes.
	widths []float64
	lines  int
}

func (b *workbook) check(err error) { b.err = cmp.Or(b.err, err) }

func writeXLSX(w io.Writer, r *Receipt) error {
	b := &workbook{file: excelize.NewFile()}
	b.addStyles()
	b.check(b.file.SetDocProps(&excelize.DocProperties{Title: sheet.Plain(r.title()), Creator: "idemlint"}))
	b.check(b.file.SetSheetName(b.file.GetSheetName(0), pathsSheet))
	b.addPaths(r)
	b.addSummary(r)
	for _, s := range r.sections() {
		b.addSection(s)
	}
	if b.err == nil {
		b.check(b.file.Write(w))
	}
	b.check(b.file.Close())
	return b.err
}

func (b *workbook) addStyles() {
	add := func(style excelize.Style) int {
		id, err := b.file.NewStyle(&style)
		b.check(err)
		return id
	}
	boxed := func(fill, ink string, bold bool) int {
		style := excelize.Style{
			NumFmt:    textFormat,
			Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: bold, Color: ink},
			Alignment: &excelize.Alignment{Vertical: "top", WrapText: true},
			Border:    []excelize.Border{{Type: "bottom", Color: "C9CED6", Style: 1}, {Type: "right", Color: "C9CED6", Style: 1}},
		}
		if fill != "" {
			style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{fill}}
		}
		return add(style)
	}
	b.title = add(excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Family: "Calibri", Size: 13, Bold: true}})
	b.note = add(excelize.Style{NumFmt: textFormat})
	b.header = boxed("26303F", "FFFFFF", true)
	b.body = boxed("", "000000", false)
	b.input = boxed("FFFBE0", "000000", false)
	b.verdict = map[Verdict]int{
		Unguarded:         boxed("FCE4E1", "A3231A", true),
		IdempotentLooking: boxed("FDE9C8", "7A4A00", true),
		Unknown:           boxed("E6E9EF", "434C5C", true),
		Idempotent:        boxed("DDF2E3", "14602F", true),
	}
}

func (b *workbook) cellName(column, row int) string {
	name, err := excelize.CoordinatesToCellName(column, row)
	b.check(err)
	return name
}

// characterCode matches what XLSX reads as an escaped character, and excelize leaves as it is in a shared string.
var characterCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[[:xdigit:]]{4}`) })

// put stores text as a string, which no spreadsheet evaluates.
func (b *workbook) put(tab string, column, row, style int, text string) {
	cell := b.cellName(column, row)
	if strings.HasPrefix(text, "'") {
		text = sheet.Quote(text) // the reader unquotes, since a CSV may come back as XLSX
	}
	if strings.Contains(text, "_x") {
		text = characterCode().ReplaceAllString(text, "_x005F$0")
	}
	if text != "" {
		b.check(b.file.SetCellStr(tab, cell, sheet.Plain(text)))
	}
	b.check(b.file.SetCellStyle(tab, cell, cell, style))
	if column == 1 {
		b.lines = 1
	}
	if style != b.title && style != b.note {
		b.growRow(tab, row, text, b.widths[column-1])
	}
}

// growRow makes room for wrapped text, which LibreOffice does not do on opening a workbook.
func (b *workbook) growRow(tab string, row int, text string, width float64) {
	const linePoints, padding = 15, 4
	room, lines := int(width), 0
	for _, line := range wrap(text, room-2) {
		lines += (columns(line) + room - 1) / room
	}
	if lines > b.lines {
		b.lines = lines
		b.check(b.file.SetRowHeight(tab, row, min(float64(lines*linePoints+padding), excelize.MaxRowHeight)))
	}
}

func (b *workbook) setWidth(tab string, column int, width float64) {
	name, err := excelize.ColumnNumberToName(column)
	b.check(err)
	b.check(b.file.SetColWidth(tab, name, name, width))
	b.widths = append(b.widths[:column-1], width)
}

// headerRow stands below a title and a note.
const headerRow = 3

// addTable lays out a sheet up to its header, which stays in view, filters the rows and repeats in print.
func (b *workbook) addTable(tab, title, note string, columns []column, rows int) {
	b.addSheet(tab)
	b.put(tab, 1, 1, b.title, title)
	b.put(tab, 1, 2, b.note, note)
	for i, c := range columns {
		b.setWidth(tab, i+1, c.width)
		b.put(tab, i+1, headerRow, b.header, c.header)
	}
	b.check(b.file.SetPanes(tab, &excelize.Panes{Freeze: true, YSplit: headerRow, TopLeftCell: b.cellName(1, headerRow+1), ActivePane: "bottomLeft"}))
	corner := b.cellName(len(columns), headerRow+rows)
	b.check(b.file.AutoFilter(tab, b.cellName(1, headerRow)+":"+corner, nil))
	b.check(b.file.SetSheetDimension(tab, "A1:"+corner))
	b.check(b.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + tab + "'!$3:$3", Scope: tab}))
	b.fitToPage(tab)
}

func (b *workbook) addSheet(tab string) {
	_, err := b.file.NewSheet(tab)
	b.check(err)
}

func (b *workbook) fitToPage(tab string) {
	b.check(b.file.SetSheetProps(tab, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.check(b.file.SetPageLayout(tab, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
	b.check(b.file.SetPageMargins(tab, &excelize.PageLayoutMarginsOptions{Left: new(0.4), Right: new(0.4), Top: new(0.5), Bottom: new(0.5)}))
}

func (b *workbook) addPaths(r *Receipt) {
	columns := r.columns()
	count, rest := r.Summary.headline()
	b.addTable(pathsSheet, count+" "+rest, r.title()+". "+instructions, columns, len(r.Paths))
	// On paper the columns up to the observation's status are the worksheet; the rest would shrink it past reading.
	printed := fmt.Sprintf("'%s'!$A$1:$I$%d", pathsSheet, headerRow+len(r.Paths))
	b.check(b.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Area", RefersTo: printed, Scope: pathsSheet}))
	for row := range r.Paths {
		p := &r.Paths[row]
		for i, c := range columns {
			style := b.body
			if c.input {
				style = b.input
			} else if c.header == verdictHeader {
				style = b.verdict[p.Verdict]
			}
			b.put(pathsSheet, i+1, headerRow+1+row, style, c.cell(p))
		}
	}
}

func (b *workbook) addSummary(r *Receipt) {
	b.addSheet(summarySheet)
	b.fitToPage(summarySheet)
	b.setWidth(summarySheet, 1, 22)
	b.setWidth(summarySheet, 2, 100)
	row := 1
	line := func(labelStyle int, label string, valueStyle int, value string) {
		b.put(summarySheet, 1, row, labelStyle, label)
		b.put(summarySheet, 2, row, valueStyle, value)
		row++
	}
	heading := func(text string) {
		row++
		line(b.header, text, b.header, "")
	}
	count, rest := r.Summary.headline()
	line(b.title, r.title(), b.title, "")
	heading("Result")
	line(b.body, "Headline", b.body, count+" "+rest)
	for _, v := range verdicts {
		line(b.verdict[v], string(v), b.body, plural(r.Summary.Count(v), "path")+": "+v.meaning())
	}
	line(b.body, "Coverage", b.body, r.coverage())
	heading("Terms")
	line(b.body, "Write path, guard", b.body, terms)
	for _, fact := range factMeanings {
		line(b.body, fact.value, b.body, sentence(fact.words))
	}
	line(b.body, "Marks", b.body, marksLegend)
	heading("Made from")
	for _, field := range r.origin() {
		line(b.body, field.Label, b.body, field.Value)
	}
	heading("Sign-off")
	for _, label := range signOffFields {
		b.check(b.file.SetRowHeight(summarySheet, row, 30))
		line(b.body, label, b.input, "")
	}
	b.check(b.file.SetSheetDimension(summarySheet, "A1:"+b.cellName(2, row-1)))
}

func (b *workbook) addSection(s section) {
	if len(s.Items) == 0 {
		return
	}
	var columns []column
	var cells []func(item) string
	add := func(header string, width float64, cell func(item) string) {
		if header != "" && slices.ContainsFunc(s.Items, func(i item) bool { return cell(i) != "" }) {
			columns, cells = append(columns, column{header: header, width: width}), append(cells, cell)
		}
	}
	add(s.Headers[0], 45, func(i item) string { return i.Subject })
	add(s.Headers[1], 36, func(i item) string { return i.Status })
	add(s.Headers[2], 80, func(i item) string { return i.Text })
	add("Where", 45, func(i item) string { return i.Pos.String() })
	add("Paths", 30, item.pathWords)
	add("Configuration that would close the gap", 60, func(i item) string { return i.Advice })
	b.addTable(s.Title, s.Title, s.Intro, columns, len(s.Items))
	for row, item := range s.Items {
		for i, cell := range cells {
			b.put(s.Title, i+1, headerRow+1+row, b.body, cell(item))
		}
	}
}
