// Package readers tests the receipt in the programs that read it: Chromium, LibreOffice,
// a Markdown renderer and a JSON Schema validator. It is a module of its own to keep them
// out of idemlint's requirements.
package readers
