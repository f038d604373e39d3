// Package constructs uses every construct of the language. It imports nothing.
package constructs

const ddl = "CREATE TABLE " + "inbox (id text PRIMARY KEY)"

type (
	Status string
	Reader interface {
		//idemlint:harmless
		Read() string
	}
	Closer interface {
		Reader
		Close()
	}
	base struct{ id string }
	File struct {
		*base
		Name string `json:"name"`
	}
	Tree[T any] struct {
		left  *Tree[T]
		value T
	}
	Forest[T any] = []Tree[T]
	Self          func(Self) Self
)

const Paid Status = "paid"

var global = func() Status { return Paid }()

func init() { global += "!" }
func init() { global = global[1:] }
func _()    {}

func (b *base) Read() string { return b.id }
func (File) Close()          {}

func (t *Tree[T]) All(yield func(T) bool) {
	if t != nil && yield(t.value) {
		t.left.All(yield)
	}
}

func file() File { return File{} }

func Data(n int, text string, names ...string) (any, bool) {
	grid, index, list := [2][2]float64{}, map[string]*File{}, make([]int, n)
	index[text] = &File{Name: file().Name}
	_, ok := index[names[0]]
	delete(index, string(text[0]))
	grid[0][n] = real(complex(1, grid[1][0]))
	list = append(list[:n:n], -n, ^n, min(n, len(text)))
	type local struct{ File }
	return []any{[2]int(list), []byte(text), grid, local{}, 1.5, nil}, !ok
}

func Interfaces(c Closer, v any) (funcs []any) {
	var r Reader = c
	switch v := v.(type) {
	case Reader:
		r = v
	case nil, int:
		panic(v)
	}
	return append(funcs, r.(File).Read(), r.Read(), c.Read, file().Close, File.Close, Reader.Read, (*Tree[int]).All, Generic[int32, []int32])
}

func Channels(in <-chan int, done chan struct{}) (err any) {
	out := make(chan int, 1)
	defer func() { err = recover() }()
	defer close(out)
	go func() { out <- <-in }()
	for n := range in {
		select {
		case out <- n:
		case _, ok := <-done:
			print(ok)
		default:
		}
	}
	select {}
}

func Generic[T ~int32 | ~string, S ~[]T](items S) (texts []string, last any) {
	for _, item := range items {
		texts, last = append(texts, string(item)), item
	}
	return
}

func Ranges(tree *Tree[int], index map[int]string) (sum int) {
outer:
	for key, text := range index {
		for _, r := range text {
			switch {
			case r == 'a':
				continue outer
			case r == 'b':
				fallthrough
			default:
				for value := range tree.All {
					defer print(value)
					if sum += value + key; sum > 9 {
						break outer
					}
				}
			}
		}
	}
	return sum
}

func Deferred(c Closer) { defer c.Close() }

// Irreducible has a loop with two ways in.
func Irreducible(n int) int {
	if n > 0 {
		goto second
	}
first:
	n--
second:
	if n /= 2; n > 1 {
		goto first
	}
	return n
}

// Attempts is idempotent.
//
//idemlint:entry retry
func Attempts(try func() bool) {
	for attempt := 0; attempt < 3; attempt++ {
		if try() { //nolint:errcheck,idemlint
			return
		}
	}
}

func Forever(work func()) {
	for {
		//idemlint:accept unguarded on purpose
		work()
	}
}
