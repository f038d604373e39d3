package summary

import (
	"encoding/binary"
	"errors"
)

// coder writes or reads by the same calls, so that each layout is stated once.
// It is used instead of gob because its bytes do not depend on what the process encoded before.
type coder struct {
	data    []byte
	reading bool
	damaged bool
}

func number[T ~int32 | ~int64 | ~uint8](c *coder, n *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	value, size := binary.Varint(c.data)
	if size <= 0 {
		c.data, c.damaged = nil, true
		return
	}
	*n, c.data = T(value), c.data[size:]
}

func numbers[T ~int32](c *coder, ns ...*T) {
	for _, n := range ns {
		number(c, n)
	}
}

func flag(c *coder, b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	if number(c, &n); c.reading {
		*b = n == 1
	}
}

// length codes a count, which cannot exceed the bytes that remain.
func (c *coder) length(have int) int {
	n := int64(have)
	if number(c, &n); c.reading && (n < 0 || n > int64(len(c.data))) {
		c.data, c.damaged = nil, true
		return 0
	}
	return int(n)
}

func text[T string | []byte](c *coder, s *T) {
	n := c.length(len(*s))
	if c.reading {
		*s, c.data = T(c.data[:n:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

func texts(c *coder, ss ...*string) {
	for _, s := range ss {
		text(c, s)
	}
}

func list[T any](c *coder, items *[]T, each func(*coder, *T)) {
	if n := c.length(len(*items)); c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(c, &(*items)[i])
	}
}

// Encode returns the package as bytes that depend on its content alone.
func (p *Package) Encode() []byte {
	c := &coder{}
	codePackage(c, p)
	return c.data
}

// Decode reads what Encode wrote. The package keeps a reference to data.
func Decode(data []byte) (*Package, error) {
	c, p := &coder{data: data, reading: true}, &Package{}
	if codePackage(c, p); c.damaged || len(c.data) > 0 {
		return nil, errors.New("damaged package summary")
	}
	return p, nil
}

// Body decodes the function's code.
func (f *Func) Body() *Body {
	body := &Body{}
	codeBody(&coder{data: f.Code, reading: true}, body)
	return body
}

func codePackage(c *coder, p *Package) {
	texts(c, &p.Path, &p.Name, &p.Dir, &p.ModuleDir, &p.Doc)
	list(c, &p.Imports, text)
	list(c, &p.Embeds, text)
	list(c, &p.EmbeddedIn, func(c *coder, e *Embedding) { texts(c, &e.Variable, &e.File) })
	list(c, &p.Names, text)
	list(c, &p.Boxed, number)
	list(c, &p.Files, func(c *coder, f *File) {
		text(c, &f.Name)
		flag(c, &f.Generated)
	})
	list(c, &p.Funcs, func(c *coder, f *Func) {
		texts(c, &f.Symbol, &f.Doc)
		codePlace(c, &f.At)
		numbers(c, &f.Sig, &f.Recv)
		list(c, &f.Params, text)
		list(c, &f.Uses, number)
		list(c, &f.Texts, number)
		list(c, &f.Applies, number)
		flag(c, &f.Hands)
		flag(c, &f.Adds)
		flag(c, &f.Repeats)
		text(c, &f.Code)
	})
	list(c, &p.Decls, func(c *coder, d *Decl) {
		text(c, &d.Name)
		number(c, &d.Underlying)
		list(c, &d.Methods, func(c *coder, m *Method) {
			number(c, &m.Callee)
			list(c, &m.Through, codeField)
			flag(c, &m.ByPointer)
		})
	})
	list(c, &p.Directives, func(c *coder, d *Directive) {
		codePlace(c, &d.At)
		texts(c, &d.Text, &d.Func)
		numbers(c, &d.FirstLine, &d.LastLine)
	})
	list(c, &p.Definitions, func(c *coder, t *Text) {
		codePlace(c, &t.At)
		text(c, &t.Value)
	})
	list(c, &p.Types, codeType)
	list(c, &p.Consts, func(c *coder, k *Const) {
		number(c, &k.Kind)
		number(c, &k.Number)
		number(c, &k.Type)
		texts(c, &k.Text, &k.Name)
		list(c, &k.TypeArgs, number)
	})
	list(c, &p.Callees, func(c *coder, f *Callee) {
		texts(c, &f.Package, &f.Recv, &f.Name)
		number(c, &f.Sig)
	})
}

func codePlace(c *coder, p *Place) { numbers(c, &p.File, &p.Line, &p.Column) }

func codeField(c *coder, f *Field) {
	texts(c, &f.Name, &f.Tag)
	number(c, &f.Type)
	flag(c, &f.Embedded)
}

func codeType(c *coder, t *Type) {
	number(c, &t.Kind)
	text(c, &t.Name)
	list(c, &t.Args, number)
	number(c, &t.Count)
	flag(c, &t.Variadic)
	list(c, &t.Fields, codeField)
	list(c, &t.Methods, text)
}

func codeBody(c *coder, body *Body) {
	number(c, &body.Registers)
	list(c, &body.Blocks, func(c *coder, b *Block) {
		list(c, &b.Phis, func(c *coder, p *Phi) {
			number(c, &p.Register)
			flag(c, &p.Counts)
			flag(c, &p.Escapes)
		})
		list(c, &b.Instrs, codeInstr)
		list(c, &b.Succs, func(c *coder, e *Edge) {
			number(c, &e.To)
			list(c, &e.Values, number)
		})
		number(c, &b.Dominator)
		if number(c, &b.Loop.End); b.Loop.End != 0 {
			flag(c, &b.Loop.Counted)
			flag(c, &b.Loop.Bounded)
			flag(c, &b.Loop.Pages)
			numbers(c, &b.Loop.DoneBlock, &b.Loop.DoneEdge, &b.Loop.Line, &b.Loop.Column)
		}
	})
}

func codeInstr(c *coder, in *Instr) {
	number(c, &in.Op)
	number(c, &in.Mode)
	flag(c, &in.Flag)
	flag(c, &in.Escapes)
	numbers(c, &in.Register, &in.Name, &in.Line, &in.Column)
	number(c, &in.Type)
	list(c, &in.Types, number)
	list(c, &in.Args, number)
}
