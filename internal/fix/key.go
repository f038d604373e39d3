package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/idemlint/idemlint/internal/writepath"
)

// stableKey replaces a random string by the delivery's id and the effect's purpose.
func (p Package) stableKey(random lineage, proposal *writepath.Fix) *change {
	call := random.call()
	if len(proposal.ID) == 0 || proposal.Purpose == "" || random.function() == nil ||
		!types.Identical(p.Info.TypeOf(call), types.Typ[types.String]) || p.namesVariable(call) || !p.servesOnePurpose(random) {
		return nil
	}
	holder := p.holder(proposal.Holder, random)
	if holder == nil {
		return nil
	}
	id, idType := holder.Name(), holder.Type()
	for i, name := range proposal.ID {
		member, index, indirect := types.LookupFieldOrMethod(idType, true, p.Types, name)
		// A pointer on the way, other than the holder, could be nil.
		if _, isField := member.(*types.Var); !isField || indirect && (i > 0 || len(index) > 1) {
			return nil
		}
		id, idType = id+"."+name, member.Type()
	}
	c := &change{title: "Derive the key from " + id, file: random.file(), old: call}
	basic, _ := idType.Underlying().(*types.Basic)
	switch {
	case types.Identical(idType, types.Typ[types.String]):
	case basic != nil && basic.Kind() == types.String:
		id = "string(" + id + ")"
	case basic != nil && basic.Info()&types.IsInteger != 0 && p.canNameFmt(call.Pos()):
		id, c.needsFmt = `fmt.Sprintf("%d", `+id+")", true
	case p.isUUID(idType):
		id += ".String()"
	default:
		return nil
	}
	c.text = id + " + " + strconv.Quote(":"+proposal.Purpose)
	return c
}

// namesVariable reports whether removing the call could leave a local variable unused.
func (p Package) namesVariable(call *ast.CallExpr) bool {
	for node := range ast.Preorder(call) {
		if id, ok := node.(*ast.Ident); ok {
			if v, ok := p.Info.Uses[id].(*types.Var); ok && v.Kind() != types.PackageVar && !v.IsField() {
				return true
			}
		}
	}
	return false
}

// servesOnePurpose reports whether the random value is used whole and once, and so is the key and nothing else.
func (p Package) servesOnePurpose(random lineage) bool {
	switch outer := random[1].(type) {
	case *ast.CallExpr, *ast.KeyValueExpr, *ast.CompositeLit:
		return true
	case *ast.BinaryExpr:
		return outer.Op == token.ADD && p.servesOnePurpose(random[1:])
	case *ast.AssignStmt:
		name, isVariable := outer.Lhs[0].(*ast.Ident)
		if len(outer.Lhs) > 1 || !isVariable {
			return len(outer.Lhs) == 1
		}
		uses := p.uses(p.Info.Defs[name], random.file())
		return p.Info.Defs[name] != nil && len(uses) == 1 && p.servesOnePurpose(uses[0])
	}
	return false
}

// holder returns the one local variable of the named type that is in scope and filled in at the call.
func (p Package) holder(typeName string, at lineage) *types.Var {
	pos := at.call().Pos()
	var found []*types.Var
	for scope := p.Types.Scope().Innermost(pos); scope.Parent() != p.Types.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			v, ok := scope.Lookup(name).(*types.Var)
			if ok && p.visible(name, pos) == v && nameOf(v.Type()) == typeName {
				found = append(found, v)
			}
		}
	}
	if len(found) != 1 {
		return nil
	}
	_, isPointer := found[0].Type().Underlying().(*types.Pointer)
	filledLater := slices.ContainsFunc(p.uses(found[0], at.file()), func(use []ast.Node) bool {
		_, isSelected := use[1].(*ast.SelectorExpr)
		handedOn := isPointer && !isSelected && found[0].Kind() == types.LocalVar
		return use[0].Pos() > pos && (changes(use) || handedOn)
	})
	if filledLater {
		return nil
	}
	return found[0]
}

func nameOf(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		return named.Obj().Pkg().Path() + "." + named.Obj().Name()
	}
	return ""
}

// isUUID reports whether t is an array of bytes that can spell itself. Other String methods may leave things out.
func (p Package) isUUID(t types.Type) bool {
	array, isArray := t.Underlying().(*types.Array)
	member, _, _ := types.LookupFieldOrMethod(t, false, p.Types, "String")
	method, isMethod := member.(*types.Func)
	return isArray && types.Identical(array.Elem(), types.Typ[types.Byte]) && isMethod && types.TypeString(method.Type(), nil) == "func() string"
}

func (p Package) canNameFmt(pos token.Pos) bool {
	object := p.visible("fmt", pos)
	imported, ok := object.(*types.PkgName)
	return object == nil || ok && imported.Imported().Path() == "fmt"
}
